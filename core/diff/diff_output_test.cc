#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/testing/run_job.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace apimeta {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

v1::DiffCatalogsResponse Diff(const std::string& before, const std::string& after) {
  v1::JobRequest request;
  request.mutable_diff()->mutable_old_source()->set_text(before);
  request.mutable_diff()->mutable_new_source()->set_text(after);
  const absl::StatusOr<JobRun> run = RunJob(request);
  EXPECT_TRUE(run.ok()) << run.status();
  return run.ok() ? run->result.diff() : v1::DiffCatalogsResponse();
}

// Each as "IMPACT KIND old>new".
std::vector<std::string> Changes(const std::string& before, const std::string& after) {
  const v1::DiffCatalogsResponse result = Diff(before, after);
  std::vector<std::string> changes;
  for (const v1::Change& c : result.changes()) {
    changes.push_back(absl::StrCat(v1::Impact_Name(c.impact()).substr(7), " ",
                                   v1::ChangeKind_Name(c.kind()).substr(12), " ", c.old_value(),
                                   ">", c.new_value()));
  }
  return changes;
}

std::string WithFields(const std::string& properties, const std::string& more = "") {
  return ThingsDocument("{" + more + "properties: {keep: {}, " + properties + "}}");
}

TEST(Diff, JudgesAFieldForThoseWhoLoadIt) {
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {"a: {type: string}", "", "BREAKING FIELD_REMOVED string>"},
      {"", "a: {items: {type: string, format: date}}", "COMPATIBLE FIELD_ADDED >array of date"},
      {"", "a: {properties: {b: {properties: {email: {}}}}}", "PII FIELD_ADDED >object"},
      {"a: {type: integer}", "a: {type: number}", "BREAKING TYPE_CHANGED integer>number"},
      {"a: {type: number}", "a: {type: integer}", "COMPATIBLE TYPE_CHANGED number>integer"},
      {"a: {type: integer, format: int32}", "a: {type: integer}",
       "BREAKING TYPE_CHANGED int32>integer"},
      {"a: {properties: {b: {}}}", "a: {type: string}", "BREAKING TYPE_CHANGED object>string"},
      {"a: {type: object}", "a: {properties: {phone: {}}}", "PII FIELD_ADDED >any value"},
      {"a: {type: string}", "a: {type: string, nullable: true}",
       "BREAKING NULLABLE_CHANGED not null>nullable"},
      {"a: {enum: [x, y]}", "a: {enum: [z, y]}", "BREAKING ENUM_CHANGED x>z"},
      {"a: {enum: [x, y]}", "a: {enum: [y]}", "COMPATIBLE ENUM_CHANGED x>"},
      {"a: {type: string}", "a: {type: string, x-pii: email}", "PII CLASSIFICATION_CHANGED >EMAIL"},
      {"a: {type: string, format: uuid}", "a: {type: string}",
       "BREAKING FORMAT_CHANGED of format uuid>without a format"},
      {"a: {type: string, maxLength: 5}", "a: {type: string, maxLength: 9}",
       "BREAKING BOUND_CHANGED at most 5 characters>at most 9 characters"},
      {"a: {anyOf: [{type: string}, {properties: {id: {}}}]}", "a: {type: string}",
       "BREAKING TYPE_CHANGED object or string>string"},
      {"a: {anyOf: [{type: string}, {properties: {id: {}, email: {}}}]}",
       "a: {properties: {id: {}, email: {}}}", "PII TYPE_CHANGED object or string>object"},
      {"a: {oneOf: [{enum: [x]}, {type: integer}]}",
       "a: {oneOf: [{enum: [x, y]}, {type: integer}]}", "BREAKING ENUM_CHANGED >y"},
      {"a: {oneOf: [{type: string, format: date}, {type: integer}]}",
       "a: {oneOf: [{type: string}, {type: integer}]}",
       "BREAKING FORMAT_CHANGED of format date>without a format"},
      {"a: {properties: {b: {}}}", "a: {oneOf: [{properties: {b: {}}}, {type: object}]}",
       "BREAKING ALTERNATIVE_ADDED >any object"},
  };
  for (const auto& [before, after, change] : cases)
    EXPECT_THAT(Changes(WithFields(before), WithFields(after)), ElementsAre(change));
  EXPECT_THAT(Changes(WithFields("", "required: [keep], "), WithFields("")),
              ElementsAre("BREAKING REQUIRED_CHANGED required>optional"));
  EXPECT_THAT(Changes(WithFields(""), WithFields("password: {writeOnly: true}")), IsEmpty());
}

