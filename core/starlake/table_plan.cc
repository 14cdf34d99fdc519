#include "core/starlake/table_plan.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/output/unique_names.h"
#include "core/resource/path_shape.h"
#include "core/starlake/common/names.h"
#include "core/starlake/table_names.h"

namespace apimeta::starlake {
namespace {

using Group = std::vector<const Candidate*>;

int ParameterCount(const Candidate* candidate) {
  return std::ranges::count(candidate->path->name, '{');
}

const Candidate* Plainest(const Group& group) {
  return std::ranges::min(group, {}, ParameterCount);
}

// "_by_id", or nothing for a path without parameters.
std::string ParameterSuffix(const Candidate& candidate) {
  const std::string_view path = candidate.path->name;
  const size_t open = path.rfind('{');
  if (open == std::string_view::npos) return "";
  const std::string name = TableName(path.substr(open + 1, path.find('}', open) - open - 1));
  return name.empty() ? "" : "_by_" + name;
}

// One table for each shape, those with the fewest parameters first.
absl::StatusOr<std::vector<PlannedTable>> SplitByShape(const Group& group,
                                                       AttributeWriter& writer) {
  const auto is_like_first = [&](const Candidate* candidate) {
    return candidate->record == group.front()->record && candidate->route == group.front()->route;
  };
  if (std::ranges::all_of(group, is_like_first))
    return {{{group.front()->name, group, Plainest(group)}}};
  std::vector<PlannedTable> tables;
  absl::flat_hash_map<size_t, size_t> by_shape;
  absl::flat_hash_map<std::pair<const Object*, const Route*>, size_t> shapes;
  for (const Candidate* candidate : group) {
    const auto [shape, is_first] = shapes.try_emplace({candidate->record, candidate->route});
    if (is_first) {
      APIMETA_ASSIGN_OR_RETURN(const Unfolding tree, writer.Unfold(*candidate));
      shape->second = writer.HashOf(tree);
    }
    const auto [index, is_new] = by_shape.try_emplace(shape->second, tables.size());
    if (is_new) tables.push_back({candidate->name});
    tables[index->second].candidates.push_back(candidate);
  }
  for (PlannedTable& table : tables) table.plainest = Plainest(table.candidates);
  std::ranges::stable_sort(tables, {}, [](const auto& t) { return ParameterCount(t.plainest); });
  return tables;
}

absl::Status ForcedCollision(std::string_view domain, std::span<const PlannedTable> tables) {
  constexpr size_t kMostListed = 5;
  std::string sources;
  for (const PlannedTable& table : tables.first(std::min(tables.size(), kMostListed))) {
    absl::StrAppend(&sources, sources.empty() ? "" : "; ", table.candidates.front()->Describe());
  }
  return Error(v1::ERROR_REASON_NAME_COLLISION,
               Printable(absl::StrCat(
                   "The configuration gives the name ", Quoted(tables.front().name), " in domain ",
                   Quoted(domain), " to ", tables.size(), " tables of different shapes: ", sources,
                   tables.size() > kMostListed ? "; and more" : "",
                   ". Narrow the route that has this 'as' or 'rename', or choose another name.")));
}

absl::Status Rename(std::vector<PlannedTable>& tables, AttributeWriter& writer,
                    ExistingTable existing, UniqueNames& names, Diagnostics& diagnostics) {
  const auto traits_of_table = [&](size_t index) -> absl::StatusOr<Traits> {
    APIMETA_ASSIGN_OR_RETURN(const Unfolding tree,
                             writer.Unfold(*tables[index].candidates.front()));
    Attributes attributes;
    writer.Write(tree, attributes);
    return TraitsOf(attributes);
  };
  const auto traits_of_file = [&](const std::string& name) -> absl::StatusOr<Traits> {
    APIMETA_ASSIGN_OR_RETURN(const YamlNode table, existing(FitForFile(name)));
    return TraitsOf(table);
  };
  std::vector<std::string> fallbacks;
  fallbacks.reserve(tables.size());
  for (const PlannedTable& table : tables)
    fallbacks.push_back(table.name + ParameterSuffix(*table.plainest));
  APIMETA_ASSIGN_OR_RETURN(
      std::vector<ChosenName> chosen,
      NameTables(tables.front().name, fallbacks, traits_of_table, traits_of_file, names));
  for (size_t i = 0; i < tables.size(); ++i) {
    tables[i].name = std::move(chosen[i].name);
    if (chosen[i].is_sure) continue;
    const Candidate& first = *tables[i].candidates.front();
    diagnostics.Warn(
        v1::DIAGNOSTIC_CODE_NAME_CHANGED, first.operation->place,
        absl::StrCat("The table of ", first.Describe(),
                     " was compared with only some of the many files that are like it, and is ",
                     Quoted(tables[i].name),
                     ". Check that file's settings, or name the table with a route's 'as'."),
        first.path->name);
  }
  return absl::OkStatus();
}

void ReportName(const PlannedTable& table, std::string_view why, bool is_usual,
                Diagnostics& diagnostics) {
  const Candidate& first = *table.candidates.front();
  (diagnostics.*(is_usual ? &Diagnostics::Inform : &Diagnostics::Warn))(
      v1::DIAGNOSTIC_CODE_NAME_CHANGED, first.operation->place,
      absl::StrCat("The table of ", first.Describe(), " is ", Quoted(table.name), ", since ", why,
                   ". A route's 'as' can name it."),
      first.path->name);
}

}  // namespace

bool AreListAndItem(const Candidate& a, const Candidate& b) {
  const PathShape one(a.path->name), other(b.path->name);
  return one.collection() == other.collection() && a.property == b.property &&
         one.own_parameter.empty() != other.own_parameter.empty();
}

absl::StatusOr<std::vector<PlannedTable>> PlanTables(const DomainCandidates& domain,
                                                     AttributeWriter& writer,
                                                     ExistingTable existing, FinalName final_name,
                                                     Diagnostics& diagnostics) {
  UniqueNames names;
  std::vector<Group> groups;
  absl::flat_hash_map<std::string_view, size_t> by_name;
  for (const Candidate& candidate : domain.candidates) {
    const auto [index, is_new] = by_name.try_emplace(candidate.name, groups.size());
    if (is_new) groups.emplace_back();
    groups[index->second].push_back(&candidate);
    names.Claim(candidate.name);
  }

  std::vector<PlannedTable> plan;
  for (const Group& group : groups) {
    const std::string& wanted = group.front()->name;
    APIMETA_ASSIGN_OR_RETURN(std::vector<PlannedTable> tables, SplitByShape(group, writer));
    const bool forced = std::ranges::any_of(group, &Candidate::forced);
    if (forced && tables.size() > 1) return ForcedCollision(domain.name, tables);
    if (!forced) APIMETA_RETURN_IF_ERROR(Rename(tables, writer, existing, names, diagnostics));
    const auto holder = std::ranges::find(tables, wanted, &PlannedTable::name);
    const Candidate* const namesake = holder == tables.end() ? nullptr : holder->plainest;
    for (PlannedTable& table : tables) {
      const std::string whole = std::exchange(table.name, final_name(FitForFile(table.name)));
      if (whole != wanted) {
        ReportName(table, absl::StrCat(Quoted(wanted), " is a table of another shape"),
                   namesake != nullptr && AreListAndItem(*namesake, *table.plainest), diagnostics);
      } else if (FitForFile(whole) != whole) {
        ReportName(table, "its whole name is too long for a file", false, diagnostics);
      }
      plan.push_back(std::move(table));
    }
  }
  return plan;
}

}  // namespace apimeta::starlake
