#ifndef APIMETA_CORE_STARLAKE_COMMON_ACCEPTED_H_
#define APIMETA_CORE_STARLAKE_COMMON_ACCEPTED_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace apimeta::starlake {

// The names and texts that Starlake and its sinks accept with their default settings. The functions
// that make a text acceptable return an acceptable text unchanged.

enum class NameOf : uint8_t { kDomain, kTable, kColumn };

// Starlake checks a column's name only where it is a `rename`.
bool IsAcceptedName(std::string_view name, NameOf what);

// Makes a clean name (see names.h) acceptable: adds '_' before a leading digit or after a single
// letter, and cuts a name that is too long. No clean name starts or ends in '_', so different names
// stay different.
std::string AcceptedName(std::string_view clean, NameOf what);

// A regular expression that matches the data files "<table>.json" and "<table>-<anything>". No
// table's name has '.' or '-', so it matches no other table's files.
std::string FilePattern(std::string_view table);
// The pattern that Starlake's own extractor writes, which also matches the files of
// "<table>_lines".
std::string LooseFilePattern(std::string_view table);

// BigQuery refuses a longer description.
inline constexpr size_t kMaxColumnCommentCharacters = 1024;
inline constexpr size_t kMaxTableCommentCharacters = 16384;

// `text`, cut to end in an ellipsis if it has more than `max_characters`.
std::string FitComment(std::string text, size_t max_characters);

// Starlake puts a table's comment into SQL unescaped. So this replaces quotes and backslashes by
// look-alike characters, and breaks up "${", which Spark takes for a variable. It cuts nothing.
std::string SqlSafeComment(std::string_view text);

// Starlake turns each tag of a table into a BigQuery label, changing only its case. So tags must
// keep to BigQuery's limits on labels.
inline constexpr int kMaxTags = 64;
std::string AcceptedTag(std::string_view tag);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_COMMON_ACCEPTED_H_
