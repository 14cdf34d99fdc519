#include "core/document/parse.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace apimeta {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

// The document as compact JSON, or the error's message.
std::string Read(std::string text, Limits limits = {}) {
  Budget budget(limits);
  const auto document = ParseDocument("d", "d", std::move(text), budget);
  return document.ok() ? ToText((*document)->root()) : std::string(document.status().message());
}

TEST(ParseJson, KeepsNumbersAsWritten) {
  EXPECT_EQ(Read(R"({"max": 18446744073709552000 , "x": [-1.50e999, true, null, {}]})"),
            R"({"max":18446744073709552000,"x":[-1.50e999,true,null,{}]})");
}

TEST(ParseJson, DecodesEscapes) {
  EXPECT_EQ(Read("\xEF\xBB\xBF"
                 R"({"caf\u00e9": "a\/b\ud83d\udce6\ud83d"})"),
            "{\"café\":\"a/b📦\uFFFD\"}");
}

TEST(ParseJson, PlacesEachKindOfFault) {
  EXPECT_THAT(Read("{\n  \"a\": 1\n  \"b\": 2\n}"), HasSubstr("line 3, column 3"));
  EXPECT_THAT(Read("{\n  \"a\": tru\n}"), HasSubstr("line 2, column 8"));
  EXPECT_THAT(Read("{\n  \"a\": 1,\n}"), HasSubstr("line 3"));
  EXPECT_THAT(Read("{\"a\": [1,]}"), HasSubstr("line 1, column 10"));
  EXPECT_THAT(Read("{\n  \"é\": \"x\n}"), HasSubstr("line 2, column 10"));
  EXPECT_THAT(Read("{\n  \"a\": \"caf\xE9\"}"), AllOf(HasSubstr("column 12"), HasSubstr("UTF-8")));
  EXPECT_THAT(Read("{\"a\": \"\\d\"}"), HasSubstr("starts no escape"));
  EXPECT_THAT(Read("{\"a\": [1,"), HasSubstr("cut short"));
  EXPECT_THAT(Read("{\"a\": {\"b\": 1}"), HasSubstr("not valid JSON"));
  EXPECT_THAT(Read("{\"a\": [[{}"), HasSubstr("not valid JSON"));
  EXPECT_THAT(Read("{\"a\": \"b\": 1}"), HasSubstr("not valid JSON"));
  EXPECT_THAT(Read("{} {}"), HasSubstr("text follows"));
}

TEST(ParseYaml, TakesKeysAsWrittenAndValuesByTheCoreSchema) {
  EXPECT_EQ(Read("on: no\n007: ~\n200: True\nnull: '1'\na: !!str 2\nb: 1.5\nc: 1.2.3"),
            R"({"on":"no","007":null,"200":true,"null":"1","a":"2","b":1.5,"c":"1.2.3"})");
  EXPECT_EQ(Read("{a: b}"), R"({"a":"b"})");
  EXPECT_EQ(Read("# nothing\n"), "null");
  EXPECT_EQ(Read("---\na: 1\n---\n"), R"({"a":1})");
}

TEST(ParseYaml, MergedKeysYieldToOwnAndEarlierOnes) {
  EXPECT_EQ(Read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2, w: 2}\nc: {x: 0, <<: [*a, *b], w: 0}"),
            R"({"a":{"x":1,"y":1},"b":{"y":2,"z":2,"w":2},"c":{"x":0,"y":1,"z":2,"w":0}})");
}

TEST(ParseYaml, ReadsUnusualKeys) {
  EXPECT_EQ(Read("&k a: 1\nb: *k\nc: {*k : 2}\nid: {{uuid}}"),
            R"({"a":1,"b":"a","c":{"a":2},"id":{"?":null}})");
}

TEST(ParseYaml, ReadsUtf16) {
  EXPECT_EQ(Read(std::string("\xFF\xFE{\0\"\0\xE9\0\"\0:\0 \0"
                             "1\0}\0",
                             18)),
            R"({"é":1})");
}

TEST(ParseYaml, PlacesFaults) {
  EXPECT_THAT(Read("a: 1\n b: 2"), HasSubstr("line 2, column 3"));
  EXPECT_THAT(Read("a:\n\tb: 2"), HasSubstr("not tabs"));
  EXPECT_THAT(Read("a:\u00A01\nb: 2"), HasSubstr("no-break space"));
  EXPECT_THAT(Read("```yaml\na: 1\n```"), HasSubstr("Markdown fence"));
  EXPECT_THAT(Read("// Ours\n{\n\"a\": 1}"), HasSubstr("starts with a comment"));
  EXPECT_THAT(Read("a: 'x\u0092'"), HasSubstr("U+0092"));
  EXPECT_THAT(Read("a: x\u2028y\nb: 1"),
              AllOf(HasSubstr("line 1, column 5"), HasSubstr("separator")));
  EXPECT_THAT(Read(R"(a: "\ud83d\ude00")"), HasSubstr("surrogate pair"));
  EXPECT_THAT(Read("a: &a [*a]"), HasSubstr("no anchor 'a'"));
  EXPECT_THAT(Read("a: 1\n---\nb: 2"), AllOf(HasSubstr("line 3"), HasSubstr("second document")));
  EXPECT_THAT(Read("a: 1\nb: caf\xE9 x"), AllOf(HasSubstr("line 2"), HasSubstr("UTF-8")));
}

TEST(Parse, TheLastOfARepeatedKeyCounts) {
  EXPECT_EQ(Read(R"({"a": 1, "b": 2, "a": 3})"), R"({"b":2,"a":3})");
}

TEST(Parse, LimitsNesting) {
  const std::string deep = "{\"a\":" + std::string(600, '[') + std::string(600, ']') + "}";
  EXPECT_THAT(Read(deep), HasSubstr("--max-depth"));
  EXPECT_THAT(Read("- " + deep), HasSubstr("--max-depth"));
  EXPECT_THAT(Read("a: &a [[[1]]]\nb: [[*a]]", {.max_depth = 5}), HasSubstr("--max-depth"));
  EXPECT_EQ(Read("a: &a [[[1]]]\nb: [*a]", {.max_depth = 5}), R"({"a":[[[1]]],"b":[[[[1]]]]})");
}

TEST(Parse, LimitsAliasExpansion) {
  std::string text = "k0: &k0 [x]\n";
  for (int i = 1; i < 40; ++i) {
    absl::StrAppend(&text, "k", i, ": &k", i, " [*k", i - 1, ", *k", i - 1, "]\n");
  }
  EXPECT_THAT(Read(text, {.max_document_bytes = 1 << 20}), HasSubstr("--max-document-bytes"));
}

}  // namespace
}  // namespace apimeta
