#ifndef APIMETA_CORE_INVENTORY_FORMATS_PAGE_WRITER_H_
#define APIMETA_CORE_INVENTORY_FORMATS_PAGE_WRITER_H_

#include <memory>
#include <string>

#include "core/inventory/writer.h"

namespace apimeta::inventory {

// One HTML file with the inventory as data. core/inventory/page/records.js describes that data.
std::unique_ptr<Writer> MakePageWriter(const std::string& title, Batches& batches);

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_FORMATS_PAGE_WRITER_H_
