#ifndef APIMETA_CORE_RENDER_CATALOG_ELEMENT_H_
#define APIMETA_CORE_RENDER_CATALOG_ELEMENT_H_

#include <cstdint>
#include <string>

#include "apimeta/v1/catalog.pb.h"
#include "core/base/list.h"
#include "core/render/spool.h"

namespace apimeta::render {

struct CatalogElement;
using CatalogElements = List<const CatalogElement*>;

// A platform, schema, dataset or class, with its relations followed.
struct CatalogElement {
  // The class that a dataset contains, or null.
  const CatalogElement* OwnClass() const;
  // The class that has a dataset's fields: the one it contains, else the one that defines it.
  const CatalogElement* FieldClass() const;
  // `name`, with a number if an earlier class of the schema has it too: "AddressClass#2".
  std::string Label() const;

  v1::NodeType type = v1::NODE_TYPE_UNSPECIFIED;
  std::string id;
  std::string name;
  // The classifications of personal data that a dataset exposes.
  std::string pii;
  List<std::string> primary_key;
  // The node's other properties, as GraphFormat::Describe() rendered them.
  std::string details;
  // Unique among all the nodes of a run.
  int64_t serial = 0;
  // Its number among the schema's classes that have this name, from 1.
  int namesake = 1;
  const CatalogElement* parent = nullptr;
  // Fields are not among them.
  CatalogElements children;
  // The classes that define a dataset.
  CatalogElements defined_by;

  // A class's fields, which follow one another in a spool.
  Spool::Position first_field;
  int64_t field_count = 0;
  // The classes that those fields lead to, each once.
  CatalogElements nested;
  // The serial of the latest class that has this one in `nested`.
  int64_t last_nested_in = -1;
};

}  // namespace apimeta::render

#endif  // APIMETA_CORE_RENDER_CATALOG_ELEMENT_H_
