#include "core/testing/small_api.h"

#include "core/testing/run_job.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"

namespace apimeta {

std::string One(const std::string& path, const std::string& properties, const std::string& more) {
  return "'" + path + "': {get: " + Returning("{properties: {" + properties + "}}", more) + "}, ";
}

std::string Many(const std::string& path, const std::string& properties) {
  return One(path, "next: {}, data: {type: array, items: {properties: {" + properties + "}}}");
}

CatalogView ViewOf(const std::string& paths, const std::string& options) {
  v1::JobRequest request = CatalogRequest(ApiDocument(paths));
  EXPECT_TRUE(google::protobuf::TextFormat::MergeFromString(
      options, request.mutable_catalog()->mutable_options()));
  return CatalogView(request);
}

}  // namespace apimeta
