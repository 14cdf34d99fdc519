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
  // The least nested dataset that lists them, else one that returns one.
  const SurveyedDataset* dataset = nullptr;
  // Its record, and those of the datasets that pick one of them.
  std::vector<const Object*> records;
};

// One for each noun, in the order of the datasets.
std::vector<ServedRecords> ServedRecordsOf(const Survey& survey);

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_SERVED_RECORDS_H_
