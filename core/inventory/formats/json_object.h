#ifndef APIMETA_CORE_INVENTORY_FORMATS_JSON_OBJECT_H_
#define APIMETA_CORE_INVENTORY_FORMATS_JSON_OBJECT_H_

#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/json_text.h"
#include "core/base/work.h"

namespace apimeta::inventory {

// Builds a JSON object a member at a time. Keys are written as they are.
class JsonObject {
 public:
  // `json` is written as it is. An empty one leaves the member out.
  JsonObject& Json(std::string_view key, std::string_view json) {
    CountText(json);
    if (!json.empty())
      absl::StrAppend(&members_, members_.empty() ? "\"" : ",\"", key, "\":", json);
    return *this;
  }
  // An empty text leaves the member out.
  JsonObject& Text(std::string_view key, std::string_view text) {
    return text.empty() ? *this : Json(key, JsonString(text));
  }
  JsonObject& Flag(std::string_view key, bool value) { return Json(key, value ? "true" : "false"); }

  std::string Close() const {
    CountText(members_);
    return absl::StrCat("{", members_, "}");
  }

 private:
  std::string members_;
};

// An array of what `json_of` makes of each item. Empty if there are none.
template <typename Items, typename JsonOfItem>
std::string JsonArray(const Items& items, JsonOfItem json_of) {
  if (items.empty()) return "";
  const auto append = [&](std::string* out, const auto& item) { out->append(json_of(item)); };
  return absl::StrCat("[", absl::StrJoin(items, ",", append), "]");
}

template <typename Items>
std::string JsonArray(const Items& jsons) {
  return JsonArray(jsons, [](std::string_view json) { return json; });
}

template <typename Items>
std::string JsonStrings(const Items& texts) {
  return JsonArray(texts, [](std::string_view text) { return JsonString(text); });
}

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_FORMATS_JSON_OBJECT_H_
