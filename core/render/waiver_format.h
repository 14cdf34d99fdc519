#ifndef APIMETA_CORE_RENDER_WAIVER_FORMAT_H_
#define APIMETA_CORE_RENDER_WAIVER_FORMAT_H_

#include <memory>

#include "core/render/format.h"
#include "core/render/text_sink.h"

namespace apimeta::render {

// A file of waivers for the changes that break or expose, of any number of comparisons. Those that
// are waived already keep their reasons, and the others have none yet.
std::unique_ptr<Format> MakeWaiverFormat(TextSink& sink);

}  // namespace apimeta::render

#endif  // APIMETA_CORE_RENDER_WAIVER_FORMAT_H_
