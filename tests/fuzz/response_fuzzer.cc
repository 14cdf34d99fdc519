// Reads tables from an API that sends the input. A line "#next" starts its next response, and a
// response may start with a line "STATUS LINK", such as `200 </as?page=2>; rel="next"`.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "core/base/error.h"
#include "core/base/error_reason.h"
#include "core/base/uri.h"
#include "core/rows/reader.h"
#include "simdjson.h"
#include "tests/fuzz/checks.h"

namespace apimeta::fuzz {
namespace {

constexpr std::string_view kOrigin = "http://api.invalid";
// Paging by number, by cursor and by link; a child; and a stream.
constexpr std::string_view kDocument = R"(
openapi: 3.1.0
paths:
  /as: {get: {parameters: [{name: page, in: query, schema: {type: integer}}], responses: {200: {content: {application/json: {schema: {$ref: '#/list'}}}}}}}
  /as/{a_id}/bs: {get: {responses: {200: {headers: {Link: {}}, content: {application/json: {schema: {$ref: '#/list'}}}}}}}
  /cs: {get: {parameters: [{name: cursor, in: query, schema: {type: string}}], responses: {200: {content: {application/json: {schema: {properties: {next_cursor: {type: string}, total: {type: integer}, data: {$ref: '#/list'}}}}}}}}}
  /ds: {get: {responses: {200: {content: {application/jsonl: {schema: {$ref: '#/list'}}}}}}}
list:
  type: array
  items:
    properties:
      id: {type: integer}
      price: {type: number}
      open: {type: boolean}
      updated_at: {type: string, format: date-time}
      day: {type: string, format: date}
      tags: {type: array, items: {type: string}}
      owner: {properties: {login: {type: string}}}
      any: {}
)";

std::vector<v1::ReadRowsRequest> MakeRequests() {
  v1::JobRequest job;
  job.mutable_sql_tables()->mutable_source()->set_text(kDocument);
  job.mutable_sql_tables()->mutable_options()->set_profile(v1::SQL_PROFILE_RECORDS);
  const v1::JobBatch tables = RunChecked(job).value();
  std::vector<v1::ReadRowsRequest> requests;
  for (const v1::SqlTable& table : tables.sql_tables().tables()) {
    *requests.emplace_back().mutable_table() = table;
    requests.back().mutable_access()->set_base_url(kOrigin);
  }
  Require(requests.size() == 4, "each path is a table");
  return requests;
}

rows::HttpResponse ResponseOf(std::string_view text) {
  rows::HttpResponse response = {.status = 200};
  const auto [head, body] =
      std::pair<std::string_view, std::string_view>(absl::StrSplit(text, absl::MaxSplits('\n', 1)));
  if (int status = 0;
      head.size() > 3 && head[3] == ' ' && absl::SimpleAtoi(head.substr(0, 3), &status)) {
    response.status = status;
    response.link = response.location = head.substr(4);
    text = body;
  }
  response.body = text;
  return response;
}

void CheckBatch(const std::string& bytes) {
  v1::ReadRowsResponse batch;
  Require(batch.ParseFromString(bytes), "a batch is valid, and its texts are UTF-8");
  simdjson::ondemand::parser parser;
  for (const std::string_view row : absl::StrSplit(batch.rows(), '\n', absl::SkipEmpty())) {
    const simdjson::padded_string padded(row);
    auto parsed = parser.iterate(padded);
    Require(!parsed.get_object().error(), "a row is an object on one line", row);
  }
}

absl::Status Read(const v1::ReadRowsRequest& request, const std::vector<std::string_view>& texts) {
  APIMETA_ASSIGN_OR_RETURN(const std::unique_ptr<rows::Reader> reader,
                           rows::Reader::Create(request));
  size_t answered = 0;
  for (std::string bytes;;) {
    APIMETA_ASSIGN_OR_RETURN(const rows::Reader::Outcome outcome, reader->NextBatch(bytes));
    if (outcome == rows::Reader::Outcome::kDone) return absl::OkStatus();
    if (outcome == rows::Reader::Outcome::kBatch) CheckBatch(bytes);
    APIMETA_ASSIGN_OR_RETURN(const rows::Orders orders, reader->TakeOrders({}));
    Require(outcome == rows::Reader::Outcome::kBatch || !orders.requests.empty(),
            "a read never stalls");
    for (const rows::HttpRequest& wanted : orders.requests) {
      Require(HttpOriginOf(wanted.url) == HttpOriginOf(kOrigin), "no request leaves the origin",
              wanted.url);
      const std::string_view text = answered < texts.size() ? texts[answered] : "500 \n";
      ++answered;
      APIMETA_RETURN_IF_ERROR(reader->Supply(wanted.id, ResponseOf(text), {}));
    }
  }
}

void Fuzz(std::string_view input) {
  static const std::vector<v1::ReadRowsRequest> requests = MakeRequests();
  const std::vector<std::string_view> texts = absl::StrSplit(input, "\n#next\n");
  for (const v1::ReadRowsRequest& request : requests) {
    const absl::Status read = Read(request, texts);
    Require(read.ok() || ReasonOf(read) != v1::ERROR_REASON_UNSPECIFIED, "an error has a reason",
            read.message());
  }
}

}  // namespace
}  // namespace apimeta::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  apimeta::fuzz::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
