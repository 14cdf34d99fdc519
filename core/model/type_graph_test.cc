// The rules for types and composition, seen through the catalog.

#include <string>

#include "absl/strings/str_cat.h"
#include "core/testing/catalog_view.h"
#include "core/testing/run_job.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace apimeta {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

CatalogView WithField(const std::string& schema, const std::string& components = "") {
  return CatalogView(ThingsDocument("{properties: {x: " + schema + "}}", components, "3.1.0"));
}

TEST(Types, AreInferredAndNamed) {
  const std::pair<const char*, const char*> cases[] = {
      {"{type: string, format: time}", "x:TIME"},
      {"{type: string, format: binary}", "x:BYTES"},
      {"{type: [integer, number]}", "x:REAL"},
      {"{type: [string, integer]}", "x:UNKNOWN"},
      {"{type: [string, null]}", "x:STRING?"},
      {"{enum: [1, 2.5, null]}", "x:REAL?"},
      {"{const: '7'}", "x:STRING"},
      {"{type: object, items: {type: string}}", "x:Collection(STRING)"},
      {"{items: {items: {type: boolean}}}", "x:Collection(Collection(BOOLEAN))"},
      {"{type: array}", "x:Collection(UNKNOWN)"},
      {"{prefixItems: [{type: integer}, {type: number}], items: false}", "x:Collection(REAL)"},
      {"{additionalProperties: {type: integer}}", "x:UNKNOWN"},
      {"{anyOf: [{type: string}, {}]}", "x:UNKNOWN"},
      {"{type: string, oneOf: [{format: date}, {format: date-time}]}", "x:STRING"},
      {"{type: object, allOf: [{type: string, format: date}]}", "x:DATE"},
      {"{anyOf: [{type: 'null'}, {type: string, format: date-time}]}", "x:DATETIME?"},
      {"{allOf: [{type: [string, integer]}, {type: string}]}", "x:STRING"},
      {"{allOf: [{type: integer}, {type: number}]}", "x:REAL"},
      {"true", "x:UNKNOWN"},
  };
  for (const auto& [schema, fields] : cases) {
    const CatalogView view = WithField(schema);
    EXPECT_EQ(view.Fields("things"), fields) << schema;
    EXPECT_THAT(view.Diagnostics(), IsEmpty()) << schema;
  }
}

TEST(Types, AllOfKeepsTheEnumValuesThatEveryMemberAllows) {
  EXPECT_THAT(
      WithField("{allOf: [{enum: [a, b]}, {enum: [b, c, d]}]}").At("things.x").enum_values(),
      ElementsAre("b"));
}

TEST(Types, AFreeFormAlternativeRequiresNothing) {
  EXPECT_EQ(WithField("{oneOf: [{required: [a], properties: {a: {}}}, {type: object}]}")
                .Fields("things.x"),
            "a:UNKNOWN");
}

TEST(Types, ANullableObjectBesideAComponentOnlyMakesItNullable) {
  EXPECT_EQ(WithField("{anyOf: [" + Ref("A") + ", {type: object, nullable: true}]}",
                      "A: {required: [a], properties: {a: {}}}")
                .Fields("things"),
            "x:A?");
}

TEST(Types, AFlawIsADiagnosticAtItsPlace) {
  const CatalogView view(ThingsDocument(
      Ref("A"),
      "A: {properties: {a: {type: text}, b: string, c: {type: string, properties: {lost: {}}}, "
      "d: {allOf: {}}, e: {$ref: }, ok: {type: integer}}}"));
  EXPECT_EQ(view.Fields("things"), "a:UNKNOWN b:UNKNOWN c:STRING d:UNKNOWN e:UNKNOWN ok:INTEGER");
  const std::string at = " api.yaml#/components/schemas/A/properties/";
  EXPECT_THAT(view.Diagnostics(),
              ElementsAre("INVALID_VALUE" + at + "a/type", "INVALID_VALUE" + at + "b",
                          "IGNORED_KEYWORD" + at + "c/properties", "INVALID_VALUE" + at + "d/allOf",
                          "BROKEN_REFERENCE" + at + "e/$ref"));
}

TEST(Composition, FlattensInDocumentOrder) {
  const CatalogView view(ThingsDocument(
      "{oneOf: [{properties: {a: {type: string}}}], properties: {b: {type: string}}, "
      "allOf: [{properties: {c: {type: string}, a: {format: date}}}]}"));
  EXPECT_EQ(view.Fields("things"), "a:DATE b:STRING c:STRING");
}

TEST(Composition, RequiresOnlyWhatEveryAlternativeDoes) {
  const CatalogView view(
      ThingsDocument("{properties: {a: {}, b: {}, c: {}, d: {}}, allOf: [{required: [d]}], "
                     "oneOf: [{required: [a, b]}, {required: [a, c, e], properties: {e: {}}}]}"));
  EXPECT_EQ(view.Fields("things"), "a:UNKNOWN! b:UNKNOWN c:UNKNOWN d:UNKNOWN! e:UNKNOWN");
}

TEST(Composition, MergesAPropertyThatMembersShare) {
  const CatalogView view(ThingsDocument(
      "{oneOf: [{properties: {kind: {enum: [a]}, in: {properties: {p: {type: integer}}}}}, "
      "{properties: {kind: {enum: [b]}, in: {properties: {p: {type: number}, q: {}}}}}]}"));
  EXPECT_THAT(view.At("things.kind").enum_values(), ElementsAre("a", "b"));
  EXPECT_EQ(view.Fields("things.in"), "p:REAL q:UNKNOWN");
}

