#include "core/starlake/config/config_reader.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/base/config_checker.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/work.h"
#include "core/base/yaml_directives.h"
#include "core/starlake/common/names.h"
#include "core/starlake/config/patterns.h"
#include "yaml-cpp/yaml.h"

namespace apimeta::starlake {
namespace {

constexpr size_t kMaxConfigBytes = size_t{1} << 20;
// Aliases can repeat a short text without end.
constexpr size_t kMaxExpandedBytes = 4 * kMaxConfigBytes;
constexpr size_t kValueOverhead = 64;

using Strings = google::protobuf::RepeatedPtrField<std::string>;

// A value, and the key that it stands under.
struct Entry {
  ConfigChecker::Subject subject() const { return {key, line + 1}; }

  YAML::Node node;
  std::string key;
  int line = 0;
};

using Visit = absl::FunctionRef<void(const Entry&)>;

struct Key {
  std::string_view name;
  Visit read;
};

// yaml-cpp does not name the character that it stops at, and these are hard to see.
std::string_view LikelyRemedy(std::string_view text) {
  if (absl::StrContains(text, "\n\t")) return "Indent with spaces, not tabs";
  if (absl::StrContains(text, "\u00A0")) return "Replace the no-break spaces by spaces";
  if (text.starts_with("```")) return "Remove the Markdown fence";
  if (absl::StrContains(text, '\r') && !absl::StrContains(text, '\n'))
    return "End lines with LF or CRLF";
  return "Check the indentation, and put a pattern with \\, *, [ or { in single quotes";
}

// yaml-cpp cannot be stopped, so the most that it may take is charged first.
YAML::Node LoadCharged(const std::string& text) {
  constexpr int64_t kNodeBytes = 800;
  HeldBytes nodes;
  nodes.Add(kNodeBytes *
            std::ranges::count_if(text, [](char c) { return absl::StrContains(",:-?[{", c); }));
  return YAML::Load(text);
}

// Stops at the first fault: after it, no method does anything.
class ConfigReader {
 public:
  ConfigReader(std::string_view name, const VariableLookup& variables)
      : checker_(name), variables_(variables) {}

  absl::StatusOr<v1::StarlakeConfig> Read(const YAML::Node& root) {
    const Entry file = {root, "the file", 0};
    ReadKeys(file, {{"version", [&](const Entry& e) { Choice(e, {"1"}); }},
                    {"extract", [&](const Entry& e) { ReadExtract(e); }}});
    if (!has_open_api_) Fail(file, "has no 'openAPI' block under 'extract'. Add one");
    APIMETA_RETURN_IF_ERROR(checker_.status());
    return std::move(config_);
  }

 private:
  void Fail(const Entry& entry, std::string_view problem) {
    checker_.Fail(entry.subject(), problem);
  }

  void Count(const Entry& entry) {
    CountSteps();
    expanded_bytes_ += kValueOverhead + entry.node.Scalar().size();
    if (expanded_bytes_ > kMaxExpandedBytes) Fail(entry, "makes the file too large. Shorten it");
  }

  std::string Text(const Entry& entry) {
    Count(entry);
    if (!entry.node.IsScalar()) Fail(entry, "should be one value, not a list, a block or nothing");
    absl::StatusOr<std::string> text = UnmaskVariables(entry.node.Scalar());
    if (variables_) text = FillVariables(*text, variables_);
    if (!text.ok()) Fail(entry, absl::StrCat("cannot be filled in: ", text.status().message()));
    checker_.CheckEncoding(entry.subject(), text.value_or(""));
    return checker_.status().ok() ? *text : "";
  }

  // The position of the value among `choices`, from 1.
  int Choice(const Entry& entry, std::initializer_list<std::string_view> choices) {
    return checker_.FindChoice(entry.subject(), absl::AsciiStrToUpper(Text(entry)), choices);
  }

  // A single value counts as a list of one.
  void ForEachItem(const Entry& list, Visit visit) {
    if (!list.node.IsSequence()) return visit(list);
    for (const YAML::Node& item : list.node) {
      Count(list);
      if (checker_.status().ok())
        visit({item, list.key, item.IsNull() ? list.line : item.Mark().line});
    }
  }

