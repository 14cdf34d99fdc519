// The command line of `apimeta`. It is all in one file because CLI11 is slow to compile.

#include "clients/cli/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <iostream>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/globals.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "clients/cli/catalog_command.h"
#include "clients/cli/diff_command.h"
#include "clients/cli/extract_command.h"
#include "clients/cli/inventory_command.h"
#include "clients/cli/options.h"
#include "clients/cli/rows_command.h"
#include "clients/cli/starlake_command.h"
#include "clients/cli/tables_command.h"
#include "core/base/text.h"
#include "core/base/uri.h"
#include "core/base/version.h"
#include "server/limit_flags.h"
#include "utf8_validity.h"

namespace apimeta::cli {
namespace {

constexpr char kFooter[] = R"(Examples:
  apimeta catalog openapi.yaml
  apimeta starlake --config my_api
  apimeta tables openapi.yaml --profile trino --format ddl
  apimeta query openapi.yaml --sql "select state, count(*) from issues group by state"
  apimeta diff old.yaml new.yaml --fail-on breaking
  apimeta inventory apis/ --format html > inventory.html
  apimeta catalog --help

Results go to standard output, and all else to standard error.
Exit status: 0 done, 1 failed, 2 wrong usage, 3 --fail-on was met or --check failed.
)";

constexpr char kCatalogFooter[] = R"(Examples:
  apimeta catalog openapi.yaml
  apimeta catalog apis/*.json --schema main --format csv > fields.csv
  apimeta catalog https://example.com/openapi.json -H "Authorization: Bearer $TOKEN"
  cat openapi.yaml | apimeta catalog - --format jsonl --server localhost:50051
)";

constexpr char kStarlakeFooter[] = R"(Examples:
  apimeta starlake --config my_api             (inside a Starlake project)
  apimeta starlake --config my_api --dry-run
  apimeta starlake openapi.yaml --records --output-dir tables
  apimeta starlake --config my_api --check     (in CI)
)";

constexpr char kTablesFooter[] = R"(Examples:
  apimeta tables openapi.yaml --profile trino
  apimeta tables openapi.yaml --profile apilytics --apply-suggestions --format ddl
  apimeta tables --config github.conf --format jsonl
)";

constexpr char kRowsFooter[] = R"(Examples:
  apimeta tables openapi.yaml --profile records      (lists the tables)
  apimeta rows openapi.yaml --table issues --where state=closed --limit 10
  apimeta rows --config github.conf --table issues > issues.jsonl

The API's credential is in $APIMETA_API_TOKEN. An incomplete read exits with 1.
)";

constexpr char kQueryFooter[] = R"(Examples:
  apimeta query openapi.yaml --sql "show tables"
  apimeta query openapi.yaml --sql "describe issues"
  apimeta query openapi.yaml --sql "select state, count(*) from issues group by state"
  apimeta query openapi.yaml --sql "copy issues to 'issues.parquet'"

The SQL is DuckDB's. The API's credential is in $APIMETA_API_TOKEN.
)";

constexpr char kExtractFooter[] = R"(Examples:
  apimeta extract-data --config my_api             (inside a Starlake project)
  apimeta extract-data openapi.yaml --records --table issues --param owner=me --state state.json

It writes <domain>/<table>-<time>.jsonl for the tables that 'apimeta starlake' makes from the same
arguments, and lists the files. The API's credential is in $APIMETA_API_TOKEN. If a table cannot be
read, the others are still read and the exit status is 1.
)";

constexpr char kDiffFooter[] = R"(Examples:
  apimeta diff old.yaml new.yaml
  apimeta diff origin/main:openapi.yaml openapi.yaml --fail-on breaking,pii -f markdown
  apimeta diff origin/main:apis apis --fail-on pii --waivers waivers.yaml
  apimeta diff --empty-baseline new-api.yaml --fail-on pii
)";

constexpr char kInventoryFooter[] = R"(Examples:
  apimeta inventory apis/
  apimeta inventory apis/ --format html > inventory.html
  apimeta inventory --manifest apis.yaml --format pii-csv > register.csv

If an API cannot be read, the others are still listed and the exit status is 1.
)";

constexpr char kSpecHelp[] =
    "An OpenAPI or Swagger document in JSON or YAML: a file, an HTTP(S) URL, or - for standard "
    "input";

constexpr char kConnectionGroup[] = "With --server";

v1::HttpHeader ParseHeader(const std::string& flag, std::string_view text) {
  const size_t colon = text.find(':');
  if (colon == 0 || colon == std::string_view::npos) {
    // The text is not repeated, since it may be a secret.
    throw CLI::ValidationError(flag, "write it as \"Name: value\"");
  }
  v1::HttpHeader header;
  header.set_name(text.substr(0, colon));
  header.set_value(absl::StripAsciiWhitespace(text.substr(colon + 1)));
  return header;
}

void AddConnectionFlags(CLI::App& app, ConnectionOptions& options) {
  app.option_defaults()->group(kConnectionGroup);
  const auto add_file = [&app](const char* name, std::string& path, const char* help) {
    return app.add_option(name, path, help)->type_name("FILE");
  };
  app.add_flag("--tls", options.tls, "Use TLS. Each --tls-... flag implies it");
  add_file("--tls-ca", options.tls_ca,
           "Trust these CA certificates (PEM). Default: the public CAs");
  CLI::Option* cert = add_file("--tls-cert", options.tls_cert,
                               "Present this client certificate (PEM), for mutual TLS");
  CLI::Option* key = add_file("--tls-key", options.tls_key, "Its private key (PEM)");
  cert->needs(key);
  key->needs(cert);
  app.add_option("--tls-server-name", options.tls_server_name,
                 "The name in the server's certificate. Default: the host of --server")
      ->type_name("NAME");
  add_file("--token-file", options.token_file,
           "Send the bearer token in this file. Default: $APIMETA_TOKEN, if set");
  app.add_flag("--allow-plaintext-token", options.allow_plaintext_token,
               "Send the token without TLS even to another machine");
  app.add_option("--retries", options.retries,
                 "The most retries if the server is busy or the call breaks off. Default: 10")
      ->type_name("N")
      ->check(CLI::Range(0, 1000).description(""));
}

void AddCommonFlags(CLI::App& app, CommonOptions& options) {
  app.option_defaults()->group("Documents");
  app.add_option("--root", options.root,
                 "Follow a $ref only to files below this folder. Default: the working directory "
                 "if SPEC is in it, else SPEC's folder")
      ->type_name("DIR")
      ->check(CLI::ExistingDirectory.description(""));
  app.add_option_function<std::vector<std::string>>(
         "-H,--header",
         [&options](const std::vector<std::string>& headers) {
           for (const std::string& header : headers)
             options.headers.push_back(ParseHeader("--header", header));
         },
         "Send this header to the origin of each SPEC that is a URL, and to no other. May be "
         "repeated")
      ->type_name("'NAME: VALUE'")
      ->allow_extra_args(false);
  app.add_flag("--allow-unresolved", options.allow_unresolved,
               "Warn of a referenced document that cannot be read, instead of failing");
  app.add_flag("--strict", options.strict,
               "Refuse Swagger 2.0, OpenAPI 3.2 and a catalog's untagged paths, and guess nothing "
               "from examples");

  app.option_defaults()->group("Running");
  CLI::Option* server =
      app.add_option("--server", options.server,
                     "Have this apimeta-server do the work, under its own limits. Default: do it "
                     "in this process")
          ->type_name("HOST:PORT");
  app.add_option("--deadline-seconds", options.deadline_seconds,
                 "Give up on a SPEC after this long, retries included. Default: no deadline")
      ->type_name("N")
      ->check(CLI::Range(1, std::numeric_limits<int>::max()).description(""));
  CLI::Option* quiet = app.add_flag_callback(
      "-q,--quiet", [&options] { options.verbosity = Verbosity::kQuiet; }, "Report only errors");
  app.add_flag_callback(
         "-v,--verbose", [&options] { options.verbosity = Verbosity::kVerbose; },
         "List every diagnostic")
      ->excludes(quiet);

  AddConnectionFlags(app, options.connection);
  AddLimitFlags(app, options.limits);
  app.add_option(
         "--max-memory-bytes", options.max_memory_bytes,
         "The most memory for a job. Default: 2GiB, or 8 times --max-call-bytes if that is more")
      ->group("Limits")
      ->type_name("N")
      ->check(CLI::Range(int64_t{16} << 20, int64_t{1} << 50).description(""))
      ->transform(CLI::AsSizeValue(/*kb_is_1000=*/true).description(""));
  // Not excludes(), which would fill the help with lists of flags.
  app.callback([&app, server] {
    for (const CLI::Option* option : app.get_options()) {
      // An unset shell variable must not turn off TLS, the server or the rules.
      if (std::ranges::count(option->results(), "")) {
        throw CLI::ValidationError(option->get_name(), "the value is empty");
      }
      // A file's name may be any bytes, but these values go into a request.
      const std::string type = option->get_type_name();
      if ((type == "NAME" || type == "NAMES" || type == "NAME=VALUE" || type == "TEXT") &&
          !std::ranges::all_of(option->results(), [](const std::string& value) {
            return utf8_range::IsStructurallyValid(value);
          })) {
        throw CLI::ValidationError(option->get_name(), "it must be UTF-8");
      }
      if (server->count() > 0 && option->get_group() == "Limits" && option->count() > 0) {
        throw CLI::ValidationError(option->get_name(),
                                   "with --server the limits are those of the server");
      }
      if (server->count() == 0 && option->get_group() == kConnectionGroup && option->count() > 0) {
        throw CLI::RequiresError(option->get_name(), "--server");
      }
    }
  });
}

