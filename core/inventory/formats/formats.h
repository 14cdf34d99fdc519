#ifndef APIMETA_CORE_INVENTORY_FORMATS_FORMATS_H_
#define APIMETA_CORE_INVENTORY_FORMATS_FORMATS_H_

#include <memory>

#include "absl/status/statusor.h"
#include "apimeta/v1/inventory.pb.h"
#include "core/inventory/writer.h"

namespace apimeta::inventory {

// The writer of `format`, or of records if that is unspecified. `batches` must outlive it.
absl::StatusOr<std::unique_ptr<Writer>> MakeWriter(const v1::InventoryOptions& options,
                                                   v1::RenderFormat format, Batches& batches);

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_FORMATS_FORMATS_H_
