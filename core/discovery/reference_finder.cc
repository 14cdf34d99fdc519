#include "core/discovery/reference_finder.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/discovery/collections.h"
#include "core/discovery/field_references.h"
#include "core/discovery/leads.h"
#include "core/discovery/link_references.h"
#include "core/discovery/path_references.h"
#include "core/discovery/reference_list.h"

namespace apimeta::discovery {

std::vector<Reference> FindReferences(std::span<const Entity> entities,
                                      std::span<const Path> all_paths, Diagnostics& diagnostics) {
  const Collections collections(entities, all_paths);
  Leads leads(collections);
  ReferenceList found(entities);
  LinkReferences links(entities, found);
  PathReferences paths(entities, collections, leads, found);
  for (const Entity& child : entities) {
    found.StartEntity();
    links.Follow(child);
    if (child.is_read) paths.Follow(child);
    FindFieldReferences(child, collections, leads, found);
    if (!found.is_cut()) continue;
    const Path& path = *child.paths.front();
    diagnostics.Warn(
        v1::DIAGNOSTIC_CODE_TEXT_CUT, path.place,
        absl::StrCat("Only the first ", ReferenceList::kMostPerEntity, " references of ",
                     Quoted(path.name), " are kept. A rule (--rules) can add others."),
        path.name);
  }
  return std::move(found).Take();
}

}  // namespace apimeta::discovery
