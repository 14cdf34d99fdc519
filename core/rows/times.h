#ifndef APIMETA_CORE_ROWS_TIMES_H_
#define APIMETA_CORE_ROWS_TIMES_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace apimeta::rows {

inline constexpr int64_t kMicrosPerSecond = 1'000'000;
inline constexpr int64_t kMicrosPerDay = 86'400 * kMicrosPerSecond;

struct Moment {
  // Since 1970 in UTC.
  int64_t micros = 0;
  bool is_date_only = false;
  // The text was in strict RFC 3339.
  bool is_standard = false;
};

// Reads RFC 3339, and what APIs send in its place: a date alone, a space for the "T", no seconds,
// a zone without a colon, or no zone, which is UTC.
std::optional<Moment> ParseMoment(std::string_view text);

// "2024-05-01T12:00:00Z", with a fraction if there is one.
std::string TimestampText(int64_t micros);
// "2024-05-01".
std::string DateText(int64_t micros);

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_TIMES_H_
