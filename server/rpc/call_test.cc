#include "server/rpc/call.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <future>
#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "io/fake_clock.h"

namespace apimeta {
namespace {

using std::chrono::seconds;
using testing::HasSubstr;

v1::ExtractCatalogRequest Request(int paths, const std::string& schema) {
  std::string text = "openapi: 3.0.3\ninfo: {title: Shop, version: '1'}\npaths:\n";
  for (int i = 0; i < paths; ++i) {
    absl::StrAppend(&text, "  /things", i,
                    ": {get: {tags: [shop], responses: {'200': {content: {application/json: "
                    "{schema: ",
                    schema, "}}}}}}\n");
  }
  v1::ExtractCatalogRequest request;
  request.mutable_source()->set_text(text);
  return request;
}

// Its catalog takes several batches.
v1::ExtractCatalogRequest LargeRequest() {
  return Request(3000, "{properties: {id: {type: string}}}");
}

void AwaitCount(const std::atomic<int>& counter, int count) {
  for (int seen = counter; seen < count; seen = counter) counter.wait(seen);
}

// A client that sends one message, and takes either every message of the server's or none.
struct FakeClient : Transport {
  FakeClient(CallEnvironment environment, const google::protobuf::Message& request, bool reads)
      : request(request.SerializeAsString()),
        reads(reads),
        call(std::make_shared<Call>(environment, *this, Caller(), request.GetDescriptor())) {
    call->Start();
  }

  void Send(const std::string& bytes) {
    call->OnRead(std::ssize(bytes), [bytes](google::protobuf::MessageLite& message) {
      return message.ParseFromString(bytes);
    });
  }
  void AwaitWrites(int count) const { AwaitCount(writes, count); }

  void Read() override {
    ++read_calls;
    read_calls.notify_all();
    if (!request.empty()) Send(std::exchange(request, ""));
  }
  void Write(std::string message) override {
    last_message = std::move(message);
    ++writes;
    writes.notify_all();
    if (reads) call->OnWritten(true);
  }
  void Abort() override {
    aborted = true;
    call->OnWritten(false);
  }
  void Finish(const absl::Status& outcome) override {
    std::promise<absl::Status>(std::move(finished)).set_value(outcome);
  }

  std::string request;
  const bool reads;
  const std::shared_ptr<Call> call;
  std::atomic<int> read_calls = 0;
  std::atomic<int> writes = 0;
  std::atomic<bool> aborted = false;
  std::string last_message;
  std::promise<absl::Status> finished;
  std::future<absl::Status> status = finished.get_future();
};

class CallTest : public testing::Test {
 public:
  CallEnvironment Environment() {
    return {limits_, clock, admission, workers_, stopper_, fetcher_};
  }

  // Returns when the event that is running has ended.
  void Flush() {
    std::promise<void> reached;
    std::future<void> done = reached.get_future();
    workers_.Post(Caller(), [reached = std::move(reached)]() mutable { reached.set_value(); });
    done.wait();
  }

  FakeClock clock;
  Admission admission{{}, clock};

