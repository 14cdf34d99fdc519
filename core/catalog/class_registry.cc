#include "core/catalog/class_registry.h"

#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace apimeta {

std::pair<const CatalogClass*, bool> ClassRegistry::ClassOf(const Object& object,
                                                            std::string_view field_name) {
  const bool is_inline = object.component.empty();
  const CatalogClass*& known = known_[{&object, is_inline ? field_name : ""}];
  if (known != nullptr) return {known, false};

  CatalogClass& added = classes_.emplace_back();
  added.object = &object;
  added.id = absl::StrCat(scope_id_, "/class:", naming_.StableName(object));
  if (is_inline) {
    added.name = absl::StrCat(Capitalized(field_name), "Class");
    const std::string ending = absl::StrCat(":", Naming::Escape(field_name));
    if (!added.id.ends_with(ending)) added.id += ending;
  } else {
    added.name = object.component;
  }
  // The first class to want an id keeps it unchanged, and so can lend it as the key.
  if (const int uses = ++uses_[added.id]; uses > 1) absl::StrAppend(&added.id, "~", uses);
  return {known = &added, true};
}

}  // namespace apimeta
