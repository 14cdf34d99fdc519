#ifndef APIMETA_CORE_RESOURCE_RESPONSE_H_
#define APIMETA_CORE_RESOURCE_RESPONSE_H_

#include <string>
#include <string_view>
#include <vector>

#include "core/model/api.h"

namespace apimeta {

// The steps of a path written as "$response.body#/a/b", "/a/b" or "a".
std::vector<std::string> StepsOf(std::string_view path);

// The type that `steps` lead to from `body`, through any arrays on the way, or null.
const Type* TypeAt(const Type* body, const std::vector<std::string>& steps);

// The success response with this status, or null.
const Response* ResponseOf(const Operation& operation, std::string_view status);

// The first that is not empty of the operation's summary and description, and then the path's.
std::string_view CommentOf(const Path& path, const Operation& operation);

}  // namespace apimeta

#endif  // APIMETA_CORE_RESOURCE_RESPONSE_H_
