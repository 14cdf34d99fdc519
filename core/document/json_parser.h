#ifndef APIMETA_CORE_DOCUMENT_JSON_PARSER_H_
#define APIMETA_CORE_DOCUMENT_JSON_PARSER_H_

#include <string>

#include "absl/status/status.h"
#include "core/document/tree_builder.h"

namespace apimeta {

// `text` starts with '{', after any byte order mark and white space.
absl::Status ParseJson(std::string text, TreeBuilder& tree);

}  // namespace apimeta

#endif  // APIMETA_CORE_DOCUMENT_JSON_PARSER_H_
