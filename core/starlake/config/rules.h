#ifndef APIMETA_CORE_STARLAKE_CONFIG_RULES_H_
#define APIMETA_CORE_STARLAKE_CONFIG_RULES_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "apimeta/v1/starlake_config.pb.h"
#include "core/model/api.h"
#include "core/starlake/config/patterns.h"

namespace apimeta::starlake {

// The leading segments that table names leave out.
class BasePath {
 public:
  explicit BasePath(std::string_view text);

  // `path` without the base path, or all of `path` if it starts otherwise.
  std::string_view Strip(std::string_view path);
  void ReportUnused(Diagnostics& diagnostics) const;

 private:
  std::string text_;
  // Starlake reads the text as a regular expression. Null if it is not a valid one.
  std::shared_ptr<const re2::RE2> pattern_;
  bool matched_ = false;
};

struct Route {
  // The methods that this route selects for `path`. Empty if the route does not match the path.
  MethodSet MethodsOf(std::string_view path);

  const v1::StarlakeRoute* config = nullptr;
  MethodSet methods;
  Patterns paths;
  Patterns exclude;
  Patterns exclude_fields;
  Patterns explode_exclude;
  Patterns renames;
};

struct DomainRules {
  // Whether records of this component give tables. `component` is empty for an inline one.
  bool TakesSchema(std::string_view component);

  // Empty for the default domain.
  std::string_view name;
  // Domains that set no base path share the configuration's.
  std::shared_ptr<BasePath> base_path;
  Patterns include_schemas;
  Patterns exclude_schemas;
  std::vector<Route> routes;
};

// Checks a configuration, which must outlive the result, and fills in its defaults.
absl::StatusOr<std::vector<DomainRules>> CompileRules(const v1::StarlakeConfig& config);

// Warns of the patterns and base paths that have matched nothing.
void ReportUnused(const DomainRules& domain, Diagnostics& diagnostics);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_CONFIG_RULES_H_