void AddRulesFlag(CLI::App& app, std::string& file) {
  app.add_option("--rules", file,
                 "A YAML or JSON file of your own rules for personal data and keys")
      ->type_name("FILE");
}

CLI::Option* AddSkipClassificationFlag(CLI::App& app, v1::DiscoveryOptions& options) {
  return app.add_flag_callback(
      "--skip-classification", [&options] { options.set_skip_classification(true); },
      "Do not look for personal data");
}

CLI::App* AddCatalog(CLI::App& parent, CatalogCommand& command) {
  CLI::App* app =
      parent.add_subcommand("catalog", "Show the schemas, datasets, classes and fields of an API");
  app->footer(kCatalogFooter);
  app->add_option("SPEC", command.specs, kSpecHelp)->type_name("")->required();
  app->add_option("-f,--format", command.format, "How to write the catalog. Default: tree")
      ->type_name(absl::StrJoin(CatalogFormatNames(), "|"))
      ->check(CLI::IsMember(CatalogFormatNames()).description(""));
  app->add_option("--schema", *command.options.mutable_schema(),
                  "The schema of paths that have no tag. Default: 'default'")
      ->type_name("NAME");
  app->add_option("--platform", *command.options.mutable_platform(),
                  "The name of the data platform. Default: the document's title")
      ->type_name("NAME");
  app->add_flag_callback(
      "--skip-request-bodies", [&command] { command.options.set_skip_request_bodies(true); },
      "Take fields only from responses");
  app->add_flag_callback(
      "--share-classes", [&command] { command.options.set_share_classes(true); },
      "Make each class once for the platform, not once for each schema");
  app->add_option_function<std::vector<std::string>>(
         "--only-schema",
         [&command](const std::vector<std::string>& names) {
           command.options.mutable_only_schemas()->Add(names.begin(), names.end());
         },
         "Keep only this schema. May be repeated")
      ->type_name("NAME")
      ->allow_extra_args(false);
  v1::DiscoveryOptions& discovery = *command.options.mutable_discovery();
  app->add_flag_callback(
         "--only-pii", [&command] { command.options.set_only_pii(true); },
         "Keep only personal data and what leads to it")
      ->excludes(AddSkipClassificationFlag(*app, discovery));
  app->add_flag_callback(
      "--skip-keys", [&discovery] { discovery.set_skip_keys(true); },
      "Do not look for primary keys and references");
  AddRulesFlag(*app, command.rules_file);
  return app;
}

