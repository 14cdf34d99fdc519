#ifndef APIMETA_CORE_STARLAKE_MERGE_WRITE_STRATEGY_H_
#define APIMETA_CORE_STARLAKE_MERGE_WRITE_STRATEGY_H_

#include "absl/status/status.h"
#include "apimeta/v1/starlake.pb.h"
#include "core/model/type.h"
#include "core/starlake/merge/file_editor.h"

namespace apimeta::starlake {

// Gives the `table` block of a file the strategy that keeps the latest version of each record, if
// it has a primary key and no strategy yet. Without `change_time`, the one loaded last is kept.
absl::Status AddWriteStrategy(const v1::StarlakeTable& table, const Field* change_time,
                              YamlNode& block, FileEditor& editor);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_MERGE_WRITE_STRATEGY_H_
