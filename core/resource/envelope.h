#ifndef APIMETA_CORE_RESOURCE_ENVELOPE_H_
#define APIMETA_CORE_RESOURCE_ENVELOPE_H_

#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/model/type.h"

namespace apimeta {

// A field of the envelope, the object that wraps a response's records. Fields inside arrays do not
// count.
struct EnvelopeField {
  // The fields that lead from the body to it, itself last.
  std::vector<const Field*> Way() const;
  std::string Pointer() const;

  // Squeezed() of the field's name.
  std::string key;
  const Field* field = nullptr;
  // The object that has the field. The first `depth` of `outer` are the fields that enclose it,
  // outermost first.
  const Object* parent = nullptr;
  int depth = 0;
  std::array<const Field*, 2> outer = {};
};

// The envelope's fields, breadth first, to a depth of three levels.
using Envelope = std::vector<EnvelopeField>;

// The JSON Pointer of a chain of nested fields: `data` and `items` give "/data/items".
std::string PointerAlong(std::span<const Field* const> way);

// Whether the field is an array of records.
bool HoldsRecords(const Field& field);

// Empty unless the body is an object with an array of records in its first three levels.
Envelope EnvelopeOf(const Type& body);

}  // namespace apimeta

#endif  // APIMETA_CORE_RESOURCE_ENVELOPE_H_
