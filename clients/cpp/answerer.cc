#include "clients/cpp/answerer.h"

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "clients/cpp/job_messages.h"
#include "core/base/text.h"

namespace apimeta {
namespace {

constexpr std::streamsize kChunkBytes = 256 << 10;

}  // namespace

Answerer::Answerer(absl::Span<const Resolver> resolvers, Write write)
    : resolvers_(resolvers), write_(std::move(write)), thread_([this](const std::stop_token& stop) {
        while (const std::optional<v1::DocumentRequest> question = NextQuestion(stop)) {
          if (!Answer(*question, stop)) return;
        }
      }) {}

void Answerer::Ask(v1::DocumentRequest question) {
  const MutexLock lock(mutex_);
  questions_.push_back(std::move(question));
  asked_.Signal();
}

void Answerer::AskForUploads(const v1::JobRequest& request) {
  const std::vector<const v1::Source*> sources = SourcesOf(request);
  for (int i = 0; i < std::ssize(sources); ++i) {
    if (sources[i] == nullptr || sources[i]->body_case() != v1::Source::BODY_NOT_SET) continue;
    v1::DocumentRequest upload;
    upload.set_uri(sources[i]->uri());
    upload.set_source_index(i);
    Ask(std::move(upload));
  }
}

void Answerer::Stop() {
  thread_.request_stop();
  if (thread_.joinable()) thread_.join();
}

std::optional<v1::DocumentRequest> Answerer::NextQuestion(const std::stop_token& stop) {
  const std::stop_callback wake(stop, [this] {
    const MutexLock lock(mutex_);
    asked_.Signal();
  });
  const MutexLock lock(mutex_);
  while (questions_.empty() && !stop.stop_requested()) asked_.Wait(mutex_);
  if (stop.stop_requested()) return std::nullopt;
  v1::DocumentRequest question = std::move(questions_.front());
  questions_.pop_front();
  return question;
}

bool Answerer::Answer(const v1::DocumentRequest& question, const std::stop_token& stop) {
  v1::ExtractWithResolverRequest message;
  v1::DocumentAnswer& answer = *message.mutable_answer();
  answer.set_uri(question.uri());
  answer.set_source_index(question.source_index());

  const auto source = static_cast<size_t>(question.source_index());
  const absl::StatusOr<Resolution> found = source < resolvers_.size() && resolvers_[source]
                                               ? resolvers_[source](question)
                                               : absl::StatusOr<Resolution>(Resolution());
  if (!found.ok()) {
    // A file's name need not be UTF-8, but a protobuf string must.
    answer.set_error(Printable(found.status().message()));
    return write_(message);
  }
  if (found->content == nullptr) {
    answer.mutable_fetch();
    return write_(message);
  }

  std::istream& content = *found->content;
  v1::DocumentChunk& chunk = *answer.mutable_chunk();
  std::string& data = *chunk.mutable_data();
  while (!chunk.last()) {
    data.resize(kChunkBytes);
    content.read(data.data(), kChunkBytes);
    data.resize(content.gcount());
    if (content.eof()) {
      chunk.set_last(true);
      chunk.set_final_uri(found->final_uri);
    } else if (content.fail()) {
      answer.set_error("reading it failed");
      return write_(message);
    }
    if (stop.stop_requested() || !write_(message)) return false;
  }
  return true;
}

}  // namespace apimeta