void AddUnfoldFlags(CLI::App& app, v1::UnfoldOptions& options) {
  app.add_option_function<int>(
         "--unfold-levels", [&options](int n) { options.set_max_levels(n); },
         "Expand nested records to this many levels. Default: 15")
      ->type_name("N")
      ->check(CLI::Range(1, 64).description(""));
  app.add_option_function<int>(
         "--unfold-fields", [&options](int n) { options.set_max_fields(n); },
         "Expand fewer levels if a table would exceed this many fields. Default: 2000")
      ->type_name("N")
      ->check(CLI::Range(1, std::numeric_limits<int>::max()).description(""));
}

// The arguments that decide which tables there are, and what they are called.
void AddStarlakeTables(CLI::App* app, StarlakeCommand& command) {
  app->add_option(
         "SPEC", command.spec,
         absl::StrCat(kSpecHelp, ". Default: the document in the configuration's connection"))
      ->type_name("");
  app->add_option("--config", command.config,
                  "An extraction file, or the name of one in metadata/extract. Default: one domain "
                  "with every GET")
      ->type_name("NAME_OR_FILE");
  app->add_flag_callback(
         "--snakecase", [&command] { command.options.set_no_snakecase(false); },
         "Split attribute names into words, as first_Name. This is the default")
      ->excludes(app->add_flag_callback(
          "--no-snakecase", [&command] { command.options.set_no_snakecase(true); },
          "Do not split attribute names. This is Starlake's default"));
  app->add_flag_callback(
      "--records", [&command] { command.options.set_records(true); },
      "Make tables of the records, not of the pages around them, with their keys");
  AddUnfoldFlags(*app, *command.options.mutable_unfold());
}

