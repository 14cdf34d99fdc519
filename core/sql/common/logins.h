#ifndef APIMETA_CORE_SQL_COMMON_LOGINS_H_
#define APIMETA_CORE_SQL_COMMON_LOGINS_H_

#include "apimeta/v1/plan.pb.h"
#include "core/model/api.h"

namespace apimeta::sql {

// Adds the operation's ways to log in. If it names none, each of the API's security schemes is
// offered as a way.
void AddLogins(const Api& api, const Operation& operation, v1::EndpointPlan& plan);

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_COMMON_LOGINS_H_
