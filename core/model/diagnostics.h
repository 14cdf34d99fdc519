#ifndef APIMETA_CORE_MODEL_DIAGNOSTICS_H_
#define APIMETA_CORE_MODEL_DIAGNOSTICS_H_

#include <cstddef>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include "absl/container/flat_hash_set.h"
#include "apimeta/v1/diagnostic.pb.h"
#include "core/document/document.h"
#include "google/protobuf/repeated_ptr_field.h"

namespace apimeta {

// The longest name and description that a result holds, so that every record fits in a batch.
inline constexpr size_t kMaxNameBytes = size_t{4} << 10;
inline constexpr size_t kMaxTextBytes = size_t{32} << 10;

// A queue of diagnostics, in the order in which they arose and without repeats.
class Diagnostics {
 public:
  // `place` may be empty. `path` is the key under `paths` that this is about, if any.
  void Warn(v1::DiagnosticCode code, Place place, std::string message, std::string_view path = {});
  void Inform(v1::DiagnosticCode code, Place place, std::string message,
              std::string_view path = {});

  // Adds the warnings of `other`, which must outlive this, each with `prefix` before its message.
  void AddWarningsOf(const Diagnostics& other, int source_index, std::string_view prefix);

  // The text of a scalar. If it exceeds `max_bytes`, it is cut and a warning is added.
  std::string_view Fit(Place scalar, size_t max_bytes = kMaxTextBytes);
  // The same for a text that was made from `place`.
  std::string_view Fit(std::string_view text, size_t max_bytes, Place place);
  // The same for the key of a member, with the limit kMaxNameBytes.
  std::string_view FitKey(Place member);
  // The leading enum values that fit in one record of a result. Warns at `place` if any is dropped.
  std::span<const std::string_view> Fit(std::span<const std::string_view> values, Place place);

  // Moves diagnostics to `out` until about `max_bytes` are written. Returns the bytes written.
  size_t Drain(size_t max_bytes, google::protobuf::RepeatedPtrField<v1::Diagnostic>& out);

  bool drained() const { return drained_ == entries_.size(); }
  int count() const { return entries_.size(); }
  int warnings() const { return warnings_; }

 private:
  struct Entry {
    v1::Severity severity;
    v1::DiagnosticCode code;
    Place place;
    std::string message;
    std::string_view path;
    int source_index = 0;
  };

  void Add(Entry entry);

  std::deque<Entry> entries_;
  // The place, message and path of each entry, to detect repeats.
  absl::flat_hash_set<std::tuple<const Value*, std::string_view, std::string_view>> seen_;
  size_t drained_ = 0;
  int warnings_ = 0;
};

}  // namespace apimeta

#endif  // APIMETA_CORE_MODEL_DIAGNOSTICS_H_
