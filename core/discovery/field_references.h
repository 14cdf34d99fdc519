#ifndef APIMETA_CORE_DISCOVERY_FIELD_REFERENCES_H_
#define APIMETA_CORE_DISCOVERY_FIELD_REFERENCES_H_

#include "core/discovery/collections.h"
#include "core/discovery/leads.h"
#include "core/discovery/reference_list.h"
#include "core/resource/entity.h"

namespace apimeta::discovery {

// Adds the references of the fields in the child's rows, in their envelope and in its requests.
void FindFieldReferences(const Entity& child, const Collections& collections, Leads& leads,
                         ReferenceList& found);

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_FIELD_REFERENCES_H_
