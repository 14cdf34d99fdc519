#include "server/rpc/gatherer.h"

#include <string_view>

#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/uri.h"
#include "io/http/request_headers.h"
#include "io/http/url.h"

namespace apimeta {
namespace {

constexpr size_t kMaxMessageBytes = 250 << 10;
// Leaves connections for other calls, and bounds the memory of the fetches that wait for a turn.
constexpr size_t kMaxFetchesAtOnce = 256;

Gatherer::Key KeyOf(const v1::DocumentRequest& request) {
  return {request.source_index(), request.uri()};
}

absl::Status Violation(std::string_view before, std::string_view uri, std::string_view after) {
  return Error(v1::ERROR_REASON_PROTOCOL_VIOLATION, absl::StrCat(before, QuotedUri(uri), after));
}

absl::Status Missing(std::string_view why) { return Error(v1::ERROR_REASON_DOCUMENT_MISSING, why); }

}  // namespace

Gatherer::Gatherer(Job& job, const Limits& limits, Outlets outlets)
    : job_(job),
      limits_(limits),
      outlets_(std::move(outlets)),
      meter_(std::make_shared<ByteMeter>(limits)) {}

absl::Status Gatherer::Start() {
  for (int i = 0; i < job_.source_count(); ++i) {
    APIMETA_ASSIGN_OR_RETURN(RequestHeaders headers, RequestHeadersOf(job_.source(i)));
    headers_.push_back(std::make_shared<RequestHeaders>(std::move(headers)));
  }
  return Proceed();
}

absl::Status Gatherer::Resume() {
  ready_ = false;
  meter_ = std::make_shared<ByteMeter>(limits_);
  return Proceed();
}

const std::string* Gatherer::awaited_uri() const {
  if (asked_.empty()) return nullptr;
  const auto& [key, question] = *asked_.begin();
  // The client may be busy with the batches before the question for the next source.
  const bool may_be_unread = !question.begun && !question.request.has_referenced_from();
  return may_be_unread ? nullptr : &key.second;
}

absl::Status Gatherer::TakeChunk(const v1::DocumentChunk& chunk, Question& question) {
  question.begun = true;
  if (question.refusal.ok())
    question.refusal = meter_->Append(question.request.uri(), chunk.data(), question.content);
  if (question.refusal.ok()) {
    return chunk.last() ? Supply(question.request, std::move(question.content), chunk.final_uri())
                        : absl::OkStatus();
  }
  if (!job_.reads_in_turn()) return question.refusal;
  outlets_.hand_over(std::ssize(std::exchange(question.content, {})) + std::ssize(chunk.data()));
  if (chunk.last()) job_.Decline(question.request, question.refusal);
  return absl::OkStatus();
}

absl::Status Gatherer::OnAnswer(const v1::DocumentAnswer& answer) {
  const auto found = asked_.find({answer.source_index(), answer.uri()});
  if (found == asked_.end()) {
    return Violation("The answer for ", answer.uri(),
                     " belongs to no open question. Answer each question once, with its `uri` "
                     "and `source_index`.");
  }
  Question& question = found->second;
  switch (answer.answer_case()) {
    case v1::DocumentAnswer::kChunk:
      APIMETA_RETURN_IF_ERROR(TakeChunk(answer.chunk(), question));
      if (!answer.chunk().last()) return absl::OkStatus();
      break;
    case v1::DocumentAnswer::kError: {
      const std::string_view why = CutText(answer.error(), 1000);
      job_.Decline(question.request, Missing(why.empty() ? "The client cannot give it." : why));
      break;
    }
    case v1::DocumentAnswer::kFetch:
      if (!question.content.empty()) {
        return Violation("The answer for ", answer.uri(),
                         " is `fetch` after chunks. End them with `last` or with `error`.");
      }
      FetchOrDecline(std::move(question.request));
      break;
    case v1::DocumentAnswer::ANSWER_NOT_SET:
      return Violation("The answer for ", answer.uri(),
                       " is empty. Set `chunk`, `error` or `fetch`.");
  }
  asked_.erase(found);
  return Proceed();
}

absl::Status Gatherer::OnHalfClose() {
  outlets_.ask = nullptr;
  for (auto& [key, question] : std::exchange(asked_, {})) {
    if (question.begun) {
      return Violation("The client half-closed before the last chunk of ", key.second,
                       ". Send all of it, and set `last` in the final chunk.");
    }
    FetchOrDecline(std::move(question.request));
  }
  return Proceed();
}

absl::Status Gatherer::OnFetched(const Key& key, FetchResult result) {
  const v1::DocumentRequest request = std::move(fetching_.extract(key).mapped());
  if (result.ok()) {
    APIMETA_RETURN_IF_ERROR(Supply(request, std::move(result->content), result->final_url));
  } else if (ReasonOf(result.status()) == v1::ERROR_REASON_LIMIT_EXCEEDED &&
             !job_.reads_in_turn()) {
    return result.status();
  } else {
    job_.Decline(request, result.status());
  }
  return Proceed();
}

absl::Status Gatherer::Proceed() {
  while (!ready_ && asked_.empty() && to_fetch_.empty() && fetching_.empty()) {
    APIMETA_ASSIGN_OR_RETURN(std::vector<v1::DocumentRequest> needed, job_.Advance());
    ready_ = needed.empty();
    Seek(std::move(needed));
  }
  for (; !to_fetch_.empty() && fetching_.size() < kMaxFetchesAtOnce; to_fetch_.pop_front()) {
    const Key key = KeyOf(to_fetch_.front());
    fetching_.emplace(key, std::move(to_fetch_.front()));
    outlets_.fetch(key, {key.second, headers_[key.first], meter_,
                         std::chrono::seconds(limits_.fetch_timeout_seconds)});
  }
  return absl::OkStatus();
}

absl::Status Gatherer::Supply(const v1::DocumentRequest& request, std::string content,
                              std::string_view final_uri) {
  outlets_.hand_over(std::ssize(content));
  return job_.Supply(request, std::move(content), final_uri);
}

void Gatherer::Seek(std::vector<v1::DocumentRequest> needed) {
  v1::DocumentRequests questions;
  size_t message_bytes = 0;
  for (v1::DocumentRequest& request : needed) {
    const bool is_main = !request.has_referenced_from();
    const bool is_upload = is_main && !job_.source(request.source_index()).has_url();
    const size_t bytes = request.ByteSizeLong() + 4;  // With its tag and length.
    if (is_upload && outlets_.ask && !job_.reads_in_turn()) {
      asked_[KeyOf(request)] = {.request = request, .begun = true};
    } else if (is_upload && !outlets_.ask) {
      job_.Decline(request, Error(v1::ERROR_REASON_INVALID_REQUEST,
                                  "The source has no document. Set `text`, `content` or `url`."));
    } else if ((is_main && !is_upload) || !outlets_.ask) {
      FetchOrDecline(std::move(request));
    } else if (bytes > kMaxMessageBytes) {
      job_.Decline(request, Missing("Its URI is too long to ask the client for."));
    } else {
      if (message_bytes + bytes > kMaxMessageBytes) {
        outlets_.ask(std::exchange(questions, {}));
        message_bytes = 0;
      }
      message_bytes += bytes;
      asked_[KeyOf(request)] = {.request = request};
      *questions.add_documents() = std::move(request);
    }
  }
  if (message_bytes > 0) outlets_.ask(std::move(questions));
}

void Gatherer::FetchOrDecline(v1::DocumentRequest request) {
  if (IsHttpUri(request.uri())) {
    to_fetch_.push_back(std::move(request));
  } else if (request.has_referenced_from()) {
    job_.Decline(request, Missing("The server fetches HTTP(S) URLs alone. Send the document in "
                                  "`documents`, or answer for it in ExtractWithResolver."));
  } else {
    job_.Decline(request, Error(v1::ERROR_REASON_FETCH_FORBIDDEN,
                                absl::StrCat("Cannot fetch ", QuotedUri(request.uri()),
                                             ": the server fetches HTTP(S) URLs alone. Send the "
                                             "document as `text` or `content`.")));
  }
}

}  // namespace apimeta