TEST(Diff, FollowsDatasetsAndTheirMethods) {
  const std::string get = "get: " + Returning("{properties: {a: {}}}"),
                    post = "post: " + Returning("{properties: {a: {}}}");
  EXPECT_THAT(
      Changes(ApiDocument("/gone: {" + get + "}, /v1/a: {" + get + "}, /b: {" + get + "}, /c: {" +
                          get + "}"),
              ApiDocument("/v2/a: {" + get + "}, /b: {" + post +
                          "}, /c: {get: " + Returning("{items: {properties: {a: {}}}}") +
                          "}, /new: {get: " + Returning("{properties: {iban: {}}}") + "}")),
      ElementsAre("BREAKING DATASET_REMOVED GET /gone>", "BREAKING VERSION_CHANGED /v1/a>/v2/a",
                  "BREAKING METHOD_REMOVED GET /b>", "BREAKING TYPE_CHANGED object>array of object",
                  "PII DATASET_ADDED >GET /new", "COMPATIBLE METHOD_ADDED >POST /b"));
}

TEST(Diff, LooksInsideArraysAndMaps) {
  const auto changes = [](const std::string& before, const std::string& after) {
    return Changes(ThingsDocument(before), ThingsDocument(after));
  };
  const std::string with_x = "{properties: {x: {}}}", map = "{additionalProperties: ";
  EXPECT_THAT(changes("{items: {type: integer}}", "{items: {type: string}}"),
              ElementsAre("BREAKING TYPE_CHANGED array of integer>array of string"));
  EXPECT_THAT(changes(map + with_x + "}", map + "{properties: {x: {}, email: {}}}}"),
              ElementsAre("PII FIELD_ADDED >any value"));
  EXPECT_THAT(changes(map + "{type: integer}, properties: {x: {}}}",
                      map + "{type: string}, properties: {x: {}}}"),
              ElementsAre("BREAKING TYPE_CHANGED integer>string"));
  EXPECT_THAT(changes(with_x, map + with_x + "}"),
              ElementsAre("BREAKING TYPE_CHANGED object>map of object"));
  EXPECT_THAT(changes("{items: {type: string}}", "{items: {type: string, nullable: true}}"),
              ElementsAre("BREAKING NULLABLE_CHANGED without null elements>with null elements"));
  EXPECT_THAT(Diff(ThingsDocument(map + "{enum: [a]}}"), ThingsDocument(map + "{enum: [a, b]}}"))
                  .changes(0)
                  .added_values(),
              ElementsAre("b"));
  EXPECT_THAT(Changes(WithFields(""), WithFields("a: {properties: {password: {writeOnly: true}}}")),
              ElementsAre("COMPATIBLE FIELD_ADDED >object"));
}

TEST(Diff, ComparesTheNumbersOfAnEnumByValue) {
  const auto changes = [](const std::string& type, const char* before, const char* after) {
    const std::string start = "a: {type: " + type + ", enum: ";
    return Changes(WithFields(start + before + "}"), WithFields(start + after + "}"));
  };
  EXPECT_THAT(changes("number", "[1, 2.5, 10]", "[1.0, 2.50, 10.00]"), IsEmpty());
  EXPECT_THAT(changes("number", "[1]", "[10]"), ElementsAre("BREAKING ENUM_CHANGED 1>10"));
  EXPECT_THAT(changes("string", "['1']", "['1.0']"), ElementsAre("BREAKING ENUM_CHANGED 1>1.0"));
}

TEST(Diff, SeesFurtherKeysComeAndGo) {
  const std::string further = "additionalProperties: {properties: {email: {}}}, ";
  const std::string plain = WithFields(""), open = WithFields("", further);
  EXPECT_THAT(Changes(plain, open), ElementsAre("PII FIELD_ADDED >object"));
  EXPECT_THAT(Changes(open, plain), ElementsAre("BREAKING FIELD_REMOVED object>"));
  EXPECT_THAT(Changes(plain, WithFields("a: {" + further + "properties: {b: {}}}")),
              ElementsAre("PII FIELD_ADDED >object"));
  EXPECT_THAT(Changes(plain, WithFields("", "additionalProperties: true, ")), IsEmpty());
  EXPECT_THAT(Changes(WithFields("a: {" + further + "properties: {b: {}}}"),
                      WithFields("a: {type: object}")),
              ElementsAre("BREAKING FIELD_REMOVED any value>", "BREAKING FIELD_REMOVED object>"));
}

