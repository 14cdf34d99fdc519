#ifndef APIMETA_CORE_DOCUMENT_JSON_PARSER_H_
#define APIMETA_CORE_DOCUMENT_JSON_PARSER_H_

#include <string>

#include "absl/status/status.h"
#include "core/document/tree_builder.h"

namespace apimeta {

// Parses a JSON object. The tree points into `text`, whose capacity may grow first.
absl::Status ParseJson(std::string& text, TreeBuilder& tree);

}  // namespace apimeta

#endif  // APIMETA_CORE_DOCUMENT_JSON_PARSER_H_
