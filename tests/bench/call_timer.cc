// usage: call_timer ADDRESS FILE CLIENTS CALLS
//
// Each client has a connection and asks for the file's catalog, one call after another. Prints as
// JSON the calls a second, and the latency in milliseconds. Each client's first call is not timed.

#include <atomic>
#include <barrier>
#include <iostream>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "clients/cpp/client.h"
#include "tests/bench/timing.h"

namespace apimeta::bench {
namespace {

int Measure(const std::string& address, const std::string& file, int clients, int calls) {
  v1::JobRequest request;
  request.mutable_catalog()->mutable_source()->set_content(BytesOfFile(file));
  request.mutable_catalog()->mutable_options()->set_schema("untagged");
  std::atomic<bool> failed = false;
  const auto call = [&](const Client& client) {
    v1::JobRequest copy = request;
    const Stopwatch watch;
    const absl::Status status = client.Run(
        std::move(copy), {}, [](const v1::JobBatch&) { return absl::OkStatus(); }, {.retries = 0});
    if (!status.ok() && !failed.exchange(true)) std::cerr << status << "\n";
    return watch.milliseconds();
  };

  std::vector<double> latencies(calls);
  std::atomic<int> next = 0;
  Stopwatch watch;
  std::barrier connected(clients, [&]() noexcept { watch = Stopwatch(); });
  std::vector<std::jthread> threads(clients);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      const Client client = Client::ForAddress(address);
      call(client);
      connected.arrive_and_wait();
      for (int i = next++; i < calls; i = next++) latencies[i] = call(client);
    });
  }
  threads.clear();
  std::cout << absl::StrFormat(R"({"rate": %.1f, "p50": %.3f, "p99": %.3f})",
                               calls * 1000 / watch.milliseconds(), Quantile(latencies, 0.5),
                               Quantile(latencies, 0.99))
            << "\n";
  return failed ? 1 : 0;
}

}  // namespace
}  // namespace apimeta::bench

int main(int argc, char** argv) {
  if (argc != 5) {
    std::cerr << "usage: call_timer ADDRESS FILE CLIENTS CALLS\n";
    return 2;
  }
  return apimeta::bench::Measure(argv[1], argv[2], std::stoi(argv[3]), std::stoi(argv[4]));
}
