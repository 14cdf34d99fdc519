#ifndef APIMETA_CORE_DOCUMENT_DOCUMENT_H_
#define APIMETA_CORE_DOCUMENT_DOCUMENT_H_

#include <cstdint>
#include <memory_resource>
#include <string>
#include <vector>

#include "core/base/large_blocks.h"
#include "core/base/work.h"
#include "core/document/value.h"

namespace apimeta {

// A parsed document. It owns all the text that its values point to, so it never moves.
struct Document {
  const Value& root() const { return values.front(); }

  // The base URI of its references: normalised, and after redirects.
  std::string uri;
  // Its name in results: the URI, relative to the main document's folder if possible.
  std::string name;

  std::pmr::vector<Value> values{LargeBlocks()};
  // Indexes in `values` of all strings whose key is $id, $anchor or $dynamicAnchor.
  std::vector<uint32_t> identifiers;
  // Indexes in `values` of the members that replaced an earlier member with the same key.
  std::vector<uint32_t> duplicates;

  std::pmr::monotonic_buffer_resource text{LargeBlocks()};
  // Charges the used part of `values` and `text` to the job.
  HeldBytes held;
};

// A value and the document that holds it.
struct Place {
  Place At(const Value& other) const { return {document, &other}; }

  const Document* document = nullptr;
  const Value* value = nullptr;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_DOCUMENT_DOCUMENT_H_
