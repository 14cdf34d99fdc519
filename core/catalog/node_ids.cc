#include "core/catalog/node_ids.h"

#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace apimeta {

std::string PlatformId(std::string_view name) { return PercentEscape(name, "/:#"); }

std::string SchemaId(std::string_view platform_id, std::string_view name) {
  return absl::StrCat(platform_id, "/", PlatformId(name));
}

std::string DatasetId(std::string_view schema_id, std::string_view name) {
  return absl::StrCat(schema_id, "/dataset:", PercentEscape(name, "#"));
}

}  // namespace apimeta
