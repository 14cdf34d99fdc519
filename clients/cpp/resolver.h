#ifndef APIMETA_CLIENTS_CPP_RESOLVER_H_
#define APIMETA_CLIENTS_CPP_RESOLVER_H_

#include <functional>
#include <istream>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "apimeta/v1/resolver.pb.h"

namespace apimeta {

// Where a document comes from.
struct Resolution {
  // Read and sent a chunk at a time. Null leaves it to the server to fetch the document.
  std::unique_ptr<std::istream> content;
  // Where the document was found after redirects, if not at the URI asked for.
  std::string final_uri;
};

// Finds a document that a job needs. The message of an error goes to the server, which repeats
// it as the reason why the document is missing.
using Resolver = std::function<absl::StatusOr<Resolution>(const v1::DocumentRequest&)>;

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_RESOLVER_H_
