#ifndef APIMETA_CORE_DOCUMENT_PARSE_H_
#define APIMETA_CORE_DOCUMENT_PARSE_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "core/base/budget.h"
#include "core/document/document.h"

namespace apimeta {

// Parses JSON or YAML. `uri` and `name` become the document's.
absl::StatusOr<std::unique_ptr<Document>> ParseDocument(std::string uri, std::string name,
                                                        std::string content, Budget& budget);

// The document's name for a message.
std::string Describe(const Document& document);

}  // namespace apimeta

#endif  // APIMETA_CORE_DOCUMENT_PARSE_H_
