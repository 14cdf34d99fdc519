#ifndef APIMETA_CORE_RESOURCE_PATH_NAME_H_
#define APIMETA_CORE_RESOURCE_PATH_NAME_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace apimeta {

// What a path says about its dataset.
struct PathName {
  // "/v2/customers/{id}/orders" gives "customersIdOrders".
  std::string dataset;
  // The path without its version segments.
  std::string unversioned;
  // "2", "1beta1"; several are joined by '/'. Empty if the path has none.
  std::string version;
  // A sort key: later versions compare greater, and a path with no version compares least.
  std::vector<int64_t> rank;
};

PathName NamePath(std::string_view path);

}  // namespace apimeta

#endif  // APIMETA_CORE_RESOURCE_PATH_NAME_H_
