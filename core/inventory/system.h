#ifndef APIMETA_CORE_INVENTORY_SYSTEM_H_
#define APIMETA_CORE_INVENTORY_SYSTEM_H_

#include <string>

#include "core/model/api.h"

namespace apimeta::inventory {

// The domain of the API's first server: "twilio.com" for "https://chat.twilio.com". It is empty if
// there is none, or it is a placeholder such as localhost.
std::string SystemOf(const Api& api);

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_SYSTEM_H_
