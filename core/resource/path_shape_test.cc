#include "core/resource/path_shape.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace apimeta {
namespace {

TEST(PathShape, LeavesOutVersionsOfEveryForm) {
  for (const char* path :
       {"/v2/users", "/2/users", "/1.1/users", "/2010-04-01/users", "/v2b3/users",
        "/2019-01-01-preview/users", "/V1p1beta1/users", "/v1:users"}) {
    EXPECT_EQ(PathShape(path).shape, "/users") << path;
  }
}

TEST(PathShape, KeepsAWordThatStartsLikeAVersion) {
  EXPECT_EQ(PathShape("/users/{id}/2fa").shape, "/users/{}/2fa");
  EXPECT_EQ(PathShape("/v2/1-clicks").shape, "/1-clicks");
  EXPECT_EQ(PathShape("/v2LoggingOptions").shape, "/v2LoggingOptions");
}

TEST(PathShape, TakesAnODataKeyForAParameter) {
  for (const char* path :
       {"/Leads({key})/Notes", "/Leads('{key}')/Notes", "/Leads(guid'{key}')/Notes"}) {
    const PathShape shape(path);
    EXPECT_EQ(shape.shape, "/Leads/{}/Notes") << path;
    EXPECT_THAT(shape.parameters, testing::ElementsAre("key")) << path;
  }
  EXPECT_EQ(PathShape("/Leads({key})").own_parameter, "key");
}

TEST(PathShape, TakesNoODataFunctionForARecord) {
  for (const char* path : {"/near(city='{city}')", "/delta()", "/cell({row},{column})", "/({a})",
                           "/Leads({key}", "/Leads(')", "/file.{a}({b})"}) {
    EXPECT_THAT(PathShape(path).parameters, testing::IsEmpty()) << path;
  }
}

TEST(PathShape, HasASubjectWithoutItsVerbs) {
  EXPECT_EQ(PathShape("/users/list").Subject(), "user");
  EXPECT_EQ(PathShape("/getAllUsers").Subject(), "user");
  EXPECT_EQ(PathShape("/list/{id}").Subject(), "list");
  EXPECT_EQ(PathShape("/list-members").Subject(), "listmember");
  EXPECT_EQ(PathShape("/users/{id}/list").Subject(), "");
  EXPECT_EQ(PathShape("/search").Subject(), "");
}

}  // namespace
}  // namespace apimeta
