#ifndef APIMETA_CORE_INVENTORY_FORMATS_RECORD_WRITER_H_
#define APIMETA_CORE_INVENTORY_FORMATS_RECORD_WRITER_H_

#include <memory>

#include "core/inventory/writer.h"

namespace apimeta::inventory {

// The first writes the inventory as protobuf messages, and the second as JSON Lines.
std::unique_ptr<Writer> MakeRecordWriter(Batches& batches);
std::unique_ptr<Writer> MakeJsonlWriter(Batches& batches);

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_FORMATS_RECORD_WRITER_H_
