#ifndef APIMETA_CORE_DOCUMENT_KEYWORD_PATH_H_
#define APIMETA_CORE_DOCUMENT_KEYWORD_PATH_H_

#include <string_view>

#include "absl/container/inlined_vector.h"
#include "core/document/value.h"

namespace apimeta {

// One keyword on the path to a value. If the keyword holds a map of names, as `properties` does,
// `named` is the entry that the path enters. This tells a property called "example" from the
// keyword `example`.
struct KeywordStep {
  std::string_view keyword;
  const Value* named = nullptr;
};

// The steps down from `ancestor` (or the root, if null) to `value`. Array indexes are left out.
absl::InlinedVector<KeywordStep, 8> KeywordPath(const Value& value,
                                                const Value* ancestor = nullptr);

// Whether `value` is inside an example, a default, a constant or an extension.
bool IsData(const Value& value);

}  // namespace apimeta

#endif  // APIMETA_CORE_DOCUMENT_KEYWORD_PATH_H_
