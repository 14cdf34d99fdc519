#ifndef APIMETA_CORE_RESOURCE_PATH_SHAPE_H_
#define APIMETA_CORE_RESOURCE_PATH_SHAPE_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "absl/container/inlined_vector.h"

namespace apimeta {

// Last words of a path that say how the records are asked for, and not what they are.
extern const std::string_view kListVerbs;

// What a path says about its rows.
struct PathShape {
  // A prefix of `shape` that picks an outer record: "/customers/{}" of "/customers/{}/orders".
  struct Ancestor {
    size_t shape_size;
    size_t collection_size;
    // The index of its last parameter in `parameters`.
    size_t parameter;
  };

  explicit PathShape(std::string_view path);

  std::string_view Start(size_t size) const { return std::string_view(shape).substr(0, size); }
  // The shape without the parameters at its end.
  std::string_view collection() const { return Start(collection_size); }
  // All the parameters at its end: both of "/rates/{from}/{to}".
  std::span<const std::string_view> own_parameters() const;
  // The noun of the collection that the ancestor's parameter picks from.
  std::string NounOf(const Ancestor& ancestor) const;
  // The noun of the collection without kListVerbs: "/users/list" and "/getUsers" give "user". Empty
  // if the path does not say, as "/search" and "/users/{id}/list" do not.
  std::string Subject() const;
  // Whether it is right under the records of `outer`, as /invoices/{id}/files is for /invoices.
  bool IsUnder(const PathShape& outer) const {
    return !ancestors.empty() && Start(ancestors.front().collection_size) == outer.collection();
  }

  // Without versions, with "{}" for each parameter: "/customers/{}/orders/{}". OData's
  // "/customers({id})" has the shape of "/customers/{id}".
  std::string shape;
  size_t collection_size = 0;
  // The last segment of the collection, as NounOf() has it.
  std::string noun;
  absl::InlinedVector<std::string_view, 4> parameters;
  // The parameter that the path ends in, if any.
  std::string_view own_parameter;
  // The longest first.
  absl::InlinedVector<Ancestor, 2> ancestors;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_RESOURCE_PATH_SHAPE_H_
