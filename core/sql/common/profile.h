#ifndef APIMETA_CORE_SQL_COMMON_PROFILE_H_
#define APIMETA_CORE_SQL_COMMON_PROFILE_H_

#include <cstddef>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/sql.pb.h"
#include "core/model/api.h"

namespace apimeta::sql {

// One tool's rules for tables.
class Profile {
 public:
  virtual ~Profile() = default;

  virtual ReadOptions read_options() const = 0;

  // Names the tables of `api`, which outlives the profile, and returns their number. A path that
  // gives no table gets a diagnostic.
  virtual absl::StatusOr<size_t> Plan(Api& api) = 0;

  virtual std::string_view NameOf(size_t index) const = 0;

  virtual absl::Status Write(size_t index, v1::SqlTable& table) = 0;
};

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_COMMON_PROFILE_H_
