// The records of a response, seen through the outputs that use them.

#include <string>

#include "absl/strings/str_cat.h"
#include "core/testing/catalog_view.h"
#include "core/testing/sql_view.h"
#include "gtest/gtest.h"

namespace apimeta {
namespace {

// Where the catalog finds the key `id` of GET /things, and where SQL tables find a list.
std::string Found(const std::string& properties, const std::string& query = "") {
  const std::string document =
      ApiDocument("/things: {get: " + Returning(Fields(properties), Query(query)) + "}");
  const CatalogView catalog(document);
  const auto& key = catalog.At("things").primary_key();
  const v1::SqlSuggestions sql =
      SqlTablesOf(TrinoRequest(document)).tables(0).endpoints(0).suggestions();
  return absl::StrCat(key.empty() ? "no key" : key[0], ", ",
                      sql.has_records() ? sql.records().records_path() : "no list");
}

std::string Rows() { return ListOf("id: {type: string}"); }

TEST(Records, AreTheSameForKeysAndForSql) {
  EXPECT_EQ(Found("a: {}, b: {}, payload: " + Rows()), "payload.id, /payload");
  EXPECT_EQ(Found("a: {}, b: {}, cursor: {}, page: {}, edges: " + Rows()), "edges.id, /edges");
  EXPECT_EQ(Found("data: " + Fields("result: " + Fields("items: " + Rows()))),
            "data.result.items.id, /data/result/items");
}

TEST(Records, AreToldFromTheLinesOfARecordByPaging) {
  const std::string properties = "a: {}, b: {}, c: {}, d: {}, items: " + Rows();
  EXPECT_EQ(Found(properties), "no key, no list");
  EXPECT_EQ(Found(properties, "page:integer"), "items.id, /items");
}

TEST(Records, AreNotWhatAnAsideHolds) {
  EXPECT_EQ(Found("id: {type: string}, warning: " + Fields("data: " + Rows()), "pageToken:string"),
            "id, no list");
}

TEST(Records, AreNotWhatIsIncludedWithThem) {
  EXPECT_EQ(Found("data: " + Rows() + ", includes: " + Fields("users: " + Rows())),
            "data.id, /data");
}

TEST(Records, AreTheListThatThePathAsksFor) {
  EXPECT_EQ(Found("a: {}, b: {}, c: {}, latest: " + Rows() + ", things: " + Rows()),
            "things.id, /things");
}

TEST(Records, MayBeOneRecordInAWrapper) {
  EXPECT_EQ(Found("meta: {}, data: " + Fields("id: {type: string}, items: " + Rows())),
            "data.id, no list");
}

}  // namespace
}  // namespace apimeta
