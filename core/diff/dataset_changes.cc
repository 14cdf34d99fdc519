#include "core/diff/dataset_changes.h"

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/catalog/path_name.h"
#include "re2/re2.h"

namespace apimeta::diff {
namespace {

// What one method of a dataset returns.
struct Returned {
  const Path* path = nullptr;
  const Operation* operation = nullptr;
  std::vector<const Object*> records;
  bool has_array = false;
  bool has_object = false;

  std::string Call() const { return absl::StrCat(MethodName(operation->method), " ", path->name); }
  const char* Shape() const {
    return !has_array ? "object" : has_object ? "array of object or object" : "array of object";
  }
};

std::map<Method, Returned> ReturnedBy(const Dataset& dataset) {
  std::map<Method, Returned> methods;
  for (const Path* path : dataset.paths) {
    for (const Operation& operation : path->operations) {
      for (const Response& response : operation.responses) {
        const Type* body = response.body.type;
        if (body == nullptr || RecordOf(*body) == nullptr) continue;
        Returned& returned =
            methods.try_emplace(operation.method, Returned{path, &operation}).first->second;
        const Object* element = body->items == nullptr ? nullptr : body->items->object;
        for (const Object* record : {body->object, element}) {
          if (record != nullptr) returned.records.push_back(record);
        }
        returned.has_object |= body->object != nullptr;
        returned.has_array |= element != nullptr;
      }
    }
  }
  return methods;
}

// Ways to recognise a dataset, the surest first. A new tag or a renamed parameter changes no data.
std::string FirstPath(const Dataset& dataset) {
  return std::string(std::ranges::min(dataset.paths, {}, &Path::name)->name);
}
std::string Name(const Dataset& dataset) { return dataset.name; }
std::string Shape(const Dataset& dataset) {
  static constexpr LazyRE2 kParameter = {R"(\{[^}]*\})"};
  std::string shape = NamePath(FirstPath(dataset)).unversioned;
  RE2::GlobalReplace(&shape, *kParameter, "{}");
  return shape;
}

// For each old dataset the new one, or null.
std::vector<const Dataset*> Pair(const Version& before, const Version& after,
                                 absl::flat_hash_set<const Dataset*>& paired) {
  std::vector<const Dataset*> pairs(before.datasets.size());
  for (const auto key_of : {FirstPath, Shape, Name}) {
    absl::flat_hash_map<std::string, const Dataset*> free;
    for (const Dataset* dataset : after.datasets) {
      if (!paired.contains(dataset)) free.try_emplace(key_of(*dataset), dataset);
    }
    for (size_t i = 0; i < pairs.size() && !free.empty(); ++i) {
      if (pairs[i] != nullptr) continue;
      if (const auto found = free.extract(key_of(*before.datasets[i])))
        paired.insert(pairs[i] = found.mapped());
    }
  }
  return pairs;
}

absl::Status CompareMethods(const Version& before, const Dataset& was, const Version& after,
                            const Dataset& is, Comparison& comparison) {
  std::map<Method, Returned> new_methods = ReturnedBy(is);
  for (const auto& [method, old_one] : ReturnedBy(was)) {
    const auto found = new_methods.extract(method);
    const size_t root = comparison.AddRoot(is.name, (found ? found.mapped() : old_one).Call());
    if (!found) {
      APIMETA_RETURN_IF_ERROR(
          comparison.AddFinding(root, {v1::CHANGE_KIND_METHOD_REMOVED, true, old_one.Call()},
                                old_one.operation->place, {}));
      continue;
    }
    const Returned& new_one = found.mapped();
    if (old_one.has_array != new_one.has_array || old_one.has_object != new_one.has_object) {
      APIMETA_RETURN_IF_ERROR(comparison.AddFinding(
          root,
          {v1::CHANGE_KIND_RETYPED, !(old_one.has_array && old_one.has_object), old_one.Shape(),
           new_one.Shape()},
          old_one.operation->place, new_one.operation->place));
    }
    APIMETA_ASSIGN_OR_RETURN(const Object* old_record,
                             before.api.types.MergeObjects(old_one.records));
    APIMETA_ASSIGN_OR_RETURN(const Object* new_record,
                             after.api.types.MergeObjects(new_one.records));
    comparison.AddRecords(root, old_record, new_record);
  }
  for (const auto& [method, added] : new_methods) {
    APIMETA_ASSIGN_OR_RETURN(const Object* record, after.api.types.MergeObjects(added.records));
    APIMETA_RETURN_IF_ERROR(
        comparison.AddFinding(comparison.AddRoot(is.name, added.Call()),
                              {v1::CHANGE_KIND_METHOD_ADDED, false, "", added.Call()}, {},
                              added.operation->place, record));
  }
  return absl::OkStatus();
}

std::string CallsOf(const Dataset& dataset) {
  MethodSet methods;
  for (const auto& [method, returned] : ReturnedBy(dataset)) methods.Add(method);
  return absl::StrCat(methods.ToString(" "), " ", dataset.paths.front()->name);
}

}  // namespace

absl::Status CompareDatasets(const Version& before, const Version& after, Comparison& comparison) {
  absl::flat_hash_set<const Dataset*> paired;
  const std::vector<const Dataset*> pairs = Pair(before, after, paired);
  absl::flat_hash_set<std::string_view> new_paths;
  for (const Path& path : after.api.paths) new_paths.insert(path.name);
  for (size_t i = 0; i < pairs.size(); ++i) {
    const Dataset& was = *before.datasets[i];
    const Path& old_path = *was.paths.front();
    if (pairs[i] == nullptr) {
      APIMETA_RETURN_IF_ERROR(comparison.AddFinding(
          comparison.AddRoot(was.name, CallsOf(was)),
          {v1::CHANGE_KIND_DATASET_REMOVED, true, CallsOf(was)}, old_path.place, {}));
      continue;
    }
    const Dataset& is = *pairs[i];
    if (was.version != is.version) {
      const Path& new_path = *is.paths.front();
      const Difference moved = {v1::CHANGE_KIND_VERSION_CHANGED, !new_paths.contains(old_path.name),
                                std::string(old_path.name), std::string(new_path.name)};
      APIMETA_RETURN_IF_ERROR(comparison.AddFinding(comparison.AddRoot(is.name, CallsOf(is)), moved,
                                                    old_path.place, new_path.place));
    }
    APIMETA_RETURN_IF_ERROR(CompareMethods(before, was, after, is, comparison));
  }
  for (const Dataset* added : after.datasets) {
    if (paired.contains(added)) continue;
    APIMETA_RETURN_IF_ERROR(
        comparison.AddFinding(comparison.AddRoot(added->name, CallsOf(*added)),
                              {v1::CHANGE_KIND_DATASET_ADDED, false, "", CallsOf(*added)}, {},
                              added->paths.front()->place, added->merged));
  }
  return absl::OkStatus();
}

}  // namespace apimeta::diff
