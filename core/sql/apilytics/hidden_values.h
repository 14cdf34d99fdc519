#ifndef APIMETA_CORE_SQL_APILYTICS_HIDDEN_VALUES_H_
#define APIMETA_CORE_SQL_APILYTICS_HIDDEN_VALUES_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace apimeta::sql {

// An API may take its key in the query, for which APIlytics' `auth` block has no setting. So in a
// configured endpoint, the value of a parameter with a name such as "api_key" becomes "...".
std::string WithoutHiddenValues(std::string endpoint);

// The names and values of those parameters, as they are written.
std::vector<std::pair<std::string, std::string>> HiddenValuesOf(std::string_view endpoint);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_APILYTICS_HIDDEN_VALUES_H_
