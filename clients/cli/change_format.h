#ifndef APIMETA_CLIENTS_CLI_CHANGE_FORMAT_H_
#define APIMETA_CLIENTS_CLI_CHANGE_FORMAT_H_

#include <string>
#include <utility>

#include "absl/status/status.h"
#include "apimeta/v1/diff.pb.h"
#include "clients/cli/output.h"

namespace apimeta::cli {

// Writes a comparison as "text", "markdown" or "jsonl".
class ChangeFormat {
 public:
  ChangeFormat(std::string format, Output& output) : format_(std::move(format)), output_(output) {}

  absl::Status Add(const v1::DiffCatalogsResponse& batch);

 private:
  void StartSection(v1::Impact impact);
  void Write(const v1::Change& change);
  // A name or a value from a document, as it may stand in this format.
  std::string Literal(std::string_view text) const;
  std::string Sentence(const v1::Change& change) const;
  bool is_markdown() const { return format_ == "markdown"; }

  std::string format_;
  Output& output_;
  v1::Impact section_ = v1::IMPACT_UNSPECIFIED;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_CHANGE_FORMAT_H_