 private:
  const Limits limits_{.fetch_timeout_seconds = 30, .call_timeout_seconds = 300};
  WorkerPool stopper_{1};
  WorkerPool workers_{1};
  Fetcher fetcher_{{}, clock};
};

TEST_F(CallTest, AStalledReaderHoldsNoWorkerAndIsFinishedAfterItsWrite) {
  FakeClient stalled(Environment(), LargeRequest(), /*reads=*/false);
  stalled.AwaitWrites(1);
  stalled.call->OnCancelled();

  FakeClient other(Environment(), LargeRequest(), /*reads=*/true);
  EXPECT_EQ(other.status.get(), absl::OkStatus());
  EXPECT_GT(other.writes, 2);
  v1::ExtractCatalogResponse last_batch;
  ASSERT_TRUE(last_batch.ParseFromString(other.last_message));
  EXPECT_EQ(last_batch.summary().datasets(), 3000);

  EXPECT_EQ(stalled.status.wait_for(seconds(0)), std::future_status::timeout);
  stalled.call->OnWritten(false);
  EXPECT_EQ(stalled.status.get().code(), absl::StatusCode::kCancelled);
  EXPECT_EQ(stalled.writes, 1);
}

TEST_F(CallTest, TheTimeoutBreaksAStreamThatIsNotRead) {
  FakeClient stalled(Environment(), LargeRequest(), /*reads=*/false);
  stalled.AwaitWrites(1);
  clock.Advance(seconds(300));
  EXPECT_EQ(clock.AwaitAlarm(seconds(2)), seconds(2));
  EXPECT_FALSE(stalled.aborted);
  clock.Advance(seconds(2));
  const absl::Status status = stalled.status.get();
  EXPECT_TRUE(stalled.aborted);
  EXPECT_EQ(ReasonOf(status), v1::ERROR_REASON_LIMIT_EXCEEDED);
  EXPECT_THAT(status.message(), HasSubstr("--call-timeout-seconds"));
}

TEST_F(CallTest, AStoppedCallLeavesSoonAlthoughItIsNotRead) {
  FakeClient stalled(Environment(), LargeRequest(), /*reads=*/false);
  stalled.AwaitWrites(1);
  stalled.call->Stop(absl::UnavailableError("busy"));
  clock.Advance(clock.AwaitAlarm(seconds(2)));
  EXPECT_EQ(stalled.status.get(), absl::UnavailableError("busy"));
  EXPECT_EQ(admission.load().calls, 0);
}

TEST_F(CallTest, EachMessageOfAResolverRestartsTheWaitForTheNext) {
  v1::ExtractWithResolverRequest message;
  *message.mutable_start()->mutable_catalog() = Request(1, "{$ref: a.json}");
  FakeClient client(Environment(), message, /*reads=*/true);
  client.AwaitWrites(1);
  clock.Advance(seconds(20));
  message.mutable_answer()->set_uri("a.json");
  message.mutable_answer()->mutable_chunk()->set_data("{");
  client.Send(message.SerializeAsString());
  AwaitCount(client.read_calls, 3);  // The call has begun on that message.
  Flush();
  clock.Advance(seconds(29));
  EXPECT_EQ(clock.AwaitAlarm(seconds(1)), seconds(1));
  clock.Advance(seconds(1));
  EXPECT_THAT(client.status.get().message(),
              HasSubstr("answer for 'a.json' exceeds the limit of 30 seconds"));
}

TEST_F(CallTest, AClientThatSendsNothingTimesOut) {
  FakeClient client(Environment(), v1::ExtractWithResolverRequest(), /*reads=*/true);
  EXPECT_EQ(clock.AwaitAlarm(seconds(30)), seconds(30));
  clock.Advance(seconds(30));
  EXPECT_THAT(client.status.get().message(), HasSubstr("first message"));
}

TEST_F(CallTest, ALargeBatchIsChargedUntilItIsWritten) {
  std::string fields;
  for (int i = 0; i < 100; ++i) absl::StrAppend(&fields, "f", i, ": *text, ");
  v1::ExtractStarlakeRequest request;
  *request.mutable_source() =
      Request(1, absl::StrCat("{properties: {id: &text {type: string, example: ",
                              std::string(9000, 'x'), "}, ", fields, "}}"))
          .source();
  FakeClient stalled(Environment(), request, /*reads=*/false);
  stalled.AwaitWrites(1);
  stalled.call->OnWritten(true);  // The domain comes before its table.
  stalled.AwaitWrites(2);
  ASSERT_GT(stalled.last_message.size(), 800'000);
  clock.Advance(seconds(300));
  clock.AwaitAlarm(seconds(2));  // The job is gone by now.
  EXPECT_EQ(admission.load().memory_bytes, std::ssize(stalled.last_message) - (512 << 10));
  stalled.call->OnWritten(true);
  stalled.status.wait();
  EXPECT_EQ(admission.load().memory_bytes, 0);
}

}  // namespace
}  // namespace apimeta
