#ifndef APIMETA_CORE_SQL_HOCON_HOCON_PARSER_H_
#define APIMETA_CORE_SQL_HOCON_HOCON_PARSER_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "core/base/list.h"

namespace apimeta::sql {

struct HoconEntry;

// One part of a value, which may be a concatenation: `${host} "/api"` has a substitution, a space
// and a text.
struct HoconPiece {
  enum class Kind : uint8_t { kText, kNull, kSpace, kList, kObject, kSubstitution };

  Kind kind = Kind::kText;
  bool is_optional = false;
  int line = 1;
  std::string text;
  // Of a substitution.
  List<std::string> path;
  List<HoconEntry> entries;
};

// A member of an object, or an element of a list, which has no path.
struct HoconEntry {
  int line = 1;
  bool appends = false;
  List<std::string> path;
  // At least one. Neighbours of one kind are already joined, except substitutions.
  List<HoconPiece> pieces;
};

// The file's object as it is written, without the members under the key that `secret` names.
absl::StatusOr<HoconPiece> ParseHoconSyntax(std::string_view text, std::string_view name,
                                            std::string_view secret);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_HOCON_HOCON_PARSER_H_
