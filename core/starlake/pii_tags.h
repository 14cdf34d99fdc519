#ifndef APIMETA_CORE_STARLAKE_PII_TAGS_H_
#define APIMETA_CORE_STARLAKE_PII_TAGS_H_

#include "absl/status/status.h"
#include "core/discovery/classifier.h"
#include "core/discovery/exposure.h"
#include "core/model/type_graph.h"
#include "core/starlake/attribute_writer.h"

namespace apimeta::starlake {

// Tags the attributes that hold personal data.
class PiiTagger {
 public:
  PiiTagger(discovery::Classifier& classifier, TypeGraph& types)
      : classifier_(classifier), types_(types), exposure_(classifier, types) {}

  // `attributes` must come from the fields of `record`, in the same order. Fields may be left out.
  absl::Status Tag(const Object& record, Attributes& attributes);

 private:
  discovery::Classifier& classifier_;
  TypeGraph& types_;
  discovery::Exposure exposure_;
};

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_PII_TAGS_H_
