#include "io/http/fetcher.h"

#include <curl/curl.h>

#include <map>
#include <optional>
#include <set>
#include <thread>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/any_invocable.h"
#include "core/base/error.h"
#include "io/http/api_transfer.h"
#include "io/http/document_transfer.h"
#include "io/http/transfer.h"

namespace apimeta {
namespace {

constexpr long kMaxIdleConnections = 256;
constexpr int kLongestSleepMilliseconds = 60'000;

}  // namespace

// A fetch waits for a turn, runs an attempt, and then ends or pauses before it waits again.
// Only Post() and the destructor may be called from outside the loop's thread.
class Fetcher::Loop {
 public:
  Loop(HostLimit::Options turns, Clock& clock) : clock_(clock), turns_(turns) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    multi_ = curl_multi_init();
    curl_multi_setopt(multi_, CURLMOPT_MAX_TOTAL_CONNECTIONS, static_cast<long>(turns.in_all));
    curl_multi_setopt(multi_, CURLMOPT_MAXCONNECTS, kMaxIdleConnections);
    // Else the end of the process would wait for a slow name lookup.
    curl_multi_setopt(multi_, CURLMOPT_QUICK_EXIT, 1L);
    thread_ = std::thread([this] { Run(); });
  }

  ~Loop() {
    Post([this] { stopping_ = true; });
    thread_.join();
    alarm_.reset();
    while (!fetches_.empty()) Remove(fetches_.begin()->first);
    curl_multi_cleanup(multi_);
  }

  void Post(absl::AnyInvocable<void()> command) {
    const MutexLock lock(mutex_);
    commands_.push_back(std::move(command));
    if (commands_.size() == 1) curl_multi_wakeup(multi_);
  }

  void Add(const void* owner, std::unique_ptr<Transfer> transfer) {
    fetches_.emplace(++last_id_, Fetch{owner, std::move(transfer)});
    Queue(last_id_);
  }

  void Resume(const void* owner, uint64_t tag) {
    for (const auto& [id, fetch] : fetches_) {
      if (fetch.owner == owner) fetch.transfer->Resume(tag);
    }
  }

  void Cancel(const void* owner) {
    std::vector<Id> owned;
    for (const auto& [id, fetch] : fetches_) {
      if (fetch.owner == owner) owned.push_back(id);
    }
    for (const Id id : owned) Remove(id);
  }

 private:
  using Id = HostLimit::Id;

  struct Fetch {
    const void* owner;
    std::unique_ptr<Transfer> transfer;
    Clock::Time due;  // When its attempt times out, or its pause ends.
  };

  void Run() {
    while (!stopping_) {
      curl_multi_poll(multi_, nullptr, 0, kLongestSleepMilliseconds, nullptr);
      for (auto& command : TakeCommands()) command();
      int count = 0;
      curl_multi_perform(multi_, &count);
      while (const CURLMsg* ended = curl_multi_info_read(multi_, &count)) {
        EndAttempt(running_.at(ended->easy_handle), ended->data.result);
      }
      for (const auto& [handle, id] : running_) fetches_.at(id).transfer->Flow();
      const Clock::Time now = clock_.Now();
      while (!due_.empty() && due_.begin()->first <= now) {
        OnDue(due_.extract(due_.begin()).value().second);
      }
      while (const std::optional<Id> id = turns_.NextTurn(now)) BeginAttempt(*id);
      SetAlarm();
    }
  }

  std::vector<absl::AnyInvocable<void()>> TakeCommands() {
    const MutexLock lock(mutex_);
    return std::exchange(commands_, {});
  }

  void SetAlarm() {
    if (due_.empty()) {
      alarm_.reset();
    } else if (!alarm_ || alarm_->time() != due_.begin()->first) {
      alarm_.emplace(clock_, due_.begin()->first, [this] { curl_multi_wakeup(multi_); });
    }
  }

  void SetDue(Id id, Clock::Time time) {
    due_.erase({std::exchange(fetches_.at(id).due, time), id});
    due_.emplace(time, id);
  }

  void OnDue(Id id) {
    Transfer& transfer = *fetches_.at(id).transfer;
    if (!running_.contains(transfer.handle())) {
      Queue(id);
    } else if (const std::optional<Clock::Time> later = transfer.Extend()) {
      SetDue(id, *later);
    } else {
      EndAttempt(id, CURLE_OPERATION_TIMEDOUT);
    }
  }

