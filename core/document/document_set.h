#ifndef APIMETA_CORE_DOCUMENT_DOCUMENT_SET_H_
#define APIMETA_CORE_DOCUMENT_DOCUMENT_SET_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "core/document/document.h"

namespace apimeta {

// The string value of the `$ref` in `value`, or null.
inline const Value* ReferenceIn(const Value& value) {
  const Value* reference = value.Find("$ref");
  return reference != nullptr && reference->is_string() ? reference : nullptr;
}

// Where a `$ref` leads.
struct Referent {
  enum class Outcome {
    kFound,
    // The `$ref` is malformed, or points at nothing in its document; `detail` says which.
    kBroken,
    // The target document has not been added; `detail` is its URI.
    kAbsent,
  };

  Outcome outcome = Outcome::kFound;
  Place target;
  std::string detail;
};

// The documents of one API, and the references among them. What a reference resolves to does
// not depend on the order in which they were added.
class DocumentSet {
 public:
  // Which keywords give a value a URI, and so set the base URI of the references inside it: none,
  // `$id` (OpenAPI 3.1), or `$id` and a document's `$self` (3.2).
  enum class Identifiers : uint8_t { kNone, kId, kIdAndSelf };

  DocumentSet(std::unique_ptr<Document> main, Identifiers identifiers);

  const Document& main() const { return *documents_.front(); }
  int size() const { return documents_.size(); }
  // The main document first, then the others by name.
  std::vector<const Document*> InOrder() const;

  // Adds the document that was asked for as `uri`. Its own `uri` may differ, after a redirect.
  void Add(std::string_view uri, std::unique_ptr<Document> document);
  // Makes `uri` another name of the main document.
  void AliasMain(std::string_view uri);

  // Notes that a document with this URI is available, though it has not been added yet.
  void Expect(std::string_view uri) { expected_.emplace(uri); }

  // `reference` is the string value of a `$ref`.
  Referent Resolve(Place reference);

 private:
  using MemberIndex = absl::flat_hash_map<std::string_view, const Value*>;

  void IndexIdentifiers(const Document& document);
  // The nearest schema with an `$id` at or around `place`, else the root.
  Place ScopeOf(Place place) const;
  std::string_view BaseOf(Place scope) const;
  std::optional<std::string> UriOf(Place scope, std::string_view reference) const;
  Referent ResolveInScope(Place scope, std::string_view reference);
  Referent FindFragment(Place scope, std::string_view fragment);
  const Value* FindChild(const Value& parent, std::string_view name);

  Identifiers identifiers_;
  absl::flat_hash_set<std::string> expected_;
  // The roots that have a `$self`.
  absl::flat_hash_set<const Value*> self_named_;
  // How many `$ref`s are being followed in the middle of another `$ref`'s JSON Pointer.
  int detours_ = 0;
  std::vector<std::unique_ptr<Document>> documents_;
  absl::flat_hash_map<std::string, const Document*> by_uri_;
  absl::flat_hash_map<std::string, Place> by_id_;
  absl::flat_hash_map<const Value*, std::string> ids_;
  // By scope and name.
  absl::flat_hash_map<std::pair<const Value*, std::string_view>, const Value*> anchors_;
  // By scope and reference.
  absl::flat_hash_map<std::pair<const Value*, std::string_view>, Place> found_;
  absl::flat_hash_map<const Value*, MemberIndex> wide_objects_;
  absl::flat_hash_map<const Value*, std::vector<const Value*>> arrays_;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_DOCUMENT_DOCUMENT_SET_H_
