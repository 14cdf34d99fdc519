#ifndef APIMETA_CORE_DISCOVERY_KEY_NAME_H_
#define APIMETA_CORE_DISCOVERY_KEY_NAME_H_

#include <string_view>

#include "core/resource/words.h"

namespace apimeta::discovery {

// Nouns so general that a word before them changes their meaning: a "price list" does not refer to
// the API's /lists.
extern const std::string_view kVagueNouns;
// A field with just one of these names, such as "label", holds a value rather than a record's id.
extern const std::string_view kValueNouns;

// Whether `word` only gives a role, and so keeps the meaning of even a vague noun: a "default list"
// or a "selected list" is still one of the API's lists.
bool IsRoleWord(std::string_view word);

// The name of a field that may hold another record's key: "home_depot_ids" is the stem "home depot"
// and the key word "id".
struct KeyName {
  explicit KeyName(std::string_view name);

  // Whether the key word is "id", "uuid" or similar, rather than "code" or none.
  bool is_id() const;
  // Whether the name suggests another system's key, as "external_user_id" does.
  bool is_foreign() const;

  // Its last word is in the singular.
  Words stem;
  // Empty if the name has no key word, as "customer" has none.
  std::string_view key_word;
};

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_KEY_NAME_H_
