#ifndef APIMETA_CLIENTS_CLI_PRINTER_H_
#define APIMETA_CLIENTS_CLI_PRINTER_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "apimeta/v1/job.pb.h"
#include "clients/cli/options.h"
#include "clients/cli/result_sink.h"
#include "clients/cli/scratch_disk.h"
#include "core/base/message_arena.h"
#include "core/render/format.h"

namespace apimeta::cli {

// Writes batches of records to standard output as text. The command renders on its own side, so
// that it works with any server, and can put several results under one header.
class Printer {
 public:
  // `format` is a value of --format. `request` gives the job and its options.
  // For an inventory or a file for another engine, which need the documents, it asks the server to
  // render.
  Printer(v1::JobRequest& request, std::string_view format, Verbosity verbosity);

  absl::Status Print(const v1::JobBatch& batch);
  // Prints a serialised batch, and returns it parsed. The result lives until the next call. It may
  // lack a catalog's nodes and relations, since jsonl is made without parsing them.
  absl::StatusOr<const v1::JobBatch*> PrintSerialized(std::string_view bytes);

  const ResultSink& output() const { return output_; }

 private:
  // Sets the `render` of a request, and from then on writes the text that the server sends.
  void LeaveToServer(v1::RenderOptions& render);

  const v1::RenderOptions options_;
  ResultSink output_;
  ScratchDisk disk_;
  absl::StatusOr<std::unique_ptr<render::Format>> format_;
  MessageArena<v1::JobBatch> arena_;
  std::string lines_;
};

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_PRINTER_H_
