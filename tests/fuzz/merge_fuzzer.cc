// Merges a Starlake table into an existing file.

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "tests/fuzz/checks.h"
#include "utf8_validity.h"

namespace apimeta::fuzz {
namespace {

void Fuzz(std::string_view input) {
  // No other text gets into a request.
  if (!utf8_range::IsStructurallyValid(input)) return;
  v1::JobRequest request = StoreRequest();
  v1::StarlakeConfig& config = *request.mutable_starlake()->mutable_config();
  config.set_sanitize_attribute_name(input.size() % 2 == 0 ? v1::SANITIZE_ATTRIBUTE_NAME_ON_EXTRACT
                                                           : v1::SANITIZE_ATTRIBUTE_NAME_ON_LOAD);
  v1::StarlakeDomainConfig& domain = *config.add_domains();
  domain.set_name("sales");
  v1::StarlakeRoute& route = *domain.add_routes();
  route.add_paths("/v1/customers");
  route.set_table_name("customers");
  v1::StarlakeExistingFile& file = *request.mutable_starlake()->add_existing_files();
  file.set_path("sales/customers.sl.yml");
  file.set_text(input);
  if (const absl::StatusOr<v1::JobBatch> result = RunChecked(request); result.ok()) {
    Require(result->starlake().files(1).state() != v1::STARLAKE_FILE_STATE_CREATED,
            "The file is merged");
  }
}

}  // namespace
}  // namespace apimeta::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  apimeta::fuzz::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
