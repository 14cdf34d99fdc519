#ifndef APIMETA_CORE_BASE_PLACEHOLDERS_H_
#define APIMETA_CORE_BASE_PLACEHOLDERS_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "core/base/list.h"

namespace apimeta {

// A "{name}" in a path or a server's URL.
struct Placeholder {
  size_t end() const { return start + name.size() + 2; }

  std::string_view name;
  // The offset of the '{' in the text.
  size_t start = 0;
};

// "{name}".
std::string Braced(std::string_view name);

List<Placeholder> PlaceholdersOf(std::string_view text);

// `text` with each placeholder replaced by what `value_of` gives for its name.
std::string FillPlaceholders(std::string_view text,
                             absl::FunctionRef<std::string(std::string_view)> value_of);

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_PLACEHOLDERS_H_
