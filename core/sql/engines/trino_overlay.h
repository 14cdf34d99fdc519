#ifndef APIMETA_CORE_SQL_ENGINES_TRINO_OVERLAY_H_
#define APIMETA_CORE_SQL_ENGINES_TRINO_OVERLAY_H_

#include <memory>

#include "core/sql/engines/engine_file.h"

namespace apimeta::sql {

// An OpenAPI Overlay that gives operations the `x-trino` of their suggestions, from the tables of
// the profile `trino`. With `is_applied` the file is instead the main document as JSON, with the
// overlay applied.
std::unique_ptr<EngineFile> NewTrinoOverlayFile(Api& api, bool is_applied);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_ENGINES_TRINO_OVERLAY_H_
