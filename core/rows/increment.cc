#include "core/rows/increment.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/uri.h"
#include "core/base/work.h"
#include "core/rows/bounds.h"
#include "core/rows/condition.h"
#include "core/rows/json_data.h"
#include "core/rows/times.h"
#include "re2/re2.h"

namespace apimeta::rows {
namespace {

constexpr int kCheckpointVersion = 1;
// A Date header has whole seconds, and a change shows a little after its time.
constexpr int64_t kMarginMicros = 2 * kMicrosPerSecond;
// Each batch's position holds them. Any more come again in the next read.
constexpr size_t kMostRecent = 2000;
constexpr size_t kMostParents = 2000;

uint64_t HashOfValues(const v1::SqlTable& table, uint64_t hash) {
  for (const v1::SqlEndpoint& endpoint : table.endpoints()) {
    hash = StableHash(endpoint.path(), hash);
    for (const v1::EndpointParameter& parameter : endpoint.parameters()) {
      if (parameter.has_value())
        hash = StableHash(parameter.value(), StableHash(parameter.name(), hash));
    }
  }
  return table.plan().has_parent() ? HashOfValues(table.plan().parent().table(), hash) : hash;
}

// Of all that decides which records there are. A port does not, since tunnels and proxies change
// theirs.
uint64_t ScopeOf(const v1::ReadRowsRequest& request) {
  static constexpr LazyRE2 kPortAndLastSlash = {R"(:\d+\b|/$)"};
  std::string place(WithoutQuery(request.access().base_url()));
  RE2::GlobalReplace(&place, *kPortAndLastSlash, "");
  const v1::Increment& increment = request.table().plan().increment();
  uint64_t hash =
      StableHash(absl::StrCat(place, " ", increment.param(), " ", increment.time_path()));
  for (const v1::Predicate& predicate : request.predicates()) hash = HashOf(predicate, hash);
  return HashOfValues(request.table(), hash);
}

void SendBound(int64_t since_micros, const std::string& name, v1::SqlEndpoint& endpoint) {
  auto& parameters = *endpoint.mutable_parameters();
  const auto declared = std::ranges::find(parameters, name, &v1::EndpointParameter::name);
  v1::EndpointParameter& parameter = declared == parameters.end() ? *parameters.Add() : *declared;
  parameter.set_name(name);
  if (parameter.location() == v1::PARAMETER_LOCATION_UNSPECIFIED)
    parameter.set_location(v1::PARAMETER_LOCATION_QUERY);
  // No predicate gave it, so its column stays null.
  parameter.clear_column();
  v1::Predicate since;
  since.set_comparison(v1::COMPARISON_GTE);
  since.add_values(TimestampText(since_micros));
  // As if the parameter left out its own value, which many do whatever their name.
  parameter.set_value(BoundFor(since, v1::VALUE_KIND_TIMESTAMP, "gt", parameter.kind())
                          .value_or(absl::StrCat(since_micros / kMicrosPerSecond - 1)));
}

// A number is seconds since 1970, unless that would be after the year 5000.
std::optional<int64_t> MicrosOf(std::string_view text) {
  constexpr double kMostSeconds = 1e11;
  if (const std::optional<Moment> moment = ParseMoment(text)) return moment->micros;
  double seconds = 0;
  if (!absl::SimpleAtod(text, &seconds) || !(std::abs(seconds) < kMostSeconds)) return std::nullopt;
  return static_cast<int64_t>(seconds * kMicrosPerSecond);
}

}  // namespace

absl::StatusOr<Increment> Increment::Start(v1::ReadRowsRequest& request,
                                           const IncrementPosition& progress, Findings& findings) {
  Increment increment;
  SavedCheckpoint& from = increment.from_;
  if (!request.checkpoint().empty() &&
      (!from.ParseFromString(request.checkpoint()) || from.version() != kCheckpointVersion))
    return Error(
        v1::ERROR_REASON_INVALID_REQUEST,
        "The checkpoint is damaged, or from a later release. Remove it to read all rows again.");
  const v1::SqlTable& table = request.table();
  const v1::Increment& plan = table.plan().increment();
  if (table.plan().has_increment() && plan.mode() == v1::INCREMENT_MODE_NONE) return Increment();
  if (!table.plan().has_increment() || table.endpoints().empty()) {
    findings.Inform("increment", absl::StrCat("No way is known to ask ", Quoted(table.name()),
                                              " for what is new, so all its rows are read. The "
                                              "corrections can give it an 'increment'."));
    return Increment();
  }
  if (const uint64_t scope = ScopeOf(request); from.scope() != scope) {
    if (from.version() != 0)
      findings.Inform(
          "increment",
          "The checkpoint is of another base URL, other parameters or other predicates, so "
          "all rows are read.");
    from.Clear();
    from.set_version(kCheckpointVersion);
    from.set_scope(scope);
  }
  increment.is_by_position_ = plan.mode() == v1::INCREMENT_MODE_POSITION;
  increment.progress_ = progress;
  if (increment.is_by_position_) return increment;
  increment.time_path_ = plan.time_path();
  increment.seen_ = {from.seen().begin(), from.seen().end()};
  for (int i = 0; i < std::min(progress.recent_size(), progress.recent_micros_size()); ++i)
    increment.recent_.emplace(progress.recent_micros(i), progress.recent(i));
  increment.parents_ = {from.parents().begin(), from.parents().end()};
  const v1::PaginationStyle style = table.endpoints(0).pagination().style();
  increment.counts_records_ =
      style == v1::PAGINATION_STYLE_OFFSET || style == v1::PAGINATION_STYLE_PAGE;
  if (!from.has_since_micros()) return increment;
  increment.bound_ = plan.param();
  SendBound(from.since_micros(), plan.param(), *request.mutable_table()->mutable_endpoints(0));
  return increment;
}

std::optional<int64_t> Increment::NextSince() const {
  if (!progress_.has_latest_micros())
    return from_.has_since_micros() ? std::optional(from_.since_micros()) : std::nullopt;
  const int64_t safe =
      std::min(progress_.latest_micros(), progress_.start_micros() - kMarginMicros);
  return from_.has_since_micros() ? std::max(safe, from_.since_micros()) : safe;
}

void Increment::NoteWholeList(uint64_t parent) {
  if (std::cmp_less(progress_.parents_size(), kMostParents)) progress_.add_parents(parent);
}

bool Increment::Admits(const Value& record, uint64_t list, bool is_bounded, int64_t start_micros,
                       Findings& findings) {
  if (time_path_.empty()) return true;
  const std::optional<int64_t> time = MicrosOf(ScalarText(ValueAt(record, time_path_)));
  if (!time) {
    findings.Warn(v1::DIAGNOSTIC_CODE_ROWS_MAY_BE_MISSING, "no time",
                  absl::StrCat("A record has no time at ", Quoted(time_path_),
                               ", so a later read may miss its changes."));
    return true;
  }
  if (from_.has_since_micros() && *time < from_.since_micros()) return !is_bounded;
  if (progress_.has_last_micros() && *time < progress_.last_micros())
    progress_.set_is_unsorted(true);
  progress_.set_last_micros(*time);
  if (!progress_.has_start_micros()) progress_.set_start_micros(start_micros);
  if (!progress_.has_latest_micros() || *time > progress_.latest_micros())
    progress_.set_latest_micros(*time);
  const int64_t since = *NextSince();
  if (*time < since && seen_.empty()) return true;
  const uint64_t hash = StableHash(record, list);
  recent_.emplace(*time, hash);
  while (!recent_.empty() && (recent_.begin()->first < since || recent_.size() > kMostRecent))
    recent_.erase(recent_.begin());
  return !seen_.contains(hash);
}

IncrementPosition Increment::Progress() const {
  IncrementPosition progress = progress_;
  progress.clear_recent_micros();
  progress.clear_recent();
  CountSteps(recent_.size());
  for (const auto& [micros, hash] : recent_) {
    progress.add_recent_micros(micros);
    progress.add_recent(hash);
  }
  return progress;
}

std::string Increment::NextCheckpoint(Findings& findings) const {
  // The table is read whole each time.
  if (from_.version() == 0) return "";
  // In a list that is sorted by time, a record that changes moves to the end, and shifts another
  // into a page that has been read.
  const bool has_shifted = counts_records_ && !progress_.is_unsorted() &&
                           progress_.latest_micros() > progress_.start_micros() + kMicrosPerSecond;
  if (progress_.is_doubted() || has_shifted) {
    findings.Inform(
        "kept",
        absl::StrCat(has_shifted ? "A record changed during the read" : "Rows may be missing",
                     ", so the checkpoint stays, and the next read gives these rows again."));
    return from_.SerializeAsString();
  }
  SavedCheckpoint next = from_;
  *next.mutable_parents() = progress_.parents();
  if (const std::optional<int64_t> since = NextSince()) next.set_since_micros(*since);
  if (progress_.has_latest_micros()) *next.mutable_seen() = Progress().recent();
  if (progress_.has_tail()) *next.mutable_tail() = progress_.tail();
  return next.SerializeAsString();
}

}  // namespace apimeta::rows
