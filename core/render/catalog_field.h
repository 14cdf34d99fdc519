#ifndef APIMETA_CORE_RENDER_CATALOG_FIELD_H_
#define APIMETA_CORE_RENDER_CATALOG_FIELD_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "core/render/catalog_element.h"
#include "core/render/spool.h"

namespace apimeta::render {

// A field of a catalog. There can be far more of these than the document has bytes, so they wait
// in a spool, and this is only a view of one.
struct CatalogField {
  // `type_name`, with its class written as that class's Label().
  std::string TypeLabel() const;
  // The class of the values of a field that is a map, which `type_name` does not name; or null.
  const CatalogElement* MapValueClass() const;

  // Unique among all the nodes of a run.
  int64_t serial = 0;
  // The class that defines it, or null.
  const CatalogElement* target = nullptr;
  std::string_view name;
  // Node.defined_by.
  std::string_view type_name;
  // Its classification, if that is personal data.
  std::string_view pii;
  // The node's other properties, as GraphFormat::Describe() rendered them.
  std::string_view details;
};

Spool::Position AddField(const CatalogField& field, Spool& spool);

// As Spool::Read(), for a record that AddField() made.
absl::StatusOr<CatalogField> ReadField(Spool& spool, Spool::Position& at);

}  // namespace apimeta::render

#endif  // APIMETA_CORE_RENDER_CATALOG_FIELD_H_
