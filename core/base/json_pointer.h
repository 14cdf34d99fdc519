#ifndef APIMETA_CORE_BASE_JSON_POINTER_H_
#define APIMETA_CORE_BASE_JSON_POINTER_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace apimeta {

// Appends "/" and `name`, with its '/' and '~' escaped as in RFC 6901.
void AppendPointerStep(std::string_view name, std::string& pointer);
std::string PointerStep(std::string_view name);

// {"a", "b/c"} gives "/a/b~1c".
std::string PointerOf(std::span<const std::string> steps);

// The names in a pointer, whose first '/' may be left out: "/a/b~1c" gives {"a", "b/c"}.
std::vector<std::string> PointerSteps(std::string_view pointer);

// The name that one step of a pointer stands for.
std::string UnescapePointerStep(std::string_view step);

}  // namespace apimeta

#endif  // APIMETA_CORE_BASE_JSON_POINTER_H_
