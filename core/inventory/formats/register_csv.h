#ifndef APIMETA_CORE_INVENTORY_FORMATS_REGISTER_CSV_H_
#define APIMETA_CORE_INVENTORY_FORMATS_REGISTER_CSV_H_

#include <memory>

#include "core/inventory/writer.h"

namespace apimeta::inventory {

// A row for each place where personal data travels.
std::unique_ptr<Writer> MakeRegisterCsv(Batches& batches);

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_FORMATS_REGISTER_CSV_H_
