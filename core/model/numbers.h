#ifndef APIMETA_CORE_MODEL_NUMBERS_H_
#define APIMETA_CORE_MODEL_NUMBERS_H_

#include <span>

#include "core/model/type.h"

namespace apimeta {

// Sets `type.kinds` to just integer or just number if its numeric format shows what is meant.
// Generators write such a format with no type, with "number or string" (to allow digits in quotes),
// or as `type: number, format: int64`.
void ChooseNumberKind(Type& type);

// The same for OData's alternatives: a decimal or any string, or a number or "NaN".
void SettleODataNumber(std::span<const Type* const> alternatives, Type& type);

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_NUMBERS_H_
