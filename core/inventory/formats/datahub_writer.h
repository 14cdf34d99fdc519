#ifndef APIMETA_CORE_INVENTORY_FORMATS_DATAHUB_WRITER_H_
#define APIMETA_CORE_INVENTORY_FORMATS_DATAHUB_WRITER_H_

#include <memory>
#include <string>

#include "core/inventory/writer.h"

namespace apimeta::inventory {

// A file for DataHub's `file` source. Its URNs are those of DataHub's own OpenAPI connector, with a
// dataset for each path.
std::unique_ptr<Writer> MakeDataHubWriter(std::string environment, Batches& batches);

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_FORMATS_DATAHUB_WRITER_H_