CLI::App* AddStarlake(CLI::App& parent, StarlakeCommand& command) {
  CLI::App* app = parent.add_subcommand("starlake", "Write or update Starlake table definitions");
  app->footer(kStarlakeFooter);
  AddStarlakeTables(app, command);
  app->add_option("--output-dir,--outputDir", command.output_dir,
                  "The folder of the domains. Default: the project's metadata/load")
      ->type_name("DIR");
  app->add_flag_callback(
      "--tag-pii", [&command] { command.options.set_tag_pii(true); },
      "Tag the attributes that hold personal data");
  app->add_flag_callback(
      "--add-keys", [&command] { command.options.set_add_keys(true); },
      "Add primaryKey and foreignKey where a file has none");
  app->add_flag_callback(
      "--write-strategy", [&command] { command.options.set_write_strategy(true); },
      "With --records: keep the latest version of each record, where a table has a key");
  app->add_flag_callback(
      "--repair", [&command] { command.options.set_repair(true); },
      "Fix what would not load in existing files, keeping their columns and settings");
  AddRulesFlag(*app, command.rules_file);
  app->add_flag("--dry-run", command.dry_run, "List what would change, and write nothing");
  app->add_flag("--check", command.check, "Like --dry-run, and exit with 3 if a file would change");
  app->parse_complete_callback([&command] {
    if (command.spec.empty() && command.config.empty())
      throw CLI::RequiredError("SPEC or --config");
    if (command.options.write_strategy() && !command.options.records())
      throw CLI::RequiresError("--write-strategy", "--records");
    if (!command.rules_file.empty() && !command.options.tag_pii() && !command.options.add_keys() &&
        !command.options.records())
      throw CLI::RequiresError("--rules", "--records, --tag-pii or --add-keys");
  });
  return app;
}

void AddCorrectionFlags(CLI::App& app, CorrectionFlags& flags) {
  app.add_option(
         "--corrections", flags.file,
         "A YAML file that corrects a table's paging, records or types, or fixes its parameters")
      ->type_name("FILE");
  app.add_option_function<std::vector<std::string>>(
         "--param",
         [&flags](const std::vector<std::string>& pairs) {
           for (const std::string& pair : pairs) {
             const size_t sign = pair.find('=');
             if (sign == 0 || sign == std::string::npos)
               throw CLI::ValidationError("--param", "write it as NAME=VALUE");
             flags.parameters[pair.substr(0, sign)] = pair.substr(sign + 1);
           }
         },
         "A value for a required parameter, such as a path parameter, in every table. May be "
         "repeated")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
}

