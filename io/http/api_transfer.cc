#include "io/http/api_transfer.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace apimeta {
namespace {

// What a stream may run ahead of its reader.
constexpr size_t kStreamWindowBytes = 256 << 10;
constexpr size_t kLongestErrorBytes = 64 << 10;
// Quotas are often given by the hour.
constexpr std::chrono::minutes kLongestRetryAfter(65);
// Faults that our own other requests may have caused cost no retry, up to this many.
constexpr int kMostCrowdedFaults = 8;

void SetPem(CURL* handle, CURLoption option, const std::string& pem) {
  if (pem.empty()) return;
  curl_blob blob = {const_cast<char*>(pem.data()), pem.size(), CURL_BLOB_COPY};
  curl_easy_setopt(handle, option, &blob);
}

}  // namespace

ApiTransfer::ApiTransfer(ApiCall call, ApiCallback done, const AddressPolicy& policy,
                         bool use_proxy_variables, const Clock& clock)
    : call_(std::move(call)),
      settings_(*call_.settings),
      done_(std::move(done)),
      policy_(policy),
      clock_(clock),
      url_(HttpUrl::Parse(call_.url)),
      retries_(settings_.retries),
      curl_(policy, use_proxy_variables, call_.header_lines,
            [this](std::string_view data) { return Receive(data); }) {
  if (call_.body) {
    curl_easy_setopt(handle(), CURLOPT_POSTFIELDSIZE_LARGE,
                     static_cast<curl_off_t>(call_.body->size()));
    curl_easy_setopt(handle(), CURLOPT_POSTFIELDS, call_.body->data());
  }
  // A page then takes a few reads of its socket, and not dozens.
  constexpr int64_t kBufferBytes = 256 << 10;
  curl_easy_setopt(handle(), CURLOPT_BUFFERSIZE, kBufferBytes);
  SetPem(handle(), CURLOPT_CAINFO_BLOB, settings_.tls_ca);
  SetPem(handle(), CURLOPT_SSLCERT_BLOB, settings_.tls_cert);
  SetPem(handle(), CURLOPT_SSLKEY_BLOB, settings_.tls_key);
  // Else OpenSSL would ask the terminal for the password of an encrypted key.
  curl_easy_setopt(handle(), CURLOPT_KEYPASSWD, "");
}

absl::Status ApiTransfer::Forbidden() const {
  return Error(v1::ERROR_REASON_READ_FORBIDDEN,
               absl::StrCat("This server may not call ", Quoted(url_->host),
                            ". Start it with --allow-rows for that host."));
}

absl::StatusOr<std::string> ApiTransfer::NextOrigin() const {
  if (!url_)
    return Error(v1::ERROR_REASON_INVALID_REQUEST,
                 "A request's URL is malformed. Check the base URL.");
  if (!policy_.MayAdmit(url_->host)) return Forbidden();
  return url_->origin;
}

Clock::Time ApiTransfer::NextStart() {
  if (!start_) start_ = settings_.pace ? settings_.pace->Reserve(clock_.Now()) : Clock::Time();
  return *start_;
}

Clock::Time ApiTransfer::BeginAttempt() {
  ++attempts_;
  start_.reset();
  body_.reset();
  bad_body_ = absl::OkStatus();
  curl_.BeginAttempt(*url_, /*with_headers=*/true);
  last_heard_ = clock_.Now();
  return last_heard_ + settings_.timeout;
}

std::optional<Clock::Time> ApiTransfer::Extend() {
  if (!is_streaming()) return std::nullopt;
  if (is_paused_ || call_.may_idle) last_heard_ = clock_.Now();
  const Clock::Time due = last_heard_ + settings_.timeout;
  return due > clock_.Now() ? std::optional(due) : std::nullopt;
}

size_t ApiTransfer::Receive(std::string_view data) {
  last_heard_ = clock_.Now();
  if (is_streaming() && content_.size() >= kStreamWindowBytes) {
    is_paused_ = true;
    return CURL_WRITEFUNC_PAUSE;
  }
  // Any status may have a body, and some APIs answer 206 for a page.
  if (!body_)
    bad_body_ = body_.emplace().Open(
        {200, curl_.Header("Content-Range"), curl_.Header("Content-Encoding")});
  if (bad_body_.ok())
    bad_body_ = body_->Append(data, [this](std::string_view piece) { return Keep(piece); });
  return bad_body_.ok() ? data.size() : CURL_WRITEFUNC_ERROR;
}

