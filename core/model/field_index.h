#ifndef APIMETA_CORE_MODEL_FIELD_INDEX_H_
#define APIMETA_CORE_MODEL_FIELD_INDEX_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "core/base/list.h"
#include "core/model/type.h"

namespace apimeta {

// A hash index of the fields of an object that has more than kWideObject, since any number of paths
// may return that object and search it. It is built lazily: a few linear searches cost less.
class FieldIndex {
 public:
  static constexpr size_t kWideObject = 64;

 private:
  friend const Field* FindField(const Object*, std::string_view);
  friend const Field* FindFieldSpelt(const Object&, std::string_view,
                                     absl::FunctionRef<bool(const Field&)>);

  // Null while `record` is to be searched linearly.
  static const FieldIndex* Of(const Object& record);

  int searches_ = 0;
  absl::flat_hash_map<std::string_view, const Field*> by_name_;
  absl::flat_hash_map<std::string, List<const Field*>> by_spelling_;
};

// Null if there is no such field, or no record.
const Field* FindField(const Object* record, std::string_view name);

// The first field for which Squeezed(name) equals `spelling` and `accept` returns true, or null.
const Field* FindFieldSpelt(const Object& record, std::string_view spelling,
                            absl::FunctionRef<bool(const Field&)> accept);

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_FIELD_INDEX_H_