// `usual` gives the profile without --profile and --config.
void AddTableChoice(CLI::App& app, TableChoice& choice,
                    const std::function<v1::SqlProfile()>& usual, const char* config_help) {
  app.add_option("SPEC", choice.spec,
                 absl::StrCat(kSpecHelp, ". Default: the configuration's 'openapi'"))
      ->type_name("");
  app.add_option_function<std::string>(
         "--profile",
         [&choice](const std::string& name) {
           choice.options.set_profile(name == "trino"       ? v1::SQL_PROFILE_TRINO
                                      : name == "apilytics" ? v1::SQL_PROFILE_APILYTICS
                                                            : v1::SQL_PROFILE_RECORDS);
         },
         absl::StrCat("The tables of apimeta itself, of Trino's OpenAPI connector, or of APIlytics "
                      "for Spark",
                      usual() == v1::SQL_PROFILE_RECORDS ? ". Default: records" : ""))
      ->type_name("records|trino|apilytics")
      ->check(CLI::IsMember({"records", "trino", "apilytics"}).description(""));
  app.add_option("--config", choice.config, config_help)->type_name("FILE");
  AddCorrectionFlags(app, choice.corrections);
  app.add_flag_callback(
      "--exact-columns", [&choice] { choice.options.set_exact_columns(true); },
      "With apilytics: give just the columns that APIlytics has, and flatten no anyOf or oneOf");
  app.add_flag_callback(
      "--apply-suggestions", [&choice] { choice.options.set_apply_suggestions(true); },
      "Use the suggested records, pagination and filters wherever none are configured");
  AddUnfoldFlags(app, *choice.options.mutable_unfold());

  app.parse_complete_callback([&choice, usual] {
    v1::SqlOptions& options = choice.options;
    if (choice.config.empty() && choice.spec.empty()) throw CLI::RequiredError("SPEC or --config");
    if (options.profile() == v1::SQL_PROFILE_UNSPECIFIED)
      options.set_profile(choice.config.empty() ? usual() : v1::SQL_PROFILE_APILYTICS);
    if (options.profile() == v1::SQL_PROFILE_UNSPECIFIED) throw CLI::RequiredError("--profile");
    if (!choice.config.empty() && options.profile() != v1::SQL_PROFILE_APILYTICS) {
      throw CLI::ValidationError("--config",
                                 "it is for apilytics; trino is set up by x-trino in the document, "
                                 "and records by --corrections");
    }
  });
}

CLI::App* AddTables(CLI::App& parent, TablesCommand& command) {
  CLI::App* app = parent.add_subcommand("tables", "Show the SQL tables of an API");
  app->footer(kTablesFooter);
  const auto profile_of_format = [&format = command.format] {
    return format.starts_with("starlake")    ? v1::SQL_PROFILE_RECORDS
           : format.starts_with("apilytics") ? v1::SQL_PROFILE_APILYTICS
           : format.starts_with("trino")     ? v1::SQL_PROFILE_TRINO
                                             : v1::SQL_PROFILE_UNSPECIFIED;
  };
  const std::vector<std::string> formats = {"table",         "jsonl",          "ddl",
                                            "starlake-rest", "apilytics-conf", "trino-overlay",
                                            "trino-document"};
  AddTableChoice(*app, command.choice, profile_of_format,
                 "An APIlytics file. Its credentials are neither read nor sent");
  app->add_option("-f,--format", command.format,
                  "How to write the tables. The last four are files for those engines, and imply "
                  "their profiles. Default: table")
      ->type_name(absl::StrJoin(formats, "|"))
      ->check(CLI::IsMember(formats).description(""));
  app->add_flag_callback(
      "--with-plan", [&command] { command.choice.options.set_with_plan(true); },
      "Add what ReadRows needs to the jsonl. The profile records always has it");
  return app;
}

