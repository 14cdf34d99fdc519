#include "core/rows/pager.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/error_reason.h"
#include "core/base/text.h"
#include "core/rows/json_data.h"
#include "core/rows/next_page.h"
#include "core/rows/request_builder.h"

namespace apimeta::rows {
namespace {

constexpr size_t kMostPagesAhead = 4;
constexpr size_t kMostBytesAhead = size_t{1} << 20;
constexpr size_t kLongestApiError = 400;

// How APIs answer for a page that does not exist.
bool RefusesPage(int status) {
  return status == 400 || status == 404 || status == 416 || status == 422;
}

}  // namespace

Pager::Pager(ScanContext& context, std::span<const std::string> values, const PagePosition* start)
    : context_(context), values_(values), is_resumed_(start != nullptr) {
  const v1::SqlEndpoint& endpoint = *context.plan.endpoint;
  if (IsStream(endpoint)) {
    framer_.emplace(endpoint.response_format(), endpoint.plan().records_are_events());
  } else if (is_resumed_) {
    wanted_ = *start;
    seen_.insert(start->previous());
  } else {
    StartOver();
  }
}

void Pager::StartOver() {
  const v1::PaginationStyle style = StyleOf(context_.plan);
  wanted_.Clear();
  wanted_.set_size(context_.page_size);
  wanted_.set_number(style == v1::PAGINATION_STYLE_PAGE ? context_.first_page.value_or(0)
                     : style == v1::PAGINATION_STYLE_OFFSET
                         ? context_.plan.endpoint->pagination().first_offset()
                         : 0);
  wanted_.set_number(wanted_.number() + context_.offsets.start());
  wanted_.set_records(context_.offsets.start());
  is_probing_ = style == v1::PAGINATION_STYLE_PAGE && !context_.first_page;
}

void Pager::Poll(bool reads_ahead) {
  while (!end_) {
    size_t bytes = 0;
    for (const Fetched& fetched : pages_) bytes += fetched.page.bytes;
    const bool has_room = pages_.empty() || (reads_ahead && pages_.size() < kMostPagesAhead &&
                                             bytes < kMostBytesAhead);
    if (exchange_ ? !exchange_->response || (framer_ && !has_room) : !has_room) return;
    const std::shared_ptr<Exchange> exchange = std::exchange(exchange_, nullptr);
    if (absl::Status status = exchange ? TakeResponse(*exchange) : Ask(); !status.ok())
      end_ = std::move(status);
    if (exchange && framer_) exchange_ = exchange;
  }
}

absl::Status Pager::Ask() {
  APIMETA_ASSIGN_OR_RETURN(HttpRequest request,
                           BuildRequest(context_.plan, values_, wanted_, context_.target.base_url,
                                        context_.session.limits()));
  exchange_ = context_.session.Send(std::move(request), context_.target.login);
  return absl::OkStatus();
}

absl::Status Pager::WithRequest(const Exchange& exchange, const absl::Status& status) const {
  const std::string problem = Printable(context_.session.secrets().Scrub(status.message()));
  return Error(ReasonOf(status), absl::StrCat("The response to ", context_.session.NameOf(exchange),
                                              " ", CutText(problem, kLongestApiError)));
}

absl::Status Pager::Unusable(const Exchange& exchange, std::string_view problem) const {
  return WithRequest(exchange, Error(v1::ERROR_REASON_API_FAILED, problem));
}

absl::StatusOr<Page> Pager::Parse(const Exchange& exchange, std::string_view json,
                                  std::optional<size_t> lines) const {
  Page page = {.position = wanted_, .bytes = json.size()};
  if (const std::string_view bare = absl::StripAsciiWhitespace(json);
      bare.empty() || bare == "null")
    return page;
  absl::StatusOr<std::unique_ptr<Document>> document =
      ParseData(json, "it", context_.session.limits());
  if (ReasonOf(document.status()) == v1::ERROR_REASON_LIMIT_EXCEEDED) return document.status();
  if (!document.ok() || (lines && (*document)->root().size() != *lines)) {
    return Unusable(
        exchange,
        absl::StrCat("is not ", lines ? "a stream of JSON values" : "whole JSON in UTF-8",
                     ". Its type is ", Quoted((*exchange.response)->content_type),
                     ". Check the base URL, the credential and the table's response_format."));
  }
  page.document = *std::move(document);
  const Value& root = page.document->root();
  absl::Status added;
  if (!lines)
    added = AddRecords(root, context_.table, *context_.plan.endpoint, context_.findings, page);
  for (auto line = root.begin(); lines && added.ok() && line != root.end(); ++line)
    added = AddRecords(*line, context_.table, *context_.plan.endpoint, context_.findings, page);
  if (!added.ok()) return WithRequest(exchange, added);
  return page;
}

absl::Status Pager::TakeResponse(Exchange& exchange) {
  APIMETA_RETURN_IF_ERROR(exchange.response->status());
  const HttpResponse& response = **exchange.response;
  if (framer_ && response.status / 100 == 2) return TakePiece(exchange);
  if (!response.is_success()) return TakeFailure(exchange);
  APIMETA_ASSIGN_OR_RETURN(Page page, Parse(exchange, response.body, std::nullopt));
  (*exchange.response)->body.clear();
  const bool is_blank = !page.document || page.document->root().size() == 0;
  if (response.status == 202 && is_blank)
    return Unusable(exchange, "is 202 Accepted, so its records are not ready. Try again later.");
  if (page.bytes == 0 && response.status == 200 &&
      (!wanted_.cursor().empty() || !wanted_.url().empty()))
    return Unusable(exchange, "is empty, though the page before led to it. Try again.");
  return is_probing_ ? TakeProbe(std::move(page), exchange) : TakePage(std::move(page), exchange);
}

absl::Status Pager::TakeFailure(const Exchange& exchange) {
  const int status = (*exchange.response)->fault.empty() ? (*exchange.response)->status : 0;
  if (is_probing_ && wanted_.number() == 0 && (RefusesPage(status) || status == 500)) {
    if (status == 500) {
      context_.findings.Warn(
          v1::DIAGNOSTIC_CODE_ROWS_MAY_BE_MISSING, "page 0",
          "Page 0 gave HTTP 500, so pages are read from 1. Set first_page in the corrections.");
    }
    wanted_.set_number(1);
    return absl::OkStatus();
  }
  // The page before was empty, held all that the API counts, or may be the only one.
  const bool may_be_past_end =
      wanted_.empty_pages() > 0 || (wanted_.total() > 0 && wanted_.records() >= wanted_.total());
  if (RefusesPage(status) && (may_be_past_end || page_zero_)) {
    if (page_zero_) APIMETA_RETURN_IF_ERROR(ReleasePageZero());
    end_ = absl::OkStatus();
    return absl::OkStatus();
  }
  const bool is_first = wanted_.pages() == 0 && !is_resumed_;
  if (is_first && wanted_.size() > 0 && (status == 400 || status == 422)) {
    context_.page_size = 0;
    StartOver();
    return absl::OkStatus();
  }
  absl::Status failure = context_.session.FailureOf(exchange, context_.plan.endpoint->error_path());
  const auto is_key = [](const Argument& argument) {
    return argument.parameter.location() == v1::PARAMETER_LOCATION_PATH;
  };
  if (status != 404 || !is_first || std::ranges::none_of(context_.plan.arguments, is_key))
    return failure;
  not_found_ = std::move(failure);
  end_ = absl::OkStatus();
  return absl::OkStatus();
}

absl::Status Pager::TakePiece(Exchange& exchange) {
  const HttpResponse& response = **exchange.response;
  if (absl::StartsWithIgnoreCase(response.content_type, "text/html"))
    return Unusable(exchange,
                    "is a web page, not a stream. Check the base URL and the credential.");
  const bool is_whole = !response.continues && response.is_success();
  const StreamFramer::Values values = framer_->Add(response.body, is_whole);
  if (const int64_t limit = context_.session.limits().max_document_bytes;
      std::cmp_greater(framer_->pending_bytes(), limit))
    return LimitError("A value in the stream", limit, "bytes", "--max-document-bytes");
  if (values.count > 0) {
    APIMETA_ASSIGN_OR_RETURN(Page page, Parse(exchange, values.json, values.count));
    wanted_.set_records(wanted_.records() + std::ssize(page.records));
    pages_.push_back({std::move(page)});
  }
  if (framer_->error()) return Unusable(exchange, "has an error event: " + *framer_->error());
  if (is_whole || framer_->is_done()) {
    end_ = absl::OkStatus();
  } else if (response.continues) {
    context_.session.Resume(exchange);
  } else {
    return context_.session.FailureOf(exchange, "");
  }
  return absl::OkStatus();
}

absl::Status Pager::TakeProbe(Page page, const Exchange& exchange) {
  if (wanted_.number() == 0) {
    if (!page.records.empty()) page_zero_.emplace(std::move(page), exchange);
    wanted_.set_number(1);
    return absl::OkStatus();
  }
  const std::string& key = context_.table.plan().key_path();
  is_probing_ = false;
  if (page_zero_ &&
      (page.records.empty() || page.IdentityOf(0, key) != page_zero_->first.IdentityOf(0, key))) {
    APIMETA_RETURN_IF_ERROR(ReleasePageZero());
    if (end_) return absl::OkStatus();
    page.position = wanted_;
  } else if (!page.records.empty()) {
    context_.first_page = 1;
  }
  page_zero_.reset();
  return TakePage(std::move(page), exchange);
}

absl::Status Pager::ReleasePageZero() {
  context_.first_page = 0;
  auto [page, exchange] = *std::exchange(page_zero_, std::nullopt);
  return TakePage(std::move(page), exchange);
}

void Pager::NoteOverlap(const Page& page) {
  if (page.records.empty() || StyleOf(context_.plan) != v1::PAGINATION_STYLE_OFFSET) return;
  if (StableHash(*page.records.front().value) ==
      std::exchange(last_record_, StableHash(*page.records.back().value))) {
    context_.findings.Warn(
        v1::DIAGNOSTIC_CODE_ROWS_MAY_BE_MISSING, "overlap",
        absl::StrCat("A page of ", Quoted(context_.table.name()),
                     " starts with the last record of the one before, so a row comes twice. "
                     "If its offsets count from 1, set first_offset in the corrections."));
  }
}

absl::Status Pager::TakePage(Page page, const Exchange& exchange) {
  const PagePosition& at = page.position;
  const auto failure = [&](std::string_view problem) {
    return Error(v1::ERROR_REASON_PLAN_FAILED,
                 absl::StrCat(context_.session.NameOf(exchange), " ", problem));
  };
  absl::StatusOr<std::optional<PagePosition>> next = NextPageAfter(page, exchange, context_);
  // Where a row is the whole response, an empty list in it is no row.
  if (at.pages() > 0 && page.CountResults(*context_.plan.endpoint) == 0) page.records.clear();
  if (!page.records.empty() && !seen_.insert(page.Hash()).second) {
    if (at.total() > 0 && at.records() == at.total()) {
      end_ = absl::OkStatus();
      return absl::OkStatus();
    }
    return failure(
        "repeats an earlier page, so the API ignores how it is paged. Correct the table's "
        "pagination, with the style 'none' if one page holds all.");
  }
  NoteOverlap(page);
  const int most = context_.plan.endpoint->pagination().max_pages();
  if (most > 0 && at.pages() >= most && !page.records.empty())
    return failure(absl::StrCat("has more rows after max-pages, which is ", most,
                                ". Raise or remove it, or give a limit."));
  if (next.ok() && *next &&
      !seen_.insert(StableHash((*next)->cursor(), StableHash((*next)->url(), (*next)->number())))
           .second)
    next = failure("leads back to an earlier cursor or link. Correct the table's pagination.");
  if (const v1::OffsetRange& range = context_.offsets;
      range.has_end() && at.records() + std::ssize(page.records) >= range.end()) {
    page.records.resize(std::max<int64_t>(range.end() - at.records(), 0));
    next = std::nullopt;
  }
  pages_.push_back({std::move(page), next.value_or(std::nullopt), next.ok() && !*next});
  APIMETA_RETURN_IF_ERROR(next.status());
  if (*next) {
    wanted_ = **next;
  } else {
    end_ = absl::OkStatus();
  }
  return absl::OkStatus();
}

}  // namespace apimeta::rows
