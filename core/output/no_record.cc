#include "core/output/no_record.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace apimeta {
namespace {

std::string_view DescribeBody(const Type& type) {
  if (type.kinds & kArray) return "an array whose elements have no declared fields";
  if (type.kinds & kObject) return "an object with no declared fields";
  return type.kinds & kScalars ? "a primitive value" : "of unknown type";
}

}  // namespace

v1::DiagnosticCode ReportNoRecord(const Path& path, std::span<const Operation> operations,
                                  std::string_view product, Diagnostics& diagnostics) {
  const auto report = [&](v1::DiagnosticCode code, std::string_view why) {
    diagnostics.Inform(code, path.place,
                       absl::StrCat(Quoted(path.name), " gives no ", product, ": ", why, "."),
                       path.name);
    return code;
  };
  const Body* unread = nullptr;
  bool incomplete = path.incomplete;
  for (const Operation& operation : operations) {
    incomplete |= operation.incomplete;
    for (const Response& response : operation.responses) {
      if (response.body.type != nullptr) {
        return report(v1::DIAGNOSTIC_CODE_NO_RECORD,
                      absl::StrCat("the response of ", operation.method_name, " is ",
                                   DescribeBody(*response.body.type)));
      }
      if (unread == nullptr && !response.body.media_type.empty()) unread = &response.body;
    }
  }
  if (unread != nullptr) {
    return report(v1::DIAGNOSTIC_CODE_NOT_JSON,
                  absl::StrCat("its response is ", Quoted(unread->media_type), ", not JSON"));
  }
  const v1::DiagnosticCode code =
      operations.empty() ? v1::DIAGNOSTIC_CODE_NO_OPERATION : v1::DIAGNOSTIC_CODE_NO_RESPONSE_BODY;
  if (incomplete) return report(code, "part of it could not be read, as a warning says");
  return report(code, operations.empty() ? "it has no operation"
                                         : "no success response has a body with a schema");
}

}  // namespace apimeta
