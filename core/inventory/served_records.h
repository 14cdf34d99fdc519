#ifndef APIMETA_CORE_INVENTORY_SERVED_RECORDS_H_
#define APIMETA_CORE_INVENTORY_SERVED_RECORDS_H_

#include <string>
#include <vector>

#include "core/inventory/survey.h"

namespace apimeta::inventory {

// The records of one kind that an API serves.
struct ServedRecords {
  // In the singular, with its words run together.
  std::string noun;
  // The least nested dataset that serves these records. A list wins over a single record.
  const SurveyedDataset* dataset = nullptr;
  // The record types of all datasets of that collection, such as /pets and /pets/{id}.
  std::vector<const Object*> records;
};

// One for each noun, in the order of the datasets.
std::vector<ServedRecords> ServedRecordsOf(const Survey& survey);

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_SERVED_RECORDS_H_
