#ifndef APIMETA_CORE_INVENTORY_FORMATS_OPENMETADATA_WRITER_H_
#define APIMETA_CORE_INVENTORY_FORMATS_OPENMETADATA_WRITER_H_

#include <memory>

#include "core/inventory/writer.h"

namespace apimeta::inventory {

// OpenMetadata's create requests, one a line, in the order in which to send them. Their names are
// those of its own REST connector: a collection for each tag, and an endpoint for each call.
std::unique_ptr<Writer> MakeOpenMetadataWriter(Batches& batches);

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_FORMATS_OPENMETADATA_WRITER_H_