TEST(Composition, ConditionalPropertiesAreOptionalFields) {
  const CatalogView view = WithField(
      "{properties: {a: {type: string}}, if: {}, else: {properties: {c: {type: boolean}}}, "
      "then: {required: [b], properties: {a: {const: x}, b: {type: integer}}}}");
  EXPECT_EQ(view.Fields("things.x"), "a:STRING c:BOOLEAN b:INTEGER");
  EXPECT_THAT(view.At("things.x.a").enum_values(), IsEmpty());
}

TEST(Composition, AWrapperKeepsTheComponentAndAddsItsAnnotations) {
  const CatalogView view =
      WithField("{description: mine, nullable: true, allOf: [" + Ref("P") + "]}",
                "P: {description: theirs, properties: {n: {}}}");
  EXPECT_EQ(view.Fields("things"), "x:P?");
  EXPECT_EQ(view.At("things.x").description(), "mine");
}

TEST(Composition, MixedKindsKeepAClassOfEveryObject) {
  const CatalogView view =
      WithField("{anyOf: [{type: string}, {items: {properties: {a: {}}}}, {properties: {b: {}}}]}");
  EXPECT_EQ(view.Fields("things"), "x:Collection(XClass)");
  EXPECT_EQ(view.Fields("things.x"), "b:UNKNOWN a:UNKNOWN");
  EXPECT_THAT(view.At("things.x").source_types(), ElementsAre("string", "array", "object"));
}

TEST(Composition, ASubtypeGetsNoFieldOfItsSiblingsWhicheverIsReadFirst) {
  const std::string components = absl::StrCat(
      "Pet: {required: [kind], properties: {kind: {}}, oneOf: [", Ref("Cat"), ", ", Ref("Dog"),
      "]}, Cat: {allOf: [", Ref("Pet"), ", {properties: {lives: {}}}]}, Dog: {allOf: [", Ref("Pet"),
      ", {properties: {bark: {}}}]}");
  const std::string pet = "pet: " + Ref("Pet"), cat = "cat: " + Ref("Cat");
  for (const std::string& fields : {absl::StrCat(pet, ", ", cat), absl::StrCat(cat, ", ", pet)}) {
    const CatalogView view(ThingsDocument("{properties: {" + fields + "}}", components));
    EXPECT_EQ(view.Fields("things.pet"), "kind:UNKNOWN! lives:UNKNOWN bark:UNKNOWN");
    EXPECT_EQ(view.Fields("things.cat"), "kind:UNKNOWN! lives:UNKNOWN");
  }
}

TEST(Composition, MergingRecursiveTypesEnds) {
  const CatalogView view(ThingsDocument(
      Ref("X"), absl::StrCat("X: {allOf: [", Ref("P"), ", ", Ref("Q"),
                             "]}, P: {properties: {p: {}, "
                             "next: ",
                             Ref("X"), "}}, Q: {properties: {q: {}, next: ", Ref("Q"), "}}")));
  EXPECT_EQ(view.Fields("things.next.next.next"), "p:UNKNOWN next:NextClass q:UNKNOWN");
}

TEST(Composition, ArraysAndMapsMayHoldThemselves) {
  EXPECT_EQ(WithField(Ref("A"), "A: {items: " + Ref("A") + "}").Fields("things"),
            "x:Collection(UNKNOWN)");
  EXPECT_EQ(WithField(Ref("A"), "A: {additionalProperties: " + Ref("A") + "}").Fields("things"),
            "x:UNKNOWN");
  EXPECT_THAT(WithField(Ref("A"), "A: {allOf: [" + Ref("A") + "]}").Diagnostics(),
              ElementsAre("REFERENCE_LOOP api.yaml#/components/schemas/A"));
}

TEST(Composition, DiamondsAreSettledOnce) {
  std::string components = "S0: {properties: {a: {type: string}}}";
  for (int i = 1; i <= 100; ++i) {
    const std::string below = Ref(absl::StrCat("S", i - 1));
    absl::StrAppend(&components, ", S", i, ": {allOf: [", below, "], oneOf: [", below, ", ", below,
                    "]}");
  }
  EXPECT_EQ(CatalogView(ThingsDocument(Ref("S100"), components)).Fields("things"), "a:STRING");
}

TEST(Composition, ExponentialGrowthMeetsALimit) {
  // An automaton whose deterministic form has 2^30 states.
  std::string components =
      absl::StrCat("S0: {properties: {a: {anyOf: [", Ref("S0"), ", ", Ref("S1"),
                   "]}, b: ", Ref("S0"), "}}, S30: {properties: {end: {}}}");
  for (int i = 1; i < 30; ++i) {
    const std::string next = Ref(absl::StrCat("S", i + 1));
    absl::StrAppend(&components, ", S", i, ": {properties: {a: ", next, ", b: ", next, "}}");
  }
  const auto run = RunJob(CatalogRequest(ThingsDocument(Ref("S0"), components)),
                          {.limits = {.max_composition_steps = 100'000}});
  EXPECT_THAT(run.status().message(), HasSubstr("--max-composition-steps"));
}

TEST(Composition, ALongChainMeetsTheDepthLimit) {
  std::string components = "S1000: {properties: {a: {}}}";
  for (int i = 0; i < 1000; ++i) {
    absl::StrAppend(&components, ", S", i, ": {allOf: [", Ref(absl::StrCat("S", i + 1)), "]}");
  }
  EXPECT_THAT(RunJob(CatalogRequest(ThingsDocument(Ref("S0"), components))).status().message(),
              HasSubstr("--max-depth"));
}

}  // namespace
}  // namespace apimeta
