#include "core/base/placeholders.h"

#include "absl/strings/str_cat.h"
#include "core/base/work.h"

namespace apimeta {

std::string Braced(std::string_view name) { return absl::StrCat("{", name, "}"); }

List<Placeholder> PlaceholdersOf(std::string_view text) {
  CountText(text);
  List<Placeholder> found;
  for (size_t open = text.find('{'); open != std::string_view::npos;) {
    const size_t close = text.find('}', open);
    if (close == std::string_view::npos) break;
    found.push_back({text.substr(open + 1, close - open - 1), open});
    open = text.find('{', close);
  }
  return found;
}

std::string FillPlaceholders(std::string_view text,
                             absl::FunctionRef<std::string(std::string_view)> value_of) {
  std::string filled;
  size_t done = 0;
  for (const Placeholder& placeholder : PlaceholdersOf(text)) {
    absl::StrAppend(&filled, text.substr(done, placeholder.start - done),
                    value_of(placeholder.name));
    done = placeholder.end();
  }
  return filled.append(text.substr(done));
}

}  // namespace apimeta
