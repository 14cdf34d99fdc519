#ifndef APIMETA_CORE_SQL_HOCON_HOCON_LIMITS_H_
#define APIMETA_CORE_SQL_HOCON_HOCON_LIMITS_H_

#include <cstddef>

namespace apimeta::sql {

inline constexpr size_t kMaxHoconBytes = size_t{1} << 20;
// What substitutions may add to the file.
inline constexpr size_t kMaxHoconCopiedBytes = 8 * kMaxHoconBytes;
inline constexpr size_t kMaxHoconDepth = 32;
// The most keys in one object.
inline constexpr size_t kMaxHoconKeys = 5000;

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_HOCON_HOCON_LIMITS_H_
