#ifndef APIMETA_CORE_BASE_LIMITS_H_
#define APIMETA_CORE_BASE_LIMITS_H_

#include <cstdint>
#include <functional>

#include "absl/status/status.h"

namespace apimeta {

// The most that `Limits::max_depth` may be. Reading recurses that deep, in a stack of 8 MiB.
inline constexpr int64_t kHighestMaxDepth = 2000;

// What one call may use. Each member is the server flag of the same name, with dashes.
struct Limits {
  // One document, after decompression and YAML alias expansion. Less than 4 GiB.
  int64_t max_document_bytes = int64_t{128} << 20;
  // All the documents of a call.
  int64_t max_call_bytes = int64_t{256} << 20;
  // Documents that a call reads or asks for.
  int64_t max_documents = 10'000;
  // Levels of nesting in a document, and of schemas composed of one another.
  int64_t max_depth = 512;
  // Fields, members and enum values that flattening allOf, anyOf and oneOf may visit.
  int64_t max_composition_steps = 5'000'000;
  // Nodes, relations, attributes and columns in a result.
  int64_t max_records = 20'000'000;
  // One fetch with its redirects and retries, or the wait for a resolver's next message.
  int64_t fetch_timeout_seconds = 30;
  // A whole call. The core has no clock, so its caller enforces both timeouts.
  int64_t call_timeout_seconds = 300;
};

// Called every millisecond or so of work, on the working thread, with an estimate of the
// memory that the job holds. An error ends the job with that error.
using Checkpoint = std::function<absl::Status(int64_t bytes_held)>;

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_LIMITS_H_
