#ifndef APIMETA_IO_HTTP_API_TRANSFER_H_
#define APIMETA_IO_HTTP_API_TRANSFER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "io/http/api_call.h"
#include "io/http/curl_handle.h"
#include "io/http/response_body.h"
#include "io/http/transfer.h"

namespace apimeta {

// One request to an API, with its retries.
class ApiTransfer final : public Transfer {
 public:
  // `policy` and `clock` must outlive the transfer.
  ApiTransfer(ApiCall call, ApiCallback done, const AddressPolicy& policy, bool use_proxy_variables,
              const Clock& clock);

  CURL* handle() const override { return curl_.get(); }
  absl::StatusOr<std::string> NextOrigin() const override;
  Clock::Time NextStart() override;
  Clock::Time BeginAttempt() override;
  std::optional<Clock::Time> Extend() override;
  void Flow() override;
  void Resume(uint64_t tag) override { wants_piece_ |= tag == call_.tag; }
  Next EndAttempt(CURLcode code, bool crowded) override;
  void Finish(absl::Status failure) override;

 private:
  bool is_streaming() const {
    return call_.streams && curl_.head_ended() && curl_.Status() / 100 == 2;
  }
  size_t Receive(std::string_view data);
  absl::Status Keep(std::string_view piece);
  std::string FaultOf(CURLcode code) const;
  bool IsTransient(CURLcode code) const;
  absl::Status Forbidden() const;
  ApiAnswer TakeAnswer();

  const ApiCall call_;
  const ApiSettings& settings_;
  ApiCallback done_;
  const AddressPolicy& policy_;
  const Clock& clock_;
  const std::optional<HttpUrl> url_;
  RetryPolicy retries_;
  int attempts_ = 0;
  std::optional<Clock::Time> start_;

  // The state of the current attempt.
  std::optional<ResponseBody> body_;
  std::string content_;
  absl::Status bad_body_;
  absl::Status failure_;
  std::string fault_;
  Clock::Time last_heard_;
  bool is_paused_ = false;

  bool wants_piece_ = true;
  bool has_flowed_ = false;
  // Last, since its callbacks use the rest.
  CurlHandle curl_;
};

}  // namespace apimeta

#endif  // APIMETA_IO_HTTP_API_TRANSFER_H_
