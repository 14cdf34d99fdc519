#include "core/diff/bound_changes.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace apimeta::diff {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

struct Measure {
  Range TypeDetails::* range;
  Kinds kinds;
  std::string_view unit;
  std::string_view unbounded;
};

constexpr Measure kMeasures[] = {
    {&TypeDetails::value, kInteger | kNumber, "", "unbounded"},
    {&TypeDetails::length, kString, " characters", "of any length"},
    {&TypeDetails::items, kArray, " elements", "of any number of elements"}};

// In one spelling: "more than 0" of an integer is "at least 1", and what the type implies is no
// bound.
Range RangeOf(const Type& type, const Measure& measure) {
  Range range = type.details == nullptr ? Range() : type.details->*measure.range;
  const bool is_count = !measure.unit.empty();
  if (is_count || !(type.kinds & kNumber)) {
    range = {range.excludes_least ? std::floor(range.least) + 1 : std::ceil(range.least),
             range.excludes_most ? std::ceil(range.most) - 1 : std::floor(range.most)};
    const double limit = std::exp2(is_count || type.format == "int32" ? 31 : 63);
    if (range.least <= (is_count ? 0 : -limit)) range.least = -kEndless;
    if (range.most >= limit - 1) range.most = kEndless;
  }
  range.excludes_least &= range.least != -kEndless;
  range.excludes_most &= range.most != kEndless;
  return range;
}

// A list of values has the bounds of its least and its greatest.
Range RangeOfValues(const Type& type, const Measure& measure) {
  Range range = {kEndless, -kEndless};
  for (const std::string_view value : type.enum_values) {
    double size = std::ranges::count_if(value, [](char c) { return (c & 0xC0) != 0x80; });
    if (measure.unit.empty() && !absl::SimpleAtod(value, &size)) continue;
    range = {std::min(range.least, size), std::max(range.most, size)};
  }
  return range;
}

std::string InWords(const Range& range, const Measure& measure) {
  std::vector<std::string> parts;
  if (range.least != -kEndless) {
    parts.push_back(
        absl::StrFormat("%s %.15g", range.excludes_least ? "more than" : "at least", range.least));
  }
  if (range.most != kEndless) {
    parts.push_back(
        absl::StrFormat("%s %.15g", range.excludes_most ? "less than" : "at most", range.most));
  }
  return parts.empty() ? std::string(measure.unbounded)
                       : absl::StrCat(absl::StrJoin(parts, " and "), measure.unit);
}

}  // namespace

std::vector<BoundChange> BoundChanges(const Type& before, const Type& after) {
  std::vector<BoundChange> changes;
  for (const Measure& measure : kMeasures) {
    if (!(before.kinds & measure.kinds) || !(after.kinds & measure.kinds)) continue;
    const Range was = RangeOf(before, measure), is = after.enum_values.empty()
                                                         ? RangeOf(after, measure)
                                                         : RangeOfValues(after, measure);
    if (was == is) continue;
    const bool is_wider =
        std::pair(is.least, is.excludes_least) < std::pair(was.least, was.excludes_least) ||
        std::pair(is.most, !is.excludes_most) > std::pair(was.most, !was.excludes_most);
    changes.push_back({InWords(was, measure), InWords(is, measure), is_wider});
  }
  return changes;
}

}  // namespace apimeta::diff