TEST(Diff, AWarningHasTheIndexOfItsVersion) {
  const v1::DiffCatalogsResponse result = Diff(WithFields(""), WithFields("a: " + Ref("Absent")));
  ASSERT_EQ(result.diagnostics_size(), 1);
  EXPECT_EQ(result.diagnostics(0).source_index(), 1);
}

TEST(Diff, ComparesEachVersionOfAPathWithItself) {
  const auto get = [](const std::string& path, const std::string& field) {
    return path + ": {get: " + Returning("{properties: {" + field + ": {}}}") + "}, ";
  };
  const std::string both = ApiDocument(get("/v1/x", "a") + get("/v2/x", "b"));
  EXPECT_THAT(Changes(both, ApiDocument(get("/v2/x", "b"))),
              ElementsAre("BREAKING DATASET_REMOVED GET /v1/x>"));
  EXPECT_THAT(Changes(ApiDocument(get("/v1/x", "a")), both),
              ElementsAre("COMPATIBLE DATASET_ADDED >GET /v2/x"));
  EXPECT_THAT(
      Changes(both, ApiDocument(get("/v1/x", "c") + get("/v2/x", "b"))),
      ElementsAre("BREAKING FIELD_REMOVED any value>", "COMPATIBLE FIELD_ADDED >any value"));
  EXPECT_THAT(
      Changes(ApiDocument(get("/a/b", "a")), ApiDocument(get("/aB", "a"))),
      ElementsAre("BREAKING DATASET_REMOVED GET /a/b>", "COMPATIBLE DATASET_ADDED >GET /aB"));
}

TEST(Diff, ReportsASharedClassOnce) {
  const auto with = [](const std::string& more) {
    return ApiDocument(
        "/a: {get: " + Returning("{properties: {by: {items: " + Ref("Admin") + "}}}") +
            "}, /b: {get: " + Returning(Ref("User")) + "}",
        "User: {properties: {boss: " + Ref("User") + more + "}}, Admin: {allOf: [" + Ref("User") +
            ", {properties: {x: {}}}]}");
  };
  const v1::DiffCatalogsResponse result = Diff(with(", n: {}"), with(""));
  ASSERT_EQ(result.changes_size(), 1);
  EXPECT_EQ(result.changes(0).class_name(), "User");
  EXPECT_THAT(result.changes(0).datasets(), ElementsAre("b", "a"));
  EXPECT_EQ(result.changes(0).reached_by(), "GET /b: n");
  EXPECT_EQ(result.changes(0).old_location().pointer(), "/components/schemas/User/properties/n");
}

TEST(Diff, ANarrowerTypeHidesNoWiderBound) {
  const std::pair<const char*, const char*> cases[] = {
      {"a: {type: number, maximum: 5}", "a: {type: integer, maximum: 9}"},
      {"a: {type: string, maxLength: 2}", "a: {type: string, enum: [Peru]}"},
      {"a: {type: string, format: uuid}", "a: {type: string, format: date}"}};
  for (const auto& [before, after] : cases)
    EXPECT_EQ(Diff(WithFields(before), WithFields(after)).summary().breaking(), 1) << after;
  EXPECT_EQ(Diff(WithFields("a: {type: string, maxLength: 4}"),
                 WithFields("a: {type: string, enum: [Perú]}"))
                .summary()
                .breaking(),
            0);
}

TEST(Diff, SeesAFieldMoveToAnotherAlternative) {
  const auto with = [](const std::string& card, const std::string& bank) {
    return ThingsDocument(
        "{oneOf: [" + Ref("Card") + ", " + Ref("Bank") + "]}",
        "Card: {properties: {id: {}" + card + "}}, Bank: {properties: {id: {}" + bank + "}}");
  };
  EXPECT_THAT(
      Changes(with(", n: {}", ""), with("", ", n: {}")),
      ElementsAre("BREAKING FIELD_REMOVED any value>", "COMPATIBLE FIELD_ADDED >any value"));
}

