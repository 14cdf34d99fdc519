#ifndef APIMETA_CLIENTS_CLI_API_TABLES_H_
#define APIMETA_CLIENTS_CLI_API_TABLES_H_

#include <map>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "apimeta/v1/rows.pb.h"
#include "clients/cli/api_options.h"
#include "clients/cli/options.h"
#include "clients/cli/report.h"
#include "clients/cli/runner.h"
#include "clients/cli/table_choice.h"

namespace apimeta::cli {

// The tables of an API with their plans, and the means to read them.
class ApiTables {
 public:
  // `api` must outlive this.
  ApiTables(const ApiOptions& api, const CommonOptions& common);

  absl::Status Load(const TableChoice& choice);
  // Replaces Load() for a caller that gets its tables elsewhere: it only reads the settings for
  // calling the API. `config` is an APIlytics file, or empty.
  absl::Status Open(const std::string& spec, const std::string& config);

  const std::vector<v1::SqlTable>& tables() const { return tables_; }
  // The request that reads all rows of `table`.
  v1::ReadRowsRequest RequestFor(const v1::SqlTable& table) const;

  // The folder of each table whose configuration asks for checkpoints.
  const std::map<std::string, std::string>& checkpoints() const { return access_.checkpoints; }

  const ApiOptions& api() const { return api_; }
  const CommonOptions& common() const { return common_; }
  // Shows a diagnostic of the document if it may affect a read, or if the command is verbose.
  void Tell(const v1::Diagnostic& diagnostic) const;

  const Runner& runner() const { return runner_; }
  const Report& report() const { return report_; }
  Verbosity verbosity() const { return common_.verbosity; }

 private:
  void Take(const v1::ExtractSqlTablesResponse& batch);

  const ApiOptions& api_;
  const CommonOptions common_;
  Runner runner_;
  Report report_;
  sql::ApilyticsAccess access_;
  std::vector<v1::SqlTable> tables_;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_API_TABLES_H_
