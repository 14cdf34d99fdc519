#ifndef APIMETA_CORE_DISCOVERY_DESCRIPTION_H_
#define APIMETA_CORE_DISCOVERY_DESCRIPTION_H_

#include <string>
#include <string_view>

namespace apimeta::discovery {

// Rewrites the first words of a description as a field name: "The phone number of the caller, if
// known" gives "caller phone number". Empty unless the words could name personal data.
std::string NameInDescription(std::string_view description);

// What a description says that the field is the id of: "user" for "The ID of the user who wrote
// it" and for "A list of user IDs". Empty if it says no such thing.
std::string RecordInDescription(std::string_view description);

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_DESCRIPTION_H_
