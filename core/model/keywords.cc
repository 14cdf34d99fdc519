#include "core/model/keywords.h"

#include "core/document/value.h"

namespace apimeta {
namespace {

// A key may have dots of its own.
const Value* Follow(const Value* at, std::string_view dotted_name) {
  while (at != nullptr) {
    if (const Value* whole = at->Find(dotted_name)) return whole;
    const size_t dot = dotted_name.find('.');
    if (dot == std::string_view::npos) break;
    at = at->Find(dotted_name.substr(0, dot));
    dotted_name.remove_prefix(dot + 1);
  }
  return nullptr;
}

}  // namespace

std::optional<std::string_view> KeywordOf(const Field& field, std::string_view dotted_name) {
  for (const Place& place : {field.place, field.type->place, field.type->element().place}) {
    const Value* found = Follow(place.value, dotted_name);
    if (found != nullptr && found->kind() != Value::Kind::kNull)
      return found->is_container() ? "true" : found->text();
  }
  return std::nullopt;
}

}  // namespace apimeta
