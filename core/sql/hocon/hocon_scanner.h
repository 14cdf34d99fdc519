#ifndef APIMETA_CORE_SQL_HOCON_HOCON_SCANNER_H_
#define APIMETA_CORE_SQL_HOCON_HOCON_SCANNER_H_

#include <optional>
#include <string>
#include <string_view>

namespace apimeta::sql {

// Scans the tokens of HOCON: whitespace, comments, and quoted and unquoted strings.
class HoconScanner {
 public:
  explicit HoconScanner(std::string_view text) : rest_(text) {}

  int line() const { return line_; }
  bool at_end() const { return rest_.empty(); }
  bool at_quote() const { return rest_.starts_with('"'); }
  bool at_brace() const { return rest_.starts_with('{'); }
  bool at_bare() const;
  bool at_value_end() const;
  // After the word "include": whether a file follows, rather than a key's value.
  bool at_include_target() const;

  // Consumes `token` if it is next.
  bool Take(std::string_view token);
  // Consumes whitespace, but no line end.
  std::string_view TakeSpace();
  // Skips whitespace, comments and line ends.
  void SkipLines();
  // Consumes an unquoted string. It can have a '+' only in the exponent of a number.
  std::string_view TakeBare();
  // Nothing if it is malformed.
  std::optional<std::string> TakeQuoted();

 private:
  bool at_comment() const { return rest_.starts_with('#') || rest_.starts_with("//"); }
  // The bytes of the space that is next, or 0.
  size_t SpaceSize() const;
  std::string_view Advance(size_t bytes);

  std::string_view rest_;
  int line_ = 1;
};

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_HOCON_HOCON_SCANNER_H_
