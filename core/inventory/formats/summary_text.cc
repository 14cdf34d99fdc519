#include "core/inventory/formats/summary_text.h"

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/base/text.h"
#include "core/inventory/formats/text_writer.h"

namespace apimeta::inventory {
namespace {

// The other formats have all.
constexpr int kMostEntities = 25;
constexpr int kMostMembers = 6;

class SummaryText final : public TextWriter {
 public:
  explicit SummaryText(Batches& batches) : TextWriter(batches) {
    Write("datasets  calls  with PII  no login  API\n");
  }

  absl::Status AddRoute(Survey& /*survey*/, const Route& /*route*/,
                        std::span<const Flow> /*flows*/) override {
    return absl::OkStatus();
  }

  void EndApi(const v1::InventoryApi& api) override {
    const std::string counts = absl::StrFormat("%8d  %5d  %8d  %8d  ", api.datasets(), api.calls(),
                                               api.calls_with_pii(), api.open_calls_with_pii());
    const std::string indent(counts.size(), ' ');
    const std::string& owner = api.owner().name();
    Line(api.error().empty() ? counts : indent, api.name(), owner.empty() ? "" : ", owned by ",
         owner);
    if (!api.error().empty()) Line(indent, "  could not be read");
    if (!api.own_pii().empty()) Line(indent, "  ", absl::StrJoin(api.own_pii(), ", "));
    if (!api.expandable_pii().empty())
      Line(indent, "  only by expanding an id: ", absl::StrJoin(api.expandable_pii(), ", "));
  }

  void AddEntity(const v1::SharedEntity& entity) override {
    if (++entities_ > kMostEntities) return;
    if (entities_ == 1) Write("\nServed by several APIs\n");
    Line("  ", entity.name());
    for (int i = 0; i < std::min(entity.members_size(), kMostMembers); ++i)
      Line("    ", entity.members(i).api(), "  ", entity.members(i).path());
    if (entity.members_size() > kMostMembers)
      Line("    and ", entity.members_size() - kMostMembers, " more");
  }

  void AddReference(const CrossReference& reference) override {
    const std::string& field = reference.relation.from_fields(0);
    Joins& joins = joins_[absl::StrCat(reference.to_api, "  ", reference.to_path)];
    joins.fields.insert(field.substr(field.rfind('.') + 1));
    joins.apis.emplace(reference.from_api);
    ++joins.count;
  }

  void Close(const v1::InventorySummary& /*summary*/) override {
    if (entities_ > kMostEntities)
      Line("  and ", entities_ - kMostEntities, " more entities, which the page lists");
    if (!joins_.empty()) Write("\nReferred to by other APIs\n");
    for (const auto& [target, joins] : joins_) {
      Line("  ", target);
      Line("    ", Counted(joins.count, "reference"), " from ",
           joins.apis.size() == 1 ? *joins.apis.begin() : Counted(joins.apis.size(), "API"),
           ", by ", absl::StrJoin(joins.fields, ", "));
    }
  }

 private:
  struct Joins {
    std::set<std::string> fields;
    std::set<std::string> apis;
    int count = 0;
  };

  template <typename... Pieces>
  void Line(const Pieces&... pieces) {
    Write(Printable(absl::StrCat(pieces...)), "\n");
  }

  int entities_ = 0;
  // By the API and the path that they lead to.
  std::map<std::string, Joins> joins_;
};

}  // namespace

std::unique_ptr<Writer> MakeSummaryText(Batches& batches) {
  return std::make_unique<SummaryText>(batches);
}

}  // namespace apimeta::inventory
