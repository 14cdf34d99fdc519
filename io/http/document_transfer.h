#ifndef APIMETA_IO_HTTP_DOCUMENT_TRANSFER_H_
#define APIMETA_IO_HTTP_DOCUMENT_TRANSFER_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/diagnostic.pb.h"
#include "io/http/curl_handle.h"
#include "io/http/fetch.h"
#include "io/http/response_body.h"
#include "io/http/retry_policy.h"
#include "io/http/transfer.h"

namespace apimeta {

// The fetch of a document: its first attempt, and one for each redirect or retry. Its timeout
// counts the attempts and the pauses before retries, but not the time spent queueing for a host.
class DocumentTransfer final : public Transfer {
 public:
  // `policy` and `clock` must outlive the transfer.
  DocumentTransfer(FetchRequest request, FetchCallback done, const AddressPolicy& policy,
                   bool use_proxy_variables, const Clock& clock);

  CURL* handle() const override { return curl_.get(); }
  absl::StatusOr<std::string> NextOrigin() const override;
  Clock::Time BeginAttempt() override;
  Next EndAttempt(CURLcode code, bool crowded) override;
  void Finish(absl::Status failure) override;

 private:
  struct Attempt {
    size_t skipped_bytes = 0;
    std::optional<ResponseBody> body;
    std::string content;
    absl::Status bad_body;
    absl::Status exceeded_limit;
  };
  // As Next, with the result if the attempt is the last.
  struct Verdict {
    std::optional<FetchResult> result;
    Clock::Duration pause{};
    bool transient_fault = false;
    bool throttled = false;
  };

  size_t Receive(std::string_view data);
  // False if the attempt has failed.
  bool ReadBody(std::string_view data);
  absl::Status Keep(std::string_view piece);

  Verdict Judge(CURLcode code, bool crowded);
  Verdict JudgeStatus(bool crowded);
  Verdict JudgeError(CURLcode code, bool crowded);
  Verdict Redirect(const char* location);
  // `fault` says what went wrong, for the error if no retry is left.
  Verdict Retry(std::string_view fault, bool crowded);
  absl::Status Failure(v1::ErrorReason reason, std::string_view cause) const;
  absl::Status Timeout() const;

  const FetchRequest request_;
  FetchCallback done_;
  const Clock& clock_;
  Clock::Duration time_left_;  // When the current attempt began, or else the next.
  Clock::Time attempt_began_;
  std::optional<HttpUrl> url_;
  int redirects_ = 0;
  RetryPolicy retries_;
  std::unique_ptr<Attempt> attempt_;
  std::optional<FetchResult> result_;
  // Last, since its callbacks use the rest.
  CurlHandle curl_;
};

}  // namespace apimeta

#endif  // APIMETA_IO_HTTP_DOCUMENT_TRANSFER_H_