absl::Status ApiTransfer::Keep(std::string_view piece) {
  if (curl_.Status() / 100 != 2 && content_.size() >= kLongestErrorBytes)
    return absl::OutOfRangeError("");
  if (std::ssize(content_) + std::ssize(piece) > settings_.max_body_bytes)
    return failure_ = LimitError("A response of the API", settings_.max_body_bytes, "bytes",
                                 "--max-document-bytes");
  APIMETA_RETURN_IF_ERROR(failure_ = settings_.charge(std::ssize(piece)));
  // Saves copies as it grows. Only a size that is soon charged is believed.
  constexpr size_t kMostReserved = size_t{1} << 20;
  if (size_t size = 0; content_.empty() && absl::SimpleAtoi(curl_.Header("Content-Length"), &size))
    content_.reserve(std::min(size, kMostReserved));
  content_ += piece;
  return absl::OkStatus();
}

ApiAnswer ApiTransfer::TakeAnswer() {
  ApiAnswer answer = {.fault = fault_, .attempts = attempts_, .body = std::exchange(content_, {})};
  if (!curl_.head_ended()) return answer;
  answer.status = curl_.Status();
  for (const char* name :
       {"content-type", "date", "link", "location", "retry-after", "x-total-count"})
    answer.headers[name] = curl_.Header(name);
  return answer;
}

void ApiTransfer::Flow() {
  if (!is_streaming() || !wants_piece_ || content_.empty()) return;
  wants_piece_ = false;
  has_flowed_ = true;
  ApiAnswer piece = TakeAnswer();
  piece.continues = true;
  done_(std::move(piece));
  last_heard_ = clock_.Now();
  if (std::exchange(is_paused_, false)) curl_easy_pause(handle(), CURLPAUSE_CONT);
}

std::string ApiTransfer::FaultOf(CURLcode code) const {
  // The status of an error says more than the state of its body.
  if (curl_.head_ended() && curl_.Status() / 100 != 2) return "";
  if (!bad_body_.ok()) return absl::StrCat(bad_body_.message(), ".");
  if (code == CURLE_OPERATION_TIMEDOUT) {
    return absl::StrCat("it timed out after ",
                        std::chrono::duration<double>(settings_.timeout).count(),
                        " s. Raise --api-timeout-seconds, or ask for smaller pages.");
  }
  if (code == CURLE_PEER_FAILED_VERIFICATION) {
    return "its certificate has expired, is for another name, or is from an authority that is not "
           "trusted. Name a private authority with --api-tls-ca (access.tls_ca).";
  }
  if (curl_.head_ended())
    return code == CURLE_OK && (!body_ || body_->whole())
               ? ""
               : "its body was cut short. Try again later.";
  return absl::StrCat(curl_easy_strerror(code == CURLE_OK ? CURLE_GOT_NOTHING : code),
                      ". Check the base URL, or try again later.");
}

bool ApiTransfer::IsTransient(CURLcode code) const {
  if (has_flowed_ || (is_streaming() && !content_.empty()) || !failure_.ok()) return false;
  if (!fault_.empty()) return bad_body_.ok() && (code == CURLE_OK || IsTransientError(code));
  // GitHub says 403 for a rate limit.
  return IsTransientStatus(curl_.Status()) ||
         (curl_.Status() == 403 && !curl_.Header("Retry-After").empty());
}

Transfer::Next ApiTransfer::EndAttempt(CURLcode code, bool crowded) {
  if (curl_.was_refused()) failure_ = Forbidden();
  fault_ = FaultOf(code);
  if (!IsTransient(code)) return {.is_last = true};
  const std::chrono::seconds asked =
      curl_.head_ended() ? curl_.RetryAfter() : std::chrono::seconds(0);
  const std::optional<Clock::Duration> pause =
      retries_.PauseAfter({.retry_after = asked,
                           .time_left = kLongestRetryAfter,
                           .crowded = crowded && settings_.retries.retries > 0 &&
                                      retries_.faults() < kMostCrowdedFaults});
  if (!pause) return {.is_last = true, .transient_fault = true};
  fault_.clear();
  settings_.charge(-std::ssize(std::exchange(content_, {}))).IgnoreError();
  return {.pause = *pause,
          .transient_fault = true,
          .throttled = asked.count() > 0 || curl_.Status() == 429};
}

void ApiTransfer::Finish(absl::Status failure) {
  failure.Update(failure_);
  done_(failure.ok() ? absl::StatusOr<ApiAnswer>(TakeAnswer()) : std::move(failure));
}

}  // namespace apimeta
