#ifndef APIMETA_CORE_MODEL_KEYWORDS_H_
#define APIMETA_CORE_MODEL_KEYWORDS_H_

#include <optional>
#include <string_view>

#include "core/model/type.h"

namespace apimeta {

// The text of a keyword that the model does not hold, such as "pattern" or "x-acme.privacy", from
// the field's declaration or the schema that it refers to. An object or array gives "true".
std::optional<std::string_view> KeywordOf(const Field& field, std::string_view dotted_name);

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_KEYWORDS_H_
