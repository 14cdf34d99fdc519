#ifndef APIMETA_CORE_CATALOG_NODE_IDS_H_
#define APIMETA_CORE_CATALOG_NODE_IDS_H_

#include <string>
#include <string_view>

namespace apimeta {

// The ids of platform, schema and dataset nodes. Class ids are made in class_registry.h.
std::string PlatformId(std::string_view name);
std::string SchemaId(std::string_view platform_id, std::string_view name);
std::string DatasetId(std::string_view schema_id, std::string_view name);

}  // namespace apimeta

#endif  // APIMETA_CORE_CATALOG_NODE_IDS_H_
