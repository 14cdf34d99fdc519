#ifndef APIMETA_CORE_CATALOG_DATASET_RECORDS_H_
#define APIMETA_CORE_CATALOG_DATASET_RECORDS_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "core/model/api.h"

namespace apimeta {

// A record that one of a dataset's operations returns or takes.
struct DatasetRecord {
  enum class Role { kGetResponse, kResponse, kRequest };

  const Object* object = nullptr;
  Role role = Role::kRequest;
  // The body is an array or a map of such records.
  bool is_element = false;
  // It only adds the fields that the dataset's other records lack: see Body::is_secondary.
  bool only_adds = false;
};

struct Dataset {
  struct Call {
    const Path* path = nullptr;
    const Operation* operation = nullptr;
    const Response* response = nullptr;
  };

  std::string name;
  std::string version;
  std::vector<const Path*> paths;
  // Where the first of `records` comes from.
  Call first_call;
  // In the order of their roles, without repeats.
  std::vector<DatasetRecord> records;
  // The components that it returns as objects, without repeats.
  std::vector<const Object*> components;
  // `merged` has all the dataset's fields. `added` has the fields of its `only_adds` records, and
  // is null if there are none.
  const Object* merged = nullptr;
  const Object* added = nullptr;
  // If false, the dataset is exactly one component, and uses that component's class.
  bool has_own_class = false;
};

// The description or summary of the path's GET, else of the path, else of any other operation.
std::string_view DescriptionOf(const Path& path);

bool ReturnsRecord(const Path& path);
// Like ReturnsRecord(), but ignores maps of records and secondary bodies (Body::is_secondary).
bool ReturnsPrimaryRecord(const Path& path);

// Fills in the rest of `dataset` from its `paths` and `version`.
absl::Status MergeRecords(Api& api, Dataset& dataset);

}  // namespace apimeta

#endif  // APIMETA_CORE_CATALOG_DATASET_RECORDS_H_
