#ifndef APIMETA_CORE_DISCOVERY_KEY_NAME_H_
#define APIMETA_CORE_DISCOVERY_KEY_NAME_H_

#include <string_view>

#include "core/resource/words.h"

namespace apimeta::discovery {

// A word before one of these makes another noun: a "price list" is none of the API's lists.
extern const std::string_view kVagueNouns;

// Whether it only qualifies even a vague noun, as "default" and "selected" do.
bool IsRoleWord(std::string_view word);

// The name of a field that may hold another record's key: "home_depot_ids" is the stem "home depot"
// and the key word "id".
struct KeyName {
  explicit KeyName(std::string_view name);

  // Whether the key word is "id" or its like, rather than "code" or none.
  bool is_id() const;
  // "external_user_id" is another system's.
  bool is_foreign() const;

  // Its last word is in the singular.
  Words stem;
  // Empty for a bare noun.
  std::string_view key_word;
};

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_KEY_NAME_H_
