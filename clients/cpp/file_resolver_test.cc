#include "clients/cpp/file_resolver.h"

#include <sys/stat.h>

#include <fstream>
#include <iterator>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace apimeta {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class FileResolverTest : public testing::Test {
 protected:
  void SetUp() override {
    base_ = fs::canonical(testing::TempDir()) /
            testing::UnitTest::GetInstance()->current_test_info()->name();
    fs::remove_all(base_);
    root_ = base_ / "api";
    Save(root_ / "types/money.yaml", "money");
    Save(base_ / "api-private/notes.yaml", "notes");
  }

  static void Save(const fs::path& path, std::string_view text) {
    fs::create_directories(path.parent_path());
    std::ofstream(path) << text;
  }

  // The document, or else what the server would be told.
  std::string Ask(const std::string& uri, const std::string& from = "openapi.yaml") const {
    v1::DocumentRequest request;
    request.set_uri(uri);
    request.mutable_referenced_from()->set_document(from);
    const absl::StatusOr<Resolution> found = MakeFileResolver(root_).value()(request);
    if (!found.ok()) return found.status().ToString();
    if (found->content == nullptr) return "fetch";
    return {std::istreambuf_iterator<char>(*found->content), {}};
  }

  fs::path base_;
  fs::path root_;
};

TEST_F(FileResolverTest, ReadsBelowTheRootInEveryFormOfUri) {
  const std::string path = FileUri(root_ / "types/money.yaml").substr(7);
  for (const char* start : {"file://", "file:", "FILE://", "file://localhost", ""}) {
    EXPECT_EQ(Ask(start + path), "money") << start;
  }
  EXPECT_EQ(Ask("types/money.yaml"), "money");
}

TEST_F(FileResolverTest, EncodesAndDecodesNames) {
  EXPECT_EQ(FileUri("/a b/é+#?%.yaml"), "file:///a%20b/%C3%A9+%23%3F%25.yaml");
  Save(root_ / "a b/é+#?%20.yaml", "odd");
  EXPECT_EQ(Ask(FileUri(root_ / "a b/é+#?%20.yaml")), "odd");
}

TEST_F(FileResolverTest, RefusesWhatIsOutsideWhetherItExistsOrNot) {
  for (const std::string& uri :
       {FileUri(base_ / "api-private/notes.yaml"), FileUri(base_ / "absent.yaml"),
        std::string("../api-private/notes.yaml"), std::string("%2E%2E%2Fapi-private/notes.yaml")}) {
    EXPECT_THAT(Ask(uri), HasSubstr("OUT_OF_RANGE")) << uri;
  }
}

TEST_F(FileResolverTest, JudgesALinkByItsTarget) {
  fs::create_symlink("types/money.yaml", root_ / "inside.yaml");
  fs::create_symlink("../api-private", root_ / "outside");
  EXPECT_EQ(Ask("inside.yaml"), "money");
  EXPECT_THAT(Ask("outside/notes.yaml"), HasSubstr("OUT_OF_RANGE"));
  EXPECT_THAT(Ask("absent/../outside/notes.yaml"), HasSubstr("OUT_OF_RANGE"));
}

TEST_F(FileResolverTest, TheRootMayBeALink) {
  fs::create_symlink("api", base_ / "current");
  root_ = base_ / "current/";
  EXPECT_EQ(Ask(FileUri(root_ / "types/money.yaml")), "money");
}

TEST_F(FileResolverTest, GivesRegularFilesAlone) {
  ASSERT_EQ(mkfifo((root_ / "pipe").c_str(), 0600), 0);
  EXPECT_THAT(Ask("pipe"), HasSubstr("not a regular file"));
  EXPECT_THAT(Ask("types"), HasSubstr("not a regular file"));
  EXPECT_THAT(Ask("absent.yaml"), HasSubstr("NOT_FOUND"));
  EXPECT_THAT(Ask("types/money.yaml%00.json"), HasSubstr("NUL"));
}

TEST_F(FileResolverTest, LeavesHttpToTheServerAndRefusesOtherPlaces) {
  EXPECT_EQ(Ask("https://example.com/money.yaml"), "fetch");
  EXPECT_THAT(Ask("urn:example:money"), HasSubstr("only files and HTTP(S)"));
  EXPECT_THAT(Ask("file://example.com/money.yaml"), HasSubstr("another host"));
}

TEST_F(FileResolverTest, ADocumentFromAUrlReachesNoFile) {
  EXPECT_THAT(Ask(FileUri(root_ / "types/money.yaml"), "https://example.com/a.yaml"),
              HasSubstr("PERMISSION_DENIED"));
}

TEST_F(FileResolverTest, TheRootMustBeAFolder) {
  EXPECT_FALSE(MakeFileResolver(root_ / "absent").ok());
  EXPECT_FALSE(MakeFileResolver(root_ / "types/money.yaml").ok());
}

}  // namespace
}  // namespace apimeta
