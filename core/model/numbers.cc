#include "core/model/numbers.h"

#include <algorithm>
#include <string_view>

namespace apimeta {
namespace {

constexpr Kinds kNumeric = kInteger | kNumber;

Kinds KindOfFormat(std::string_view format) {
  if (format == "double" || format == "float" || format == "decimal") return kNumber;
  if (format.starts_with('u')) format.remove_prefix(1);
  return format == "int32" || format == "int64" || format == "int16" || format == "int8" ? kInteger
                                                                                         : 0;
}

}  // namespace

void ChooseNumberKind(Type& type) {
  if (type.format.empty() || type.kinds == kString || (type.kinds & ~(kNumeric | kString))) return;
  const Kinds meant = KindOfFormat(type.format);
  if (meant != 0) type.kinds = type.kinds & kInteger ? kInteger : meant;
}

void SettleODataNumber(std::span<const Type* const> alternatives, Type& type) {
  if (type.kinds != (kNumber | kString) && type.kinds != (kInteger | kString)) return;
  const Type& number =
      **std::ranges::find_if(alternatives, [](auto* m) { return m->kinds & kNumeric; });
  const auto lists_nan = [](const Type* member) {
    return member->enum_values.size() <= 3 && std::ranges::count(member->enum_values, "NaN") > 0;
  };
  const auto is_other_text = [](const Type* member) {
    return member->kinds == kString && !(member->format.empty() && member->enum_values.empty());
  };
  // An int64 or a string may as well be an id or a name.
  const bool is_decimal = number.format == "decimal";
  if (std::ranges::none_of(alternatives, lists_nan) &&
      (!is_decimal || std::ranges::any_of(alternatives, is_other_text))) {
    return;
  }
  type.kinds = number.kinds & kNumeric;
  type.enum_values = {};
  type.format = number.format;
}

}  // namespace apimeta
