#include "core/inventory/pii_finder.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace apimeta::inventory {
namespace {

using discovery::Exposure;
using discovery::PiiSet;

std::string Joined(std::string_view way, std::string_view name) {
  return std::string(
      CutText(absl::StrCat(way, way.empty() || name.empty() ? "" : ".", name), kMaxNameBytes));
}

bool IsMap(const Type& type) {
  return type.element().object == nullptr && type.element().map_values != nullptr;
}

// Alternatives often have the same fields.
void RemoveRepeats(PiiPlaces& places) {
  absl::flat_hash_set<std::pair<std::string, PiiSet>> seen;
  PiiPlaces distinct;
  for (PiiPlace& place : places) {
    if (seen.emplace(place.field, place.verdict.pii).second) distinct.push_back(std::move(place));
  }
  places = std::move(distinct);
}

}  // namespace

absl::Status PiiFinder::Open(const Stop& stop, absl::FunctionRef<bool(const Object&)> opens,
                             PiiPlaces& places, Stops& next) {
  APIMETA_ASSIGN_OR_RETURN(const Span<Variant> variants, exposure_.VariantsIn(*stop.type));
  const std::string start = IsMap(*stop.type) ? Joined(stop.way, kFurtherKeys) : stop.way;
  for (const Variant& variant : variants) {
    const Object& record = *variant.record;
    if (!opens(record)) continue;
    const auto add = [&](const Field& field, const discovery::Verdict& verdict) -> absl::Status {
      if (verdict.pii != 0)
        places.push_back({Joined(start, field.name), verdict, stop.expanded_size});
      APIMETA_ASSIGN_OR_RETURN(const Exposure::Sets inside, exposure_.Inside(*field.type));
      if (inside.all == 0) return absl::OkStatus();
      Stop& inner = next.emplace_back(field.type, Joined(start, field.name), stop.expanded_size,
                                      &record, &stop);
      if (inner.expanded_size == 0 && exposure_.Expands(field))
        inner.expanded_size = inner.way.size();
      return absl::OkStatus();
    };
    for (const Field& field : record.fields) {
      if (exposure_.Has(field))
        APIMETA_RETURN_IF_ERROR(add(field, survey_.VerdictOf(record, field)));
    }
    if (const Type* values = FurtherValuesOf(record)) {
      const Field further = {kFurtherKeys, values, record.place};
      APIMETA_RETURN_IF_ERROR(add(further, survey_.classifier().ClassifyValue(further)));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<const PiiPlaces*> PiiFinder::NearestIn(const Type& type) {
  const auto [known, is_new] = nearest_.try_emplace(&type);
  PiiPlaces& nearest = known->second;
  if (!is_new) return &nearest;
  APIMETA_ASSIGN_OR_RETURN(const Exposure::Sets inside, exposure_.Inside(type));
  PiiSet lacking = inside.all;
  absl::flat_hash_set<const Object*> opened;
  const auto opens = [&](const Object& record) {
    return (exposure_.Of(&record).value_or(0) & lacking) != 0 && opened.insert(&record).second;
  };
  Stops stops = {{&type}};
  for (size_t i = 0; i < stops.size() && lacking != 0; ++i) {
    PiiPlaces places;
    APIMETA_RETURN_IF_ERROR(Open(stops[i], opens, places, stops));
    for (PiiPlace& place : places) {
      if ((place.verdict.pii & lacking) == 0) continue;
      lacking &= ~place.verdict.pii;
      nearest.push_back(std::move(place));
    }
  }
  return &nearest;
}

absl::Status PiiFinder::ListUsual(const Field& value, Stops& stops, Stops& closed,
                                  PiiPlaces& places, bool& is_past_budget) {
  if (const discovery::Verdict bare = survey_.classifier().ClassifyValue(value); bare.pii != 0)
    places.push_back({"", bare});
  stops.push_back({value.type});
  size_t opened = 0;
  // NOLINTNEXTLINE(modernize-loop-convert): the loop appends.
  for (size_t i = 0; i < stops.size(); ++i) {
    const Stop& stop = stops[i];
    if (stop.expanded_size != 0 || std::max(places.size(), opened++) >= budget_) {
      closed.push_back(stop);
      continue;
    }
    // A record inside itself has the same places again.
    const auto opens = [&](const Object& record) {
      for (const Stop* at = &stop; at != nullptr; at = at->outer) {
        if (at->holder == &record) return false;
      }
      listed_.insert(&record);
      return true;
    };
    APIMETA_RETURN_IF_ERROR(Open(stop, opens, places, stops));
  }
  PiiSet shown = 0;
  for (const PiiPlace& place : places) shown |= place.verdict.pii;
  for (const Stop& stop : closed) {
    const bool is_expandable = stop.expanded_size != 0;
    APIMETA_ASSIGN_OR_RETURN(const Exposure::Sets inside, exposure_.Inside(*stop.type));
    is_past_budget |= !is_expandable;
    if (!is_expandable && (inside.all & ~shown) == 0) continue;
    APIMETA_ASSIGN_OR_RETURN(const PiiPlaces* nearest, NearestIn(*stop.type));
    for (const PiiPlace& place : *nearest) {
      if (!is_expandable && (place.verdict.pii & shown) != 0) continue;
      const size_t inner_size =
          place.expanded_size == 0 ? 0 : stop.way.size() + 1 + place.expanded_size;
      places.push_back({Joined(stop.way, place.field), place.verdict,
                        is_expandable ? stop.expanded_size : inner_size});
      if (places.back().expanded_size == 0) shown |= place.verdict.pii;
    }
  }
  RemoveRepeats(places);
  return absl::OkStatus();
}

absl::StatusOr<PiiFinder::Found> PiiFinder::In(const Field& value) {
  if (const auto known = known_.find({value.type, value.name}); known != known_.end())
    return known->second;
  Found found;
  Stops stops, closed;
  PiiPlaces& usual = lists_.emplace_back();
  APIMETA_RETURN_IF_ERROR(ListUsual(value, stops, closed, usual, found.is_past_budget));
  found.usual = &usual;
  known_[{value.type, value.name}] = found;

  PiiPlaces unlisted, further;
  const auto is_new = [&](const Object& record) { return listed_.insert(&record).second; };
  // NOLINTNEXTLINE(modernize-loop-convert): the loop appends.
  for (size_t i = 0; i < closed.size(); ++i)
    APIMETA_RETURN_IF_ERROR(Open(closed[i], is_new, unlisted, closed));
  if (unlisted.empty()) return found;
  absl::flat_hash_set<std::string> fields;
  for (const PiiPlace& place : usual) fields.insert(place.field);
  for (PiiPlace& place : unlisted) {
    if (fields.insert(place.field).second) further.push_back(std::move(place));
  }
  if (!further.empty()) found.further = &lists_.emplace_back(std::move(further));
  return found;
}

}  // namespace apimeta::inventory
