#ifndef APIMETA_CORE_STARLAKE_COMMON_NAMES_H_
#define APIMETA_CORE_STARLAKE_COMMON_NAMES_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace apimeta::starlake {

// The clean table name that Starlake derives from a path or a configured name: "/orderLines/{id}"
// gives "order_lines". It may be empty.
std::string TableName(std::string_view text);

// The clean name that Starlake derives from a property: ASCII letters, digits and '_'. If that
// would be empty, the property's code points ("u540d_u524d").
std::string AttributeName(std::string_view property, bool split_words);

// A key that is equal for different spellings of a name: "firstName" and "first-name" both give
// "first_name".
std::string SpellingKey(std::string_view name);

// `name`, cut to end in a hash of the whole if "<name>.sl.yml" is too long for a file.
std::string FitForFile(std::string name);

// `name`, cut to end in a hash of the whole if it has more than `max_bytes`.
std::string FitName(std::string name, size_t max_bytes);

// Whether apimeta generates this YAML key of an attribute, such as "type". Other keys, such as
// "privacy", count as the user's settings.
bool IsGeneratedKey(std::string_view key);

// Whether `name` can be a domain: one folder, on any system.
bool IsFolderName(std::string_view name);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_COMMON_NAMES_H_
