#ifndef APIMETA_CORE_DISCOVERY_WORDS_H_
#define APIMETA_CORE_DISCOVERY_WORDS_H_

#include <string>
#include <string_view>
#include <vector>

namespace apimeta::discovery {

// In small letters, split at case, digits and punctuation: "userIDs_v2" is user, ids, v, 2.
std::vector<std::string> WordsOf(std::string_view name);

// The singular of an English word in small letters, by the common rules.
std::string Singular(std::string_view word);

// The words of `name` run together, the last in the singular: "payment-intents" is "paymentintent".
std::string NounOf(std::string_view name);

// Whether a list of words, with spaces between them, has `word`.
bool ListHas(std::string_view list, std::string_view word);

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_WORDS_H_
