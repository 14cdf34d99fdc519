#ifndef APIMETA_CORE_MODEL_METHOD_H_
#define APIMETA_CORE_MODEL_METHOD_H_

#include <cstdint>
#include <string>
#include <string_view>

namespace apimeta {

// In the order in which a path's operations are listed and merged. kOther is any method under
// `additionalOperations`, so a path may have several.
enum class Method : uint8_t {
  kGet,
  kPut,
  kPost,
  kDelete,
  kPatch,
  kHead,
  kOptions,
  kTrace,
  kQuery,
  kOther
};

constexpr std::string_view MethodName(Method method) {
  constexpr std::string_view kNames[] = {"GET",  "PUT",     "POST",  "DELETE", "PATCH",
                                         "HEAD", "OPTIONS", "TRACE", "QUERY",  "another"};
  return kNames[static_cast<int>(method)];
}

class MethodSet {
 public:
  static MethodSet All() {
    MethodSet all;
    all.bits_ = UINT16_MAX;
    return all;
  }

  void Add(Method method) { bits_ |= 1U << static_cast<int>(method); }
  void Add(MethodSet others) { bits_ |= others.bits_; }
  bool contains(Method method) const { return (bits_ >> static_cast<int>(method)) & 1U; }
  bool empty() const { return bits_ == 0; }

  std::string ToString(std::string_view separator) const {
    std::string names;
    for (int i = 0; i <= static_cast<int>(Method::kOther); ++i) {
      const auto method = static_cast<Method>(i);
      if (contains(method)) names.append(names.empty() ? "" : separator).append(MethodName(method));
    }
    return names;
  }

 private:
  uint16_t bits_ = 0;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_METHOD_H_
