#ifndef APIMETA_CORE_TESTING_SMALL_API_H_
#define APIMETA_CORE_TESTING_SMALL_API_H_

#include <string>

#include "core/testing/catalog_view.h"

namespace apimeta {

// A path that returns one record, and one that returns a page of them in `data`. Paths can be
// joined with +.
std::string One(const std::string& path, const std::string& properties,
                const std::string& more = "");
std::string Many(const std::string& path, const std::string& properties);

// `options` are CatalogOptions in text format.
CatalogView ViewOf(const std::string& paths, const std::string& options = "");

}  // namespace apimeta

#endif  // APIMETA_CORE_TESTING_SMALL_API_H_
