#ifndef APIMETA_CORE_RENDER_FORMATS_H_
#define APIMETA_CORE_RENDER_FORMATS_H_

#include <memory>

#include "absl/status/statusor.h"
#include "apimeta/v1/job.pb.h"
#include "apimeta/v1/render.pb.h"
#include "core/render/format.h"
#include "core/render/spool.h"
#include "core/render/text_sink.h"

namespace apimeta::render {

// The format that `options` name, for the batches that answer `request`. Fails with INVALID_REQUEST
// if the job has no such format. `sink` and `disk` must outlive it. `disk` may be null.
absl::StatusOr<std::unique_ptr<Format>> MakeFormat(const v1::JobRequest& request,
                                                   const v1::RenderOptions& options, TextSink& sink,
                                                   SpoolDisk* disk);

}  // namespace apimeta::render

#endif  // APIMETA_CORE_RENDER_FORMATS_H_