TEST(Diff, SeesPeopleTakeThePlaceOfAnotherClass) {
  const auto of = [](const std::string& name) {
    return ThingsDocument(Ref(name), name + ": {properties: {name: {}}}");
  };
  EXPECT_THAT(Changes(of("Squad"), of("Patient")),
              ElementsAre("PII CLASSIFICATION_CHANGED >PERSON_NAME"));
  EXPECT_THAT(Changes(of("InlineResponse200"), of("Patient")), IsEmpty());
}

TEST(Diff, SeesAFileGoAndAWebhookOfOpenApi30Come) {
  const std::string none = ApiDocument("");
  EXPECT_THAT(
      Changes(ApiDocument(
                  "/a: {get: {responses: {200: {content: {text/csv: {schema: {type: string}}}}}}}"),
              none),
      ElementsAre("BREAKING DATASET_REMOVED GET /a>"));
  EXPECT_THAT(Changes(none, none + "x-webhooks: {a: {post: {requestBody: {content: "
                                   "{application/json: {schema: {properties: {email: {}}}}}}}}}"),
              ElementsAre("PII DATASET_ADDED >POST webhook a"));
}

TEST(Diff, AHeaderHasNoCase) {
  const auto with = [](const std::string& name) {
    return ApiDocument("/a: {get: {parameters: [{in: header, name: " + name + "}]}}");
  };
  EXPECT_THAT(Changes(with("X-Email"), with("x-email")), IsEmpty());
}

TEST(Diff, AnIdTellsWhichPersonalFieldsGoWhichWay) {
  const auto id_of = [](const std::string& before, const std::string& after) {
    return Diff(before, after).changes(0).id();
  };
  const std::string none = ApiDocument("");
  EXPECT_NE(id_of(none, WithFields("gender: {}")),
            id_of(none, WithFields("gender: {}, salary: {}")));
  EXPECT_NE(id_of(none, WithFields("gender: {}")),
            id_of(none, WithFields("gender: {}") + "security: [{key: []}]"));
  const auto user = [](const std::string& more) {
    return ApiDocument(
        "/a: {post: " +
            Returning(Ref("User"),
                      "requestBody: {content: {application/json: {schema: " + Ref("User") + "}}}") +
            "}",
        "User: {properties: {id: {}, " + more + "}}");
  };
  EXPECT_NE(id_of(user(""), user("password: {writeOnly: true}")),
            id_of(user(""), user("password: {}")));
}

TEST(Diff, BlamesTheFieldThatPointsElsewhere) {
  const auto pointing_to = [](const std::string& name) {
    return ThingsDocument(Ref("Box"), "Box: {properties: {item: " + Ref(name) +
                                          "}}, Full: {properties: {a: {}, b: {}}}, "
                                          "Brief: {properties: {a: {}}}");
  };
  const v1::DiffCatalogsResponse result = Diff(pointing_to("Full"), pointing_to("Brief"));
  ASSERT_EQ(result.changes_size(), 1);
  EXPECT_EQ(result.changes(0).class_name(), "Box");
  EXPECT_EQ(result.changes(0).field(), "item.b");
}

TEST(Diff, NamesAnInlineRecordAfterItsProperty) {
  const auto with = [](const std::string& more) {
    return ThingsDocument("{properties: {size: {allOf: [{properties: {a: {}" + more + "}}]}}}");
  };
  EXPECT_EQ(Diff(with(", b: {}"), with("")).changes(0).class_name(), "size");
}

TEST(Diff, SeesPersonalDataInAListOfBareValues) {
  EXPECT_THAT(Changes(ThingsDocument("{items: {type: string}}"),
                      ThingsDocument("{items: {type: string, x-pii: email}}")),
              ElementsAre("PII CLASSIFICATION_CHANGED >EMAIL"));
}

TEST(Diff, AnotherSpellingIsNoChange) {
  EXPECT_THAT(
      Changes(ApiDocument("'/u/{id}': {get: " + Returning(Ref("Thing"), "tags: [a]") + "}",
                          "Thing: {properties: {name: {type: string, nullable: true}, k: {enum: "
                          "[a, b]}, o: {enum: [c]}}}"),
              ApiDocument("'/u/{userId}': {get: " + Returning(Ref("User"), "tags: [b]") + "}",
                          "User: {properties: {o: {const: c}, k: {enum: [b, a]}, name: {type: "
                          "[string, 'null']}}}",
                          "3.1.0")),
      IsEmpty());
}

}  // namespace
}  // namespace apimeta