void AddApiFlags(CLI::App& app, ApiOptions& api) {
  app.option_defaults()->group("Calling the API");
  v1::ApiAccess& access = api.access;
  const auto add_text = [&app](const char* flag, std::string& value, const char* type,
                               const char* help) {
    return app.add_option(flag, value, help)->type_name(type);
  };
  const auto add_each = [&app](const char* flag, const char* type, const char* help,
                               const std::function<void(const std::string&)>& take) {
    const auto take_all = [take](const std::vector<std::string>& values) {
      std::ranges::for_each(values, take);
    };
    return app
        .add_option_function<std::vector<std::string>>(flag, take_all,
                                                       absl::StrCat(help, ". May be repeated"))
        ->type_name(type)
        ->allow_extra_args(false);
  };
  const auto add_number = [&app](const char* flag, double least, double most, const char* help,
                                 const std::function<void(const double&)>& take) {
    app.add_option_function<double>(flag, take, help)
        ->type_name("N")
        ->check(CLI::Range(least, most).description(""));
  };
  add_text("--base-url", *access.mutable_base_url(), "URL",
           "The API's base URL. Default: the document's first server");
  add_text("--api-token-file", api.token_file, "FILE",
           "A file with the API's token or user:password, sent by the document's security scheme. "
           "Default: "
           "$APIMETA_API_TOKEN, if set");
  CLI::Option* client =
      add_text("--api-client-id", *api.oauth_client.mutable_client_id(), "ID",
               "Log in by OAuth 2 client credentials. The token is then the client's secret");
  add_text("--api-token-url", *api.oauth_client.mutable_token_url(), "URL",
           "The OAuth 2 token URL. Default: the document's")
      ->needs(client);
  add_each("--api-scope", "SCOPE", "Ask for this scope, not the document's",
           [&api](const std::string& scope) { api.oauth_client.add_scopes(scope); })
      ->needs(client);
  add_each("--api-header", "'NAME: VALUE'", "Send this header to the API",
           [&access](const std::string& header) {
             *access.mutable_credentials()->add_headers() = ParseHeader("--api-header", header);
           });
  add_text("--api-tls-ca", api.tls_ca, "FILE",
           "Trust these CA certificates (PEM). Default: the public CAs");
  CLI::Option* cert = add_text("--api-tls-cert", api.tls_cert, "FILE",
                               "Present this client certificate (PEM) to the API");
  cert->needs(add_text("--api-tls-key", api.tls_key, "FILE", "Its private key (PEM)")->needs(cert));
  app.add_flag("--require-whole", api.requires_whole,
               "Fail, instead of warning, if rows may be missing");
  add_each("--allow-post", "TABLE", "Let this table be read by POST",
           [&api](const std::string& table) { api.post_tables.push_back(table); });
  add_each("--allow-origin", "URL", "Follow links and redirects to this origin too",
           [&access](const std::string& origin) { access.add_allowed_origins(origin); });
  add_number("--rate-limit", 1e-4, 1e6, "The most requests a second. Default: no limit",
             [&access](double n) { access.set_rate_limit(n); });
  add_number("--parallel", 1, 64, "Read the children of this many parents at a time. Default: 8",
             [&access](double n) { access.set_parallel_requests(static_cast<int>(n)); });
  add_number("--api-timeout-seconds", 1e-3, 86400,
             "The longest wait for one response, or for more data in a stream. Default: 30",
             [&access](double n) { access.set_timeout_seconds(n); });
  add_number("--api-retries", 0, 100,
             "The most retries after a 429, a 5xx or a network fault. Default: 5",
             [&access](double n) { access.set_max_retries(static_cast<int>(n)); });
  app.add_flag("--show-requests", api.shows_requests, "List each request on standard error");
}

void AddStateFlag(CLI::App& app, std::string& state) {
  app.add_option("--state", state,
                 "Read only what is new since the run that saved this file, and save it once the "
                 "rows are written")
      ->type_name("FILE");
}

CLI::App* AddExtract(CLI::App& parent, ExtractCommand& command) {
  CLI::App* app =
      parent.add_subcommand("extract-data", "Write an API's rows as files for Starlake to load");
  app->footer(kExtractFooter);
  AddStarlakeTables(app, command.definitions);
  app->add_option("--output-dir,--outputDir", command.output_dir,
                  "The folder of the domains' data. Default: the project's datasets/incoming")
      ->type_name("DIR");
  app->add_option("--tables-dir", command.definitions.output_dir,
                  "The --output-dir of 'apimeta starlake', for your edits. Default: the project's "
                  "metadata/load")
      ->type_name("DIR");
  app->add_option("--table", command.tables,
                  "Read only this table, or DOMAIN/TABLE. May be repeated")
      ->type_name("NAME")
      ->allow_extra_args(false);
  AddStateFlag(*app, command.state);
  AddCorrectionFlags(*app, command.corrections);
  AddApiFlags(*app, command.api);
  app->parse_complete_callback([&tables = command.definitions] {
    if (tables.spec.empty() && tables.config.empty()) throw CLI::RequiredError("SPEC or --config");
  });
  return app;
}

constexpr char kReadConfigHelp[] = "An APIlytics file, with its tables and credentials";

