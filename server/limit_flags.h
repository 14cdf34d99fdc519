#ifndef APIMETA_SERVER_LIMIT_FLAGS_H_
#define APIMETA_SERVER_LIMIT_FLAGS_H_

#include "core/base/limits.h"

namespace CLI {
class App;
}  // namespace CLI

namespace apimeta {

// Adds a flag for each member of `limits`, in a group called "Limits". Parsing sets the members.
void AddLimitFlags(CLI::App& app, Limits& limits);

}  // namespace apimeta

#endif  // APIMETA_SERVER_LIMIT_FLAGS_H_
