#ifndef APIMETA_CLIENTS_CPP_JOB_MESSAGES_H_
#define APIMETA_CLIENTS_CPP_JOB_MESSAGES_H_

#include <vector>

#include "apimeta/v1/job.pb.h"
#include "apimeta/v1/source.pb.h"

// What all jobs have in common, found by reflection so that a new job needs no code here.

namespace apimeta {

// The request's sources by `source_index`. One that is not set is null.
std::vector<const v1::Source*> SourcesOf(const v1::JobRequest& request);

// Whether this is the last batch of a result.
bool HasSummary(const v1::JobBatch& batch);

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_JOB_MESSAGES_H_