  void Queue(Id id) {
    const Fetch& fetch = fetches_.at(id);
    if (const absl::StatusOr<std::string> origin = fetch.transfer->NextOrigin(); !origin.ok()) {
      Remove(id)->Finish(origin.status());
    } else if (const Clock::Time start = fetch.transfer->NextStart(); start > clock_.Now()) {
      SetDue(id, start);
    } else {
      turns_.Queue(id, fetch.owner, *origin);
    }
  }

  void BeginAttempt(Id id) {
    Transfer& transfer = *fetches_.at(id).transfer;
    SetDue(id, transfer.BeginAttempt());
    if (const CURLMcode code = curl_multi_add_handle(multi_, transfer.handle()); code == CURLM_OK) {
      running_[transfer.handle()] = id;
    } else {
      Remove(id)->Finish(Error(v1::ERROR_REASON_FETCH_FAILED, curl_multi_strerror(code)));
    }
  }

  void EndAttempt(Id id, CURLcode code) {
    using enum HostLimit::Outcome;
    Transfer& transfer = *fetches_.at(id).transfer;
    Detach(transfer);
    const Transfer::Next next = transfer.EndAttempt(code, turns_.Crowded(id));
    const Clock::Time resume = clock_.Now() + next.pause;
    const HostLimit::Outcome after_fault = next.is_last ? kGaveUp : kWillRetry;
    turns_.EndTurn(id, next.transient_fault ? after_fault : kAnswered,
                   next.throttled ? resume : Clock::Time());
    if (next.is_last) {
      Remove(id)->Finish(absl::OkStatus());
    } else {
      SetDue(id, resume);
    }
  }

  void Detach(const Transfer& transfer) {
    if (running_.erase(transfer.handle()) > 0) curl_multi_remove_handle(multi_, transfer.handle());
  }

  std::unique_ptr<Transfer> Remove(Id id) {
    Fetch fetch = std::move(fetches_.extract(id).mapped());
    Detach(*fetch.transfer);
    due_.erase({fetch.due, id});
    turns_.Remove(id);
    return std::move(fetch.transfer);
  }

  Clock& clock_;
  CURLM* multi_;
  HostLimit turns_;
  Id last_id_ = 0;
  std::map<Id, Fetch> fetches_;
  absl::flat_hash_map<CURL*, Id> running_;
  std::set<std::pair<Clock::Time, Id>> due_;
  std::optional<Clock::Alarm> alarm_;  // For the first of `due_`.
  bool stopping_ = false;
  Mutex mutex_;
  std::vector<absl::AnyInvocable<void()>> commands_ ABSL_GUARDED_BY(mutex_);
  std::thread thread_;
};

Fetcher::Fetcher(Options options, Clock& clock) : options_(std::move(options)), clock_(clock) {}

Fetcher::~Fetcher() {
  std::unique_ptr<Loop> loop;  // It ends without the lock: its last callbacks may call Cancel().
  const MutexLock lock(mutex_);
  loop.swap(loop_);
}

void Fetcher::Add(const void* owner, absl::FunctionRef<std::unique_ptr<Transfer>()> make) {
  const MutexLock lock(mutex_);
  // The loop starts libcurl, which a transfer needs.
  if (!loop_) loop_ = std::make_unique<Loop>(options_.turns, clock_);
  loop_->Post([loop = loop_.get(), owner, transfer = make()]() mutable {
    loop->Add(owner, std::move(transfer));
  });
}

void Fetcher::Start(const void* owner, FetchRequest request, FetchCallback done) {
  Add(owner, [&] {
    return std::make_unique<DocumentTransfer>(std::move(request), std::move(done), options_.policy,
                                              options_.use_proxy_variables, clock_);
  });
}

void Fetcher::Start(const void* owner, ApiCall call, ApiCallback done) {
  Add(owner, [&] {
    return std::make_unique<ApiTransfer>(std::move(call), std::move(done), options_.policy,
                                         options_.use_proxy_variables, clock_);
  });
}

void Fetcher::Resume(const void* owner, uint64_t tag) {
  const MutexLock lock(mutex_);
  if (loop_) loop_->Post([loop = loop_.get(), owner, tag] { loop->Resume(owner, tag); });
}

void Fetcher::Cancel(const void* owner) {
  const MutexLock lock(mutex_);
  if (loop_) loop_->Post([loop = loop_.get(), owner] { loop->Cancel(owner); });
}

}  // namespace apimeta
