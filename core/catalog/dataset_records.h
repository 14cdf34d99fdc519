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
  // The body is an array or a map of them.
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
  // All its fields, and those of the records that only add to them.
  const Object* merged = nullptr;
  const Object* added = nullptr;
  // Otherwise its one component's class holds its fields.
  bool has_own_class = false;
};

// What the GET says, else the path, else any operation.
std::string_view DescriptionOf(const Path& path);

bool ReturnsRecord(const Path& path);
// The same, but not in a map or a secondary body.
bool ReturnsPrimaryRecord(const Path& path);

// Fills in all that follows from the dataset's paths and version.
absl::Status MergeRecords(Api& api, Dataset& dataset);

}  // namespace apimeta

#endif  // APIMETA_CORE_CATALOG_DATASET_RECORDS_H_