  void ForEachKey(const Entry& block,
                  absl::FunctionRef<void(const std::string&, const Entry&)> visit) {
    if (block.node.IsNull()) return;
    if (!block.node.IsMap())
      return Fail(block, "should hold keys with values, such as 'key: value'");
    absl::flat_hash_set<std::string> seen;
    for (const auto& member : block.node) {
      const int line = member.first.Mark().line;
      const std::string key = Text({member.first, "a key", line});
      const Entry entry = {member.second, Quoted(key), line};
      if (!seen.insert(key).second) Fail(entry, "stands twice. Remove one");
      if (!checker_.status().ok()) return;
      visit(key, entry);
    }
  }

  void ReadKeys(const Entry& block, std::initializer_list<Key> keys) {
    std::vector<std::string_view> names;
    for (const Key& key : keys) names.push_back(key.name);
    ForEachKey(block, [&](const std::string& name, const Entry& entry) {
      const int position = checker_.FindKey(entry.subject(), name, block.key, names);
      // Those two say something even with nothing under them.
      if (position > 0 && (!entry.node.IsNull() || name == "openAPI" || name == "explode"))
        keys.begin()[position - 1].read(entry);
    });
  }

  std::string Pattern(const Entry& entry) {
    std::string text = Text(entry);
    if (const absl::Status fault = CompilePattern(text).status(); !fault.ok()) {
      Fail(entry, absl::StrCat("has a wrong pattern: ", fault.message()));
    }
    return text;
  }

  void ReadPatterns(const Entry& list, Strings& patterns) {
    ForEachItem(list, [&](const Entry& item) { patterns.Add(Pattern(item)); });
  }

  // For a list whose absence means "all", and whose emptiness would mean "none".
  Entry NotEmpty(const Entry& list) {
    if (list.node.IsSequence() && list.node.size() == 0) {
      Fail(list, "is empty, and so would choose nothing. Fill it, or leave it out");
    }
    return list;
  }

  void ReadExtract(const Entry& block) {
    const auto for_other_extractors = [](const Entry&) {};
    ReadKeys(block,
             {{"connectionRef", [&](const Entry& e) { config_.set_connection_ref(Text(e)); }},
              {"sanitizeAttributeName",
               [&](const Entry& e) {
                 config_.set_sanitize_attribute_name(
                     static_cast<v1::SanitizeAttributeName>(Choice(e, {"ON_EXTRACT", "ON_LOAD"})));
               }},
              {"openAPI", [&](const Entry& e) { ReadOpenApi(e); }},
              {"restAPI", for_other_extractors},
              {"jdbcSchemas", for_other_extractors},
              {"auditConnectionRef", for_other_extractors},
              {"output", for_other_extractors},
              {"default", for_other_extractors}});
  }

  void ReadOpenApi(const Entry& block) {
    has_open_api_ = true;
    const auto read_format = [&](const std::string& format, const Entry& type) {
      (*config_.mutable_format_type_mapping())[format] = Text(type);
    };
    const auto read_domain = [&](const Entry& e) { ReadDomain(e, *config_.add_domains()); };
    ReadKeys(block, {{"basePath", [&](const Entry& e) { config_.set_base_path(Text(e)); }},
                     {"formatTypeMapping", [&](const Entry& e) { ForEachKey(e, read_format); }},
                     {"domains", [&](const Entry& e) { ForEachItem(NotEmpty(e), read_domain); }}});
  }