CLI::App* AddRows(CLI::App& parent, RowsCommand& command) {
  CLI::App* app =
      parent.add_subcommand("rows", "Read the rows of a table from its API, as JSON Lines");
  app->footer(kRowsFooter);
  v1::ReadRowsRequest& request = command.request;
  app->add_option("--table", command.table, "The table to read")->type_name("NAME")->required();
  app->add_option_function<std::vector<std::string>>(
         "--where",
         [&request](const std::vector<std::string>& texts) {
           for (const std::string& text : texts) {
             std::optional<v1::Predicate> predicate = ParsePredicate(text);
             if (!predicate)
               throw CLI::ValidationError("--where", "write it as 'id>=5' or 'id in 2,5'");
             *request.add_predicates() = *std::move(predicate);
           }
         },
         "Keep the rows that meet this condition: with =, !=, <, <=, >, >=, or as 'COLUMN in A,B'. "
         "May be "
         "repeated")
      ->type_name("'COLUMN>=VALUE'")
      ->allow_extra_args(false);
  app->add_option_function<int64_t>(
         "--limit", [&request](int64_t n) { request.set_limit(n); }, "Stop after this many rows")
      ->type_name("N")
      ->check(CLI::Range(int64_t{0}, std::numeric_limits<int64_t>::max()).description(""));
  CLI::Option* columns = app->add_option_function<std::vector<std::string>>(
      "--columns",
      [&request](const std::vector<std::string>& names) {
        request.mutable_columns()->Add(names.begin(), names.end());
      },
      "Give only these columns. Separate them with commas");
  columns->type_name("NAMES")->delimiter(',')->allow_extra_args(false);
  app->add_flag_callback(
         "--raw", [&request] { request.set_form(v1::ROW_FORM_RAW); },
         "Give the records as the API sent them")
      ->excludes(columns);
  AddStateFlag(*app, command.state);
  AddTableChoice(*app, command.choice, [] { return v1::SQL_PROFILE_RECORDS; }, kReadConfigHelp);
  AddApiFlags(*app, command.api);
  return app;
}

CLI::App* AddQuery(CLI::App& parent, QueryCommand& command) {
  CLI::App* app = parent.add_subcommand("query", "Answer SQL from an API");
  app->footer(kQueryFooter);
  app->add_option("--sql", command.sql, "One statement, or several with semicolons between them")
      ->type_name("TEXT")
      ->required();
  app->add_option("-f,--format", command.format, "How to write the result. Default: table")
      ->type_name("table|csv|jsonl")
      ->check(CLI::IsMember({"table", "csv", "jsonl"}).description(""));
  AddTableChoice(*app, command.choice, [] { return v1::SQL_PROFILE_RECORDS; }, kReadConfigHelp);
  AddApiFlags(*app, command.api);
  return app;
}

CLI::App* AddDiff(CLI::App& parent, DiffCommand& command) {
  CLI::App* app =
      parent.add_subcommand("diff", "Show what a new version of an API does to its data");
  app->footer(kDiffFooter);
  app->add_option("OLD", command.old_spec,
                  absl::StrCat(kSpecHelp, "; a folder of them; or REVISION:PATH in git"))
      ->type_name("");
  app->add_option("NEW", command.new_spec, "The later version, in any form that OLD may have")
      ->type_name("");
  app->add_flag("--empty-baseline", command.empty_baseline,
                "If OLD is left out or does not exist, compare with an API that has nothing");
  app->add_option(
         "--waivers", command.waivers_file,
         "A YAML file of accepted changes, each with a reason. --format waivers starts one")
      ->type_name("FILE");
  app->add_option("-f,--format", command.format, "How to write the changes. Default: text")
      ->type_name("text|markdown|jsonl|waivers")
      ->check(CLI::IsMember({"text", "markdown", "jsonl", "waivers"}).description(""));
  app->add_option("--fail-on", command.fail_on,
                  "Exit with 3 if there is such a change. Separate several with commas")
      ->type_name("breaking|pii|any")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"breaking", "pii", "any"}).description(""));
  AddSkipClassificationFlag(*app, *command.options.mutable_discovery());
  AddRulesFlag(*app, command.rules_file);
  app->parse_complete_callback([&command] {
    if (command.new_spec.empty() && command.empty_baseline)
      std::swap(command.old_spec, command.new_spec);
    if (command.new_spec.empty())
      throw CLI::RequiredError(command.old_spec.empty() ? "OLD" : "NEW");
    if (command.old_spec == "-" && command.new_spec == "-")
      throw CLI::ValidationError("NEW", "only one version can be standard input");
  });
  return app;
}

