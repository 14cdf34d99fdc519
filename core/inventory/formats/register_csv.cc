#include "core/inventory/formats/register_csv.h"

#include <initializer_list>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/error.h"
#include "core/inventory/formats/text_writer.h"
#include "core/render/csv_cell.h"

namespace apimeta::inventory {
namespace {

std::string Cells(std::initializer_list<std::string_view> texts) {
  std::string cells;
  for (const std::string_view& text : texts) {
    if (&text != texts.begin()) cells += ',';
    render::AppendCsvCell(text, cells);
  }
  return cells;
}

class RegisterCsv final : public TextWriter {
 public:
  explicit RegisterCsv(Batches& batches) : TextWriter(batches) {
    Write(
        "api,method,path,field,direction,classification,score,reach,expanded_at,evidence,needs_"
        "login,"
        "carrier,status,is_error,media_types,owner,dataset_id\r\n");
  }

  bool needs_places() const override { return true; }

  absl::Status AddRoute(Survey& survey, const Route& route, std::span<const Flow> flows) override {
    for (const Flow& flow : flows) {
      const v1::PiiFlow header = flow.Header(survey, route);
      const std::string start = Cells({header.api(), header.method(), header.path(), ""});
      const std::string end =
          Cells({"", header.needs_login() ? "true" : "false", discovery::NameOf(header.carrier()),
                 header.status(), flow.payload.is_error ? "true" : "false", header.media_types(),
                 survey.entry().owner().name(), header.dataset_id()});
      for (const PiiPlaces* places : flow.places) {
        APIMETA_RETURN_IF_ERROR(survey.budget().CountRecords(places->size()));
        for (const PiiPlace& place : *places)
          Write(start, CellsOf(place, header.direction()), end, "\r\n");
      }
    }
    return absl::OkStatus();
  }

 private:
  std::string CellsOf(const PiiPlace& place, v1::Direction direction) {
    guess_.Clear();
    place.verdict.Explain(guess_);
    return Cells({place.field, discovery::NameOf(direction), place.verdict.classification,
                  absl::StrCat(guess_.score()), place.expanded_size == 0 ? "own" : "expandable",
                  place.expanded_at(), absl::StrJoin(guess_.evidence(), "; ")});
  }

  // Kept for its memory.
  v1::Guess guess_;
};

}  // namespace

std::unique_ptr<Writer> MakeRegisterCsv(Batches& batches) {
  return std::make_unique<RegisterCsv>(batches);
}

}  // namespace apimeta::inventory
