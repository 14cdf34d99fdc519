#include "core/diff/components.h"

#include "core/base/work.h"

namespace apimeta::diff {

Components::Components(Api& api) {
  for (const std::string_view name : api.naming.DeclaredNames()) declared_.insert(name);
  const TypeStore& store = api.types.store();
  CountSteps(store.size());
  for (size_t i = 0; i < store.size(); ++i) {
    const Object* record = store.type(i)->object;
    if (record == nullptr || record->component.empty()) continue;
    by_place_.try_emplace(record->place.value, record);
    by_name_.try_emplace(record->component, record);
    declared_.insert(record->component);
  }
}

const Object* Components::Around(Place place) const {
  for (; place.value != nullptr; place = Outer(place)) {
    CountSteps();
    if (const auto found = by_place_.find(place.value); found != by_place_.end())
      return found->second;
  }
  return nullptr;
}

const Object* Components::Named(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

}  // namespace apimeta::diff
