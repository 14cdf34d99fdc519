#include "server/limit_flags.h"

#include <CLI/CLI.hpp>
#include <cstdint>
#include <limits>
#include <string>

namespace apimeta {

void AddLimitFlags(CLI::App& app, Limits& limits) {
  constexpr int64_t kMaxCount = std::numeric_limits<int32_t>::max();
  constexpr int64_t kMaxSeconds = 7 * 24 * 60 * 60;
  const auto add = [&app](const char* flag, int64_t& member, int64_t max, const char* help) {
    return app.add_option(flag, member, help)
        ->group("Limits")
        ->type_name("N")
        ->capture_default_str()
        ->check(CLI::Range(int64_t{1}, max).description(""));
  };
  const CLI::Validator size = CLI::AsSizeValue(/*kb_is_1000=*/true).description("");

  add("--max-document-bytes", limits.max_document_bytes, std::numeric_limits<uint32_t>::max(),
      "One document, decompressed and with YAML aliases expanded. Takes units: 64MiB")
      ->transform(size);
  add("--max-call-bytes", limits.max_call_bytes, int64_t{1} << 40,
      "All the documents of a call. Takes units: 1GiB")
      ->transform(size);
  add("--max-documents", limits.max_documents, kMaxCount,
      "Documents that a call reads or asks for");
  add("--max-depth", limits.max_depth, kHighestMaxDepth,
      "Levels of nesting in a document, and of schemas composed of one another");
  add("--max-composition-steps", limits.max_composition_steps, kMaxCount,
      "Steps that flattening allOf, anyOf and oneOf may take");
  add("--max-records", limits.max_records, kMaxCount, "Records in a result");
  add("--fetch-timeout-seconds", limits.fetch_timeout_seconds, kMaxSeconds,
      "One fetch with its redirects and retries, or the wait for a resolver's next message");
  add("--call-timeout-seconds", limits.call_timeout_seconds, kMaxSeconds, "A whole call");
}

}  // namespace apimeta
