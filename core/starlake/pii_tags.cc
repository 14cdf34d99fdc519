#include "core/starlake/pii_tags.h"

#include <cstddef>
#include <span>
#include <string_view>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/model/field_shape.h"

namespace apimeta::starlake {

absl::Status PiiTagger::Tag(const Object& record, Attributes& attributes) {
  const std::span<const discovery::Verdict> verdicts = classifier_.Classify(record);
  size_t index = 0;
  for (v1::StarlakeAttribute& attribute : attributes) {
    while (record.fields[index].name != attribute.source_name()) ++index;
    const Type& type = *record.fields[index].type;
    discovery::PiiSet pii = discovery::VerdictOn(record.fields[index], record, verdicts).pii;
    if (!attribute.attributes().empty()) {
      APIMETA_RETURN_IF_ERROR(
          Tag(*(attribute.array() ? *type.items : type).object, *attribute.mutable_attributes()));
    } else {
      APIMETA_ASSIGN_OR_RETURN(const FieldShape shape, ShapeOf(type, types_));
      APIMETA_ASSIGN_OR_RETURN(const discovery::PiiSet inside, exposure_.Of(shape.object));
      pii |= inside;
    }
    if (pii != 0) attribute.add_tags("pii");
    for (const std::string_view name : classifier_.NamesOf(pii))
      attribute.add_tags(Lowercased(name));
  }
  return absl::OkStatus();
}

}  // namespace apimeta::starlake
