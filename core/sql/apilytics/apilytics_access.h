#ifndef APIMETA_CORE_SQL_APILYTICS_APILYTICS_ACCESS_H_
#define APIMETA_CORE_SQL_APILYTICS_APILYTICS_ACCESS_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "apimeta/v1/rows.pb.h"
#include "core/sql/hocon/hocon_value.h"

namespace apimeta::sql {

// What an APIlytics file says about calling its API.
struct ApilyticsAccess {
  v1::ApiAccess access;
  // It has an `auth` block, though perhaps of the type "none".
  bool has_auth = false;
  // By table: the folder of its `checkpoint`, if that is enabled. It may be empty.
  std::map<std::string, std::string> checkpoints;
  // The settings that a read does not honour, such as "cache.enabled".
  std::vector<std::string> unused;
};

// `text` must be a file that ReadApilyticsConfig() accepts. Without `reads_auth`, its `auth` block
// is skipped. No error repeats a credential.
absl::StatusOr<ApilyticsAccess> ReadApilyticsAccess(std::string_view text, std::string_view name,
                                                    const HoconVariables& variables,
                                                    bool reads_auth);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_APILYTICS_APILYTICS_ACCESS_H_
