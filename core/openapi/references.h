#ifndef APIMETA_CORE_OPENAPI_REFERENCES_H_
#define APIMETA_CORE_OPENAPI_REFERENCES_H_

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/document/document_set.h"
#include "core/model/diagnostics.h"

namespace apimeta {

// A `$ref` or a URI in quotes for a message. If it may have a password, its secrets are removed.
std::string QuotedReference(std::string_view reference);

// The text of a member that is a scalar, or else nothing.
inline std::string_view TextOf(const Value& object, std::string_view key) {
  const Value* member = object.Find(key);
  return member == nullptr ? std::string_view() : member->text();
}

// A `$ref` into a document that the set lacks.
struct AbsentReference {
  std::string uri;
  Place reference;
  bool is_schema = false;
  // The job goes on without it, with a warning.
  bool is_optional = false;
};

// Follows `$ref` for the readers. It reports those that are broken and notes those that are absent.
class References {
 public:
  References(DocumentSet& documents, Diagnostics& diagnostics, int max_chain)
      : documents_(documents), diagnostics_(diagnostics), max_chain_(max_chain) {}

  // One step, from the string value of a schema's `$ref`.
  std::optional<Place> FollowSchema(Place reference) { return Follow(reference, true); }

  // The same from a discriminator's mapping, whose document is optional.
  std::optional<Place> FollowMapping(Place reference);

  // Follows the `$ref`s of a value that is not a schema to the end of their chain. A value with no
  // `$ref` is returned as it is.
  std::optional<Place> Dereference(Place place);
  // The same within the documents loaded so far. It reports nothing and requests no document.
  std::optional<Place> Peek(Place place);
  // Dereferences the member `key` of `parent`. Returns nothing unless the result is an object, and
  // warns if it is neither an object nor null.
  std::optional<Place> ObjectAt(Place parent, std::string_view key);
  std::optional<Place> AsObject(Place place);

  const DocumentSet& documents() const { return documents_; }

  void ReportLoop(Place reference);

  std::vector<AbsentReference> TakeAbsent() { return std::exchange(absent_, {}); }

 private:
  std::optional<Place> Follow(Place reference, bool is_schema);

  DocumentSet& documents_;
  Diagnostics& diagnostics_;
  int max_chain_;
  std::vector<AbsentReference> absent_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_OPENAPI_REFERENCES_H_
