#ifndef APIMETA_CORE_TESTING_AWKWARD_APIS_H_
#define APIMETA_CORE_TESTING_AWKWARD_APIS_H_

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace apimeta {

// A generated API that grows along one dimension, to test how a job's time and memory scale.
struct AwkwardApi {
  std::string_view name;
  // The JSON document of size `n`. `type` is "string" or "integer": two versions to compare.
  std::function<std::string(int n, std::string_view type)> document;
  // The smaller of the sizes to try. It is small where the result grows with its square.
  int size = 500;
};

std::span<const AwkwardApi> AwkwardApis();

}  // namespace apimeta

#endif  // APIMETA_CORE_TESTING_AWKWARD_APIS_H_
