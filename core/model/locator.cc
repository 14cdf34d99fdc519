#include "core/model/locator.h"

#include <cstddef>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/document/parse.h"

namespace apimeta {
namespace {

constexpr size_t kMaxPointerBytes = size_t{16} << 10;

}  // namespace

void Locator::Locate(Place place, v1::Location& location) {
  location.mutable_document()->assign(place.document->name);
  std::string& pointer = *location.mutable_pointer();
  pointer.clear();
  const Value* parent = place.value->parent();
  if (parent == nullptr) return;
  if (parent != parent_) {
    parent_ = parent;
    parent_pointer_ = PointerTo(*parent);
  }
  pointer.append(CutText(parent_pointer_, kMaxPointerBytes));
  AppendPointerStep(*place.value, pointer);
  // A pointer too long for a response gives way to that of an enclosing value.
  if (pointer.size() > kMaxPointerBytes) pointer.resize(pointer.rfind('/', kMaxPointerBytes - 4));
}

std::string Describe(Place place) {
  return absl::StrCat(Describe(*place.document), " at ",
                      Printable(CutText(PointerTo(*place.value), 400)));
}

}  // namespace apimeta