CLI::App* AddInventory(CLI::App& parent, InventoryCommand& command) {
  CLI::App* app = parent.add_subcommand(
      "inventory", "Show the personal data and the shared entities of many APIs");
  app->footer(kInventoryFooter);
  app->add_option("SPEC", command.specs, absl::StrCat(kSpecHelp, "; or a folder of them"))
      ->type_name("");
  app->add_option("--manifest", command.manifest_file,
                  "A YAML file that lists APIs, with their names and owners")
      ->type_name("FILE");
  app->add_option("-f,--format", command.format, "How to write the inventory. Default: summary")
      ->type_name(absl::StrJoin(InventoryFormatNames(), "|"))
      ->check(CLI::IsMember(InventoryFormatNames()).description(""));
  app->add_option("--title", *command.options.mutable_title(),
                  "The heading of the page. Default: API inventory")
      ->type_name("TEXT");
  app->add_option("--environment", *command.options.mutable_environment(),
                  "The last part of DataHub's URNs. Default: PROD")
      ->type_name("NAME");
  AddUnfoldFlags(*app, *command.options.mutable_unfold());
  app->get_option("--unfold-fields")
      ->description(
          "The most fields of a schema in an export, and the most places listed for one payload in "
          "the register. "
          "Default: 500");
  AddRulesFlag(*app, command.rules_file);
  app->parse_complete_callback([&command] {
    if (command.specs.empty() && command.manifest_file.empty())
      throw CLI::RequiredError("SPEC or --manifest");
  });
  return app;
}

ExitStatus Run(int argc, char** argv, QueryRunner run_query) {
  CLI::App app("Turns OpenAPI documents into metadata, and APIs into rows.", "apimeta");
  app.footer(kFooter);
  app.set_version_flag("--version", absl::StrCat("apimeta ", kVersion), "Print the version");
  app.require_subcommand(0, 1);
  app.get_formatter()->enable_footer_formatting(false);
  app.failure_message([](const CLI::App* failed, const CLI::Error& error) {
    const auto chosen = failed->get_subcommands();
    return absl::StrCat(
        "apimeta: ", Printable(WithoutPasswords(absl::StripPrefix(error.what(), "apimeta: "))),
        chosen.empty() ? "\nStart with a command, as in 'apimeta catalog SPEC'. See 'apimeta"
                       : "\nSee 'apimeta " + chosen.front()->get_name(),
        " --help'.\n");
  });

  CommonOptions common;
  CatalogCommand catalog;
  CLI::App* const catalog_app = AddCatalog(app, catalog);
  StarlakeCommand starlake;
  CLI::App* const starlake_app = AddStarlake(app, starlake);
  TablesCommand tables;
  CLI::App* const tables_app = AddTables(app, tables);
  RowsCommand rows;
  CLI::App* const rows_app = AddRows(app, rows);
  QueryCommand query;
  CLI::App* const query_app = AddQuery(app, query);
  ExtractCommand extract;
  CLI::App* const extract_app = AddExtract(app, extract);
  DiffCommand diff;
  CLI::App* const diff_app = AddDiff(app, diff);
  InventoryCommand inventory;
  CLI::App* const inventory_app = AddInventory(app, inventory);
  for (CLI::App* command : {catalog_app, starlake_app, tables_app, rows_app, query_app, extract_app,
                            diff_app, inventory_app})
    AddCommonFlags(*command, common);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kWrongUsage;
  }
  if (catalog_app->parsed()) return RunCatalog(catalog, common);
  if (starlake_app->parsed()) return RunStarlake(starlake, common);
  if (tables_app->parsed()) return RunTables(tables, common);
  if (rows_app->parsed()) return RunRows(rows, common);
  if (query_app->parsed()) return run_query(query, common);
  if (extract_app->parsed()) return RunExtract(extract, common);
  if (diff_app->parsed()) return RunDiff(diff, common);
  if (inventory_app->parsed()) return RunInventory(inventory, common);
  std::cerr << app.help();
  return kWrongUsage;
}

}  // namespace

ExitStatus Main(int argc, char** argv, QueryRunner run_query) {
  // A closed pipe or socket is then an error of the write that meets it.
  std::signal(SIGPIPE, SIG_IGN);
  // Otherwise standard input is read a byte at a time, and its errors look like its end.
  std::ios::sync_with_stdio(false);
  // gRPC would log each failed TLS handshake, which the error of the call reports already.
  absl::SetMinLogLevel(absl::LogSeverityAtLeast::kWarning);
  return Run(argc, argv, run_query);
}

}  // namespace apimeta::cli
