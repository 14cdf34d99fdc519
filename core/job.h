#ifndef APIMETA_CORE_JOB_H_
#define APIMETA_CORE_JOB_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/job.pb.h"
#include "apimeta/v1/resolver.pb.h"
#include "apimeta/v1/source.pb.h"
#include "core/base/limits.h"

namespace apimeta {

// Runs one request, from its documents to its batches of results. It does no I/O and never blocks:
// it says which documents it lacks, and the caller fetches them.
//
//   while (!(needed = job->Advance()).empty()) Supply() or Decline() each of `needed`;
//   while (job->NextBatch(batch)) send(batch);
//
// Not thread-safe. After any error the job can only be destroyed. ReasonOf() in
// core/base/error_reason.h says what kind of error it was.
class Job {
 public:
  // Checks the request's options. No document is parsed yet.
  static absl::StatusOr<std::unique_ptr<Job>> Create(v1::JobRequest request,
                                                     const Limits& limits = {},
                                                     Checkpoint checkpoint = nullptr);

  virtual ~Job() = default;

  // The request's sources, for their `url`, `uri` and `headers`. Once a source is being read, its
  // `text`, `content` and `documents` have been moved out of it.
  virtual int source_count() const = 0;
  virtual const v1::Source& source(int index) const = 0;

  // Reads as far as the supplied documents allow, and returns a request for each missing document.
  // No document is requested twice. Call it again when each has been supplied or declined. Empty
  // means that the result is ready.
  //
  // A source with a `url` or with no body lacks its main document. The request for that document
  // has the `url` or `uri` exactly as it was given, and no `referenced_from`.
  virtual absl::StatusOr<std::vector<v1::DocumentRequest>> Advance() = 0;

  // Parses a document that Advance() asked for. `final_uri` is where redirects led, if anywhere.
  virtual absl::Status Supply(const v1::DocumentRequest& request, std::string content,
                              std::string_view final_uri = {}) = 0;

  // Says why a document is unavailable. For a main document, Advance() then fails with `why`. For
  // any other, the message of `why` is included in the error or warning about the `$ref`.
  virtual void Decline(const v1::DocumentRequest& request, absl::Status why) = 0;

  // Whether the job reads one source after another, as an inventory does. An error in one source
  // then goes into the result, and the limits apply to each source separately.
  virtual bool reads_in_turn() const { return false; }
  // Whether Advance() must be called before the next batch. If reads_in_turn(), this becomes true
  // again after the batches of each source.
  virtual bool needs_documents() const { return false; }

  // Replaces the content of `batch` by the next batch, or returns false after the last one.
  absl::StatusOr<bool> NextBatch(v1::JobBatch& batch);
  // The same as a serialised v1::JobBatch, which is quicker.
  virtual absl::StatusOr<bool> NextSerializedBatch(std::string& bytes) = 0;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_JOB_H_
