#ifndef APIMETA_CORE_STARLAKE_NAME_FAULTS_H_
#define APIMETA_CORE_STARLAKE_NAME_FAULTS_H_

#include "apimeta/v1/starlake.pb.h"
#include "core/model/diagnostics.h"
#include "core/starlake/candidates.h"
#include "core/starlake/common/attributes.h"

namespace apimeta::starlake {

// Warns of a domain's name that Starlake would refuse.
void CheckDomainName(const DomainCandidates& domain, Diagnostics& diagnostics);

// Warns of the names in a table that Starlake would refuse or cannot load.
void CheckNames(const v1::StarlakeTable& table, const Candidate& source, Renaming renaming,
                Diagnostics& diagnostics);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_NAME_FAULTS_H_
