#ifndef APIMETA_CORE_BASE_LIST_H_
#define APIMETA_CORE_BASE_LIST_H_

#include <span>
#include <utility>
#include <vector>

#include "core/base/work.h"

namespace apimeta {

// A container whose length depends on the input. begin() counts one step (core/base/work.h) for
// each element, so even nested loops are counted in full and the job can be stopped inside them.
template <typename Container>
class CountingContainer : public Container {
 public:
  using Container::Container;
  // NOLINTNEXTLINE(google-explicit-constructor): it stands in for the container.
  CountingContainer(Container container) : Container(std::move(container)) {}

  auto begin() {
    CountSteps(this->size());
    return Container::begin();
  }
  auto begin() const {
    CountSteps(this->size());
    return Container::begin();
  }
};

template <typename T>
using List = CountingContainer<std::vector<T>>;

template <typename T>
using Span = CountingContainer<std::span<const T>>;

}  // namespace apimeta

template <typename T>
inline constexpr bool std::ranges::enable_borrowed_range<apimeta::Span<T>> = true;

#endif  // APIMETA_CORE_BASE_LIST_H_
