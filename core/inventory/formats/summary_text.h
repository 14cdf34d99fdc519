#ifndef APIMETA_CORE_INVENTORY_FORMATS_SUMMARY_TEXT_H_
#define APIMETA_CORE_INVENTORY_FORMATS_SUMMARY_TEXT_H_

#include <memory>

#include "core/inventory/writer.h"

namespace apimeta::inventory {

// An overview for people: each API, the shared entities, and the references between APIs.
std::unique_ptr<Writer> MakeSummaryText(Batches& batches);

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_FORMATS_SUMMARY_TEXT_H_
