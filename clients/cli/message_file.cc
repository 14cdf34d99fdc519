#include "clients/cli/message_file.h"

#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/document/parse.h"
#include "google/protobuf/json/json.h"
#include "io/text_file.h"

namespace apimeta::cli {

absl::Status ReadMessageFile(const std::string& path, std::string_view expected,
                             google::protobuf::Message& message) {
  APIMETA_ASSIGN_OR_RETURN(std::string text, ReadFile(path));
  Budget budget;
  APIMETA_ASSIGN_OR_RETURN(const std::unique_ptr<Document> document,
                           ParseDocument("", path, std::move(text), budget));
  const Value* version = document->root().Find("version");
  if (message.GetDescriptor()->FindFieldByName("version") != nullptr &&
      (version == nullptr || version->text() != "1")) {
    return absl::InvalidArgumentError(
        absl::StrCat(path, " should have 'version: 1'",
                     version ? ", the only one that this apimeta reads." : "."));
  }
  absl::Status parsed =
      google::protobuf::json::JsonStringToMessage(ToText(document->root()), &message);
  if (parsed.ok()) return parsed;
  return absl::InvalidArgumentError(
      absl::StrCat(path, " should have ", expected, ": ", parsed.message()));
}

}  // namespace apimeta::cli
