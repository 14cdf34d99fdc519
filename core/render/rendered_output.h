#ifndef APIMETA_CORE_RENDER_RENDERED_OUTPUT_H_
#define APIMETA_CORE_RENDER_RENDERED_OUTPUT_H_

#include <memory>

#include "absl/status/statusor.h"
#include "apimeta/v1/job.pb.h"
#include "core/output/output.h"

namespace apimeta {

// If `request` has a `render.format`, returns an output that wraps `records` and renders its
// batches as text. Otherwise returns `records` itself.
absl::StatusOr<std::unique_ptr<Output>> RenderIfAsked(const v1::JobRequest& request,
                                                      std::unique_ptr<Output> records);

}  // namespace apimeta

#endif  // APIMETA_CORE_RENDER_RENDERED_OUTPUT_H_
