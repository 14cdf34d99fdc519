#include "io/http/document_transfer.h"

#include <chrono>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/error.h"

namespace apimeta {
namespace {

constexpr int kMaxRedirects = 10;
// The body of a redirect or an error is read only to keep the connection.
constexpr size_t kMaxSkippedBytes = 64 << 10;

constexpr std::string_view kRemedy = ". Check the URL, or send the document with the request.";

bool IsSuccess(long status) { return status / 100 == 2; }

std::string DescribeStatus(long status) {
  return absl::StrCat("the answer was HTTP ", status,
                      status == 401 || status == 403
                          ? ". Check the headers, which go to the main document's origin alone."
                          : kRemedy);
}

}  // namespace

DocumentTransfer::DocumentTransfer(FetchRequest request, FetchCallback done,
                                   const AddressPolicy& policy, bool use_proxy_variables,
                                   const Clock& clock)
    : request_(std::move(request)),
      done_(std::move(done)),
      clock_(clock),
      time_left_(request_.timeout),
      url_(HttpUrl::Parse(request_.url)),
      curl_(policy, use_proxy_variables, request_.headers->lines,
            [this](std::string_view data) { return Receive(data); }) {}

absl::StatusOr<std::string> DocumentTransfer::NextOrigin() const {
  if (url_) return url_->origin;
  // Not quoted: there is no telling which part of a malformed URL is a password.
  return Error(v1::ERROR_REASON_FETCH_FAILED, "The URL is malformed. Check its host and port.");
}

Clock::Time DocumentTransfer::BeginAttempt() {
  attempt_ = std::make_unique<Attempt>();
  attempt_began_ = clock_.Now();
  const std::optional<HttpUrl> trusted = HttpUrl::Parse(request_.headers->url);
  curl_.BeginAttempt(*url_, /*with_headers=*/trusted && trusted->origin == url_->origin);
  return attempt_began_ + time_left_;
}

Transfer::Next DocumentTransfer::EndAttempt(CURLcode code, bool crowded) {
  time_left_ -= clock_.Now() - attempt_began_;
  Verdict next = Judge(code, crowded);
  time_left_ -= next.pause;
  // What is left was not given away as the result.
  const int64_t dropped = std::ssize(std::exchange(attempt_->content, {}));
  if (dropped > 0 && attempt_->exceeded_limit.ok()) {
    request_.meter->Refund(dropped);
    request_.charge(-dropped).IgnoreError();
  }
  result_ = std::move(next.result);
  return {result_.has_value(), next.pause, next.transient_fault, next.throttled};
}

void DocumentTransfer::Finish(absl::Status failure) {
  done_(failure.ok() ? *std::move(result_) : FetchResult(std::move(failure)));
}

DocumentTransfer::Verdict DocumentTransfer::Judge(CURLcode code, bool crowded) {
  if (code == CURLE_OPERATION_TIMEDOUT && time_left_ <= Clock::Duration::zero()) return {Timeout()};
  if (!curl_.head_ended()) return JudgeError(code == CURLE_OK ? CURLE_GOT_NOTHING : code, crowded);
  if (!IsSuccess(curl_.Status())) return JudgeStatus(crowded);
  if (!attempt_->body) ReadBody("");
  if (!attempt_->exceeded_limit.ok()) return {attempt_->exceeded_limit};
  if (!attempt_->bad_body.ok()) {
    return {Failure(v1::ERROR_REASON_FETCH_FAILED,
                    absl::StrCat(attempt_->bad_body.message(), kRemedy))};
  }
  if (code == CURLE_PARTIAL_FILE || (code == CURLE_OK && !attempt_->body->whole())) {
    return Retry("its body was cut short", crowded);
  }
  if (code != CURLE_OK) return JudgeError(code, crowded);
  return {Fetched{std::exchange(attempt_->content, {}), redirects_ > 0 ? url_->text : ""}};
}

DocumentTransfer::Verdict DocumentTransfer::JudgeStatus(bool crowded) {
  const long status = curl_.Status();
  if (IsTransientStatus(status))
    return Retry(absl::StrCat("the answer was HTTP ", status), crowded);
  curl_header* location = nullptr;
  if (status / 100 == 3 &&
      curl_easy_header(handle(), "Location", 0, CURLH_HEADER, -1, &location) == CURLHE_OK) {
    return Redirect(location->value);
  }
  return {Failure(v1::ERROR_REASON_FETCH_FAILED, DescribeStatus(status))};
}

DocumentTransfer::Verdict DocumentTransfer::JudgeError(CURLcode code, bool crowded) {
  if (curl_.was_refused()) {
    return {Failure(v1::ERROR_REASON_FETCH_FORBIDDEN,
                    "its address is not public. Send the document with the request, or start the "
                    "server with --allow-fetch for that host.")};
  }
  if (code == CURLE_PEER_FAILED_VERIFICATION) {
    return {
        Failure(v1::ERROR_REASON_FETCH_FAILED,
                "its certificate has expired, is for another name, or is from an authority that "
                "is not trusted. Trust a private authority where the fetch runs (SSL_CERT_FILE, "
                "for the tarball and the image), or send the document with the request.")};
  }
  if (IsTransientError(code)) return Retry(curl_easy_strerror(code), crowded);
  return {Failure(v1::ERROR_REASON_FETCH_FAILED, absl::StrCat(curl_easy_strerror(code), kRemedy))};
}

DocumentTransfer::Verdict DocumentTransfer::Redirect(const char* location) {
  if (++redirects_ > kMaxRedirects) {
    return {Failure(v1::ERROR_REASON_FETCH_FAILED,
                    absl::StrCat("it redirects more than ", kMaxRedirects,
                                 " times. Check for a loop, or for a login that it needs."))};
  }
  std::optional<HttpUrl> next = HttpUrl::Parse(location, url_->text);
  if (!next) {
    return {Failure(v1::ERROR_REASON_FETCH_FORBIDDEN,
                    "it redirects to something other than an HTTP(S) URL. Send the document with "
                    "the request.")};
  }
  url_ = std::move(next);
  return {};
}

DocumentTransfer::Verdict DocumentTransfer::Retry(std::string_view fault, bool crowded) {
  const int64_t asked = curl_.RetryAfter().count();
  const std::optional<Clock::Duration> pause = retries_.PauseAfter(
      {.retry_after = std::chrono::seconds(asked), .time_left = time_left_, .crowded = crowded});
  if (pause) {
    return {
        .pause = *pause, .transient_fault = true, .throttled = asked > 0 || curl_.Status() == 429};
  }
  const std::string remedy = asked > 0            ? absl::StrCat("Try again in ", asked, " s.")
                             : curl_.head_ended() ? "Try again later."
                                                  : "Check the URL, or try again later.";
  return {.result = Failure(v1::ERROR_REASON_FETCH_FAILED,
                            absl::StrCat(fault, " (attempt ", retries_.faults(), "). ", remedy)),
          .transient_fault = true};
}

size_t DocumentTransfer::Receive(std::string_view data) {
  const bool go_on = IsSuccess(curl_.Status())
                         ? ReadBody(data)
                         : (attempt_->skipped_bytes += data.size()) <= kMaxSkippedBytes;
  return go_on ? data.size() : CURL_WRITEFUNC_ERROR;
}

bool DocumentTransfer::ReadBody(std::string_view data) {
  absl::Status& status = attempt_->bad_body;
  if (!attempt_->body) {
    status = attempt_->body.emplace().Open(
        {curl_.Status(), curl_.Header("Content-Range"), curl_.Header("Content-Encoding")});
  }
  if (!status.ok()) return false;
  status = attempt_->body->Append(
      data, [this](std::string_view piece) { return attempt_->exceeded_limit = Keep(piece); });
  return status.ok();
}

absl::Status DocumentTransfer::Keep(std::string_view piece) {
  APIMETA_RETURN_IF_ERROR(request_.charge(std::ssize(piece)));
  return request_.meter->Append(request_.url, piece, attempt_->content);
}

absl::Status DocumentTransfer::Failure(v1::ErrorReason reason, std::string_view cause) const {
  const std::string hop = url_->text == request_.url || redirects_ == 0
                              ? ""
                              : absl::StrCat(" (redirected to ", QuotedUri(url_->text), ")");
  return Error(reason, absl::StrCat("Cannot fetch ", QuotedUri(request_.url), hop, ": ", cause));
}

absl::Status DocumentTransfer::Timeout() const {
  return LimitError(absl::StrCat("Fetching ", QuotedUri(request_.url)), request_.timeout.count(),
                    "seconds", "--fetch-timeout-seconds");
}

}  // namespace apimeta