  void ReadDomain(const Entry& block, v1::StarlakeDomainConfig& domain) {
    const auto read_name = [&](const Entry& e) {
      domain.set_name(Text(e));
      if (IsFolderName(domain.name())) return;
      Fail(e, absl::StrCat("names a folder, which cannot be ", Quoted(domain.name()),
                           ". Use letters, digits and '_'"));
    };
    const auto read_schemas = [&](const Entry& schemas) {
      ReadKeys(
          schemas,
          {{"include",
            [&](const Entry& e) { ReadPatterns(NotEmpty(e), *domain.mutable_include_schemas()); }},
           {"exclude",
            [&](const Entry& e) { ReadPatterns(e, *domain.mutable_exclude_schemas()); }}});
    };
    const auto read_route = [&](const Entry& e) { ReadRoute(e, *domain.add_routes()); };
    ReadKeys(block, {{"name", read_name},
                     {"basePath", [&](const Entry& e) { domain.set_base_path(Text(e)); }},
                     {"schemas", read_schemas},
                     {"routes", [&](const Entry& e) { ForEachItem(NotEmpty(e), read_route); }}});
    if (domain.name().empty()) Fail(block, "has an entry with no 'name'. Give it one");
  }

  void ReadRoute(const Entry& block, v1::StarlakeRoute& route) {
    const auto read_operation = [&](const Entry& e) {
      route.add_operations(Choice(e, {"GET", "POST"}) == 1 ? "GET" : "POST");
    };
    ReadKeys(block,
             {{"paths", [&](const Entry& e) { ReadPatterns(NotEmpty(e), *route.mutable_paths()); }},
              {"exclude", [&](const Entry& e) { ReadPatterns(e, *route.mutable_exclude()); }},
              {"operations", [&](const Entry& e) { ForEachItem(NotEmpty(e), read_operation); }},
              {"as", [&](const Entry& e) { route.set_table_name(Text(e)); }},
              {"excludeFields",
               [&](const Entry& e) { ReadPatterns(e, *route.mutable_exclude_fields()); }},
              {"explode", [&](const Entry& e) { ReadExplode(e, *route.mutable_explode()); }}});
  }

  void ReadExplode(const Entry& block, v1::StarlakeExplode& explode) {
    const auto read_on = [&](const Entry& e) {
      explode.set_on(static_cast<v1::ExplodeOn>(Choice(e, {"ALL", "ARRAY", "OBJECT"})));
    };
    const auto read_rename = [&](const std::string& table, const Entry& property) {
      v1::StarlakeRename& rename = *explode.add_rename();
      rename.set_table_name(table);
      rename.set_property(Pattern(property));
    };
    ReadKeys(block,
             {{"on", read_on},
              {"exclude", [&](const Entry& e) { ReadPatterns(e, *explode.mutable_exclude()); }},
              {"rename", [&](const Entry& e) { ForEachKey(e, read_rename); }}});
  }

  ConfigChecker checker_;
  const VariableLookup& variables_;
  v1::StarlakeConfig config_;
  size_t expanded_bytes_ = 0;
  bool has_open_api_ = false;
};

}  // namespace

absl::StatusOr<v1::StarlakeConfig> ReadConfig(std::string_view text, std::string_view name,
                                              const VariableLookup& variables) {
  if (text.size() > kMaxConfigBytes) {
    return Error(v1::ERROR_REASON_INVALID_CONFIGURATION,
                 absl::StrCat(Printable(name), " exceeds ", kMaxConfigBytes,
                              " bytes. Give an extraction file, or split it."));
  }
  // yaml-cpp also reads UTF-16 and UTF-32, in which zeros stand between these letters.
  if (FindExcessTagDirective(absl::StrReplaceAll(text, {{std::string_view("\0", 1), ""}}))) {
    return Error(v1::ERROR_REASON_INVALID_CONFIGURATION,
                 absl::StrCat(Printable(name), ": ", kTooManyTagDirectives, ". Remove them."));
  }
  try {
    return ConfigReader(name, variables).Read(LoadCharged(MaskVariables(text)));
  } catch (const YAML::Exception& error) {
    return Error(v1::ERROR_REASON_INVALID_CONFIGURATION,
                 Printable(absl::StrCat(name, ", line ", error.mark.line + 1, ", column ",
                                        error.mark.column + 1, ": not valid YAML (", error.msg,
                                        "). ", LikelyRemedy(text), ".")));
  }
}

}  // namespace apimeta::starlake
