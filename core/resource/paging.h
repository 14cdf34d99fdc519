#ifndef APIMETA_CORE_RESOURCE_PAGING_H_
#define APIMETA_CORE_RESOURCE_PAGING_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "apimeta/v1/sql.pb.h"
#include "core/model/api.h"
#include "core/resource/envelope.h"

namespace apimeta {

// Whether the names of an operation's parameters, headers and envelope fields suggest that it is
// paged. ReadOptions::paging_names is enough for this.
bool SeemsPaged(const Operation& operation, const Response& response, const Envelope& envelope);

// Guesses how the operation is paged, assuming that it returns a list. The response must have a
// schema.
std::optional<v1::PaginationSuggestion> SuggestPagination(const Operation& operation,
                                                          const Response& response);

// The parameters and body fields whose names say that they page, as v1::Pagination names them.
std::vector<std::string> PagingParametersOf(const Operation& operation);

// Whether a field describes the page and not the data, as "totalcount" does. `key` is Squeezed() of
// its name.
bool IsAboutPage(std::string_view key);

}  // namespace apimeta

#endif  // APIMETA_CORE_RESOURCE_PAGING_H_
