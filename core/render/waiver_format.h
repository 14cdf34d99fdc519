#ifndef APIMETA_CORE_RENDER_WAIVER_FORMAT_H_
#define APIMETA_CORE_RENDER_WAIVER_FORMAT_H_

#include <memory>

#include "core/render/format.h"
#include "core/render/text_sink.h"

namespace apimeta::render {

// A file of waivers for the changes that are breaking or expose personal data, from any number of
// comparisons. A change that is already waived keeps its reason. The other reasons are left empty.
std::unique_ptr<Format> MakeWaiverFormat(TextSink& sink);

}  // namespace apimeta::render

#endif  // APIMETA_CORE_RENDER_WAIVER_FORMAT_H_
