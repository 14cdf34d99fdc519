#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/testing/run_job.h"
#include "core/testing/starlake_view.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace apimeta::starlake {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

std::string List(const std::string& record) { return "{type: array, items: " + record + "}"; }

std::string Page(const std::string& record) {
  return Record("next: {type: string}, data: " + List(record));
}

void CollectRequired(const v1::StarlakeAttribute& attribute, std::vector<std::string>& names) {
  if (attribute.required()) names.push_back(attribute.name());
  for (const v1::StarlakeAttribute& inner : attribute.attributes()) CollectRequired(inner, names);
}

std::vector<std::string> Required(const std::string& document) {
  const v1::ExtractStarlakeResponse result = Extract(Request(document));
  std::vector<std::string> names;
  for (const v1::StarlakeAttribute& attribute : result.tables(0).attributes())
    CollectRequired(attribute, names);
  return names;
}

// "table.attribute" for a primary key, with ">target" for a foreign one.
std::vector<std::string> Keys(v1::JobRequest request) {
  request.mutable_starlake()->mutable_options()->set_add_keys(true);
  const v1::ExtractStarlakeResponse result = Extract(request);
  std::vector<std::string> keys;
  for (const v1::StarlakeTable& table : result.tables()) {
    for (const v1::StarlakeAttribute& attribute : table.attributes()) {
      const std::string name = absl::StrCat(table.name(), ".", attribute.name());
      if (attribute.primary_key()) keys.push_back(name);
      if (!attribute.foreign_key().empty()) keys.push_back(name + ">" + attribute.foreign_key());
    }
  }
  return keys;
}

TEST(NewTables, HaveTheApisNamesAndAcceptedColumns) {
  const std::string document =
      ApiDocument(Get("/2020/x", Record("myId: {}, '+1': {}, '-1': {}, t$: {}, x: {}, 3d: {}")) +
                  Get("/y", Record("a: {}")));
  EXPECT_EQ(Tables(Unconfigured(document)),
            "_2020_x(myId>my_Id:variant +1>_1:variant -1>_1_2:variant t$>t_:variant x:variant "
            "3d>_3d:variant) y_(a:variant)");
  EXPECT_THAT(Messages(OnLoad(Request(document))),
              AllOf(Contains(HasSubstr("refuse the table's name '2020_x'")),
                    Contains(HasSubstr("refuse a rename in the table '2020_x': '1'; '1_2'; 't'"))));
}

TEST(NewTables, WarnOfKeysThatSparkCannotTellApart) {
  EXPECT_THAT(Messages(Unconfigured(ThingsDocument(Record("'@odata.id': {}, id: {}, ID: {}")))),
              Contains(AllOf(HasSubstr("'.' in '@odata.id'"), HasSubstr("'ID' differs"))));
}

TEST(NewTables, RequireOnlyWhatIsAlwaysThere) {
  const std::string sure = "{type: integer, nullable: false}";
  const auto holding = [&](const std::string& name) {
    return absl::StrCat("{required: [", name, "], properties: {", name, ": ", sure, "}}");
  };
  EXPECT_THAT(
      Required(ThingsDocument(absl::StrCat(
          "{required: [id, secret, text, day, home, nulls], properties: {id: ", sure,
          ", optional: ", sure, ", secret: {type: integer, nullable: false, writeOnly: true}",
          ", text: {type: string, nullable: false}",
          ", day: {type: string, format: date, nullable: false}",
          ", nulls: {nullable: false, items: {type: integer, nullable: true}}",
          ", home: ", holding("zip"), ", away: ", holding("far"), "}}"))),
      ElementsAre("id", "day", "zip"));
  EXPECT_THAT(
      Required(ApiDocument(Get("/p/{id}", holding("id")) + Get("/p", Record("id: " + sure)))),
      IsEmpty());
}

TEST(NewTables, HaveCommentsAndTagsThatSinksAccept) {
  const auto request = Request(ApiDocument(
      "/things: {get: " +
      Returning(Record("a: {description: " + std::string(1100, 'x') + "}"),
                R"(summary: 'It''s ${x} \', tags: [Pets, Sales Orders, sales/orders, 3D, 顧客])") +
      "}"));
  const v1::StarlakeTable table = Extract(request).tables(0);
  EXPECT_EQ(table.comment(), "It’s $ {x} ＼");
  EXPECT_THAT(table.tags(), ElementsAre("Pets", "sales_orders", "tag_3d", "顧客"));
  EXPECT_EQ(table.attributes(0).comment(), std::string(1023, 'x') + "…");
  EXPECT_THAT(Messages(request), ElementsAre(HasSubstr("cut to the 1024 characters")));
}

TEST(NewTables, AListAndItsItemAreNoCauseForAWarning) {
  const auto result = Extract(Unconfigured(
      ApiDocument(Get("/pets", Page(Record("id: {}"))) + Get("/pets/{id}", Record("id: {}")))));
  EXPECT_EQ(result.tables(1).name(), "pets_by_id");
  EXPECT_EQ(result.summary().warnings(), 0);
  EXPECT_THAT(result.diagnostics(0).message(), HasSubstr("--records"));
}

TEST(NewTables, HaveNoForeignKeyToTheNamesakeOfAnUnselectedParent) {
  const std::string entries = List(Record("id: {type: string}"));
  const std::string payments = Get("/payments", List(Record("entry_id: {type: string}")));
  const std::string nested = Get("/members/{m}/entries", entries);
  const std::string routes = "routes: [{exclude: [/entries]}]";
  EXPECT_THAT(Keys(Request(ApiDocument(payments + nested), routes)),
              Contains("payments.entry_id>api.members_entries.id"));
  EXPECT_THAT(Keys(Request(ApiDocument(payments + nested + Get("/entries", entries)), routes)),
              ElementsAre("members_entries.id"));
}

TEST(NewTables, HaveNoForeignKeyToTheCallersOwnRecord) {
  EXPECT_THAT(Keys(Request(ApiDocument(Get("/me", Record("id: {type: string}")) +
                                       Get("/notes", List(Record("user_id: {type: string}")))))),
              ElementsAre("me.id"));
}

TEST(NewTables, HaveNoKeyThatIsOnlyLikely) {
  // An upsert by a wrong key would lose rows.
  EXPECT_THAT(Keys(WithRecords(Request(
                  ApiDocument(Get("/streams", List(Record("size: {}, streamArn: {type: string}"))) +
                              Get("/users", List(Record("id: {type: string}"))))))),
              ElementsAre("users.id"));
}

std::string Shop() {
  return ApiDocument(Get("/users", Page(Ref("User"))) +
                         Get("/users/{id}", Record("data: " + Ref("User"))) +
                         Get("/users/{id}/pets", Page(Record("id: {type: string}"))) +
                         Get("/users/{userId}/cars", Page(Record("userId: {type: integer}"))) +
                         Get("/users/{id}/profile", Record("bio: {type: string}")),
                     "User: " + Record("id: {type: integer}, eMail: {type: string}"));
}

TEST(Records, AreTheTablesAndHaveTheirKeys) {
  const v1::JobRequest request = WithRecords(Request(Shop()));
  EXPECT_EQ(Tables(request),
            "users(id:long e_Mail:string) users_pets(id:string user_id:long) "
            "users_cars(user_Id:long) users_profile(bio:string user_id:long)");
  EXPECT_THAT(Keys(request),
              AllOf(Contains("users.id"), Contains("users_pets.id"), Contains("users_pets.user_id"),
                    Contains("users_pets.user_id>api.users.id"), Contains("users_profile.user_id"),
                    Contains("users_cars.user_Id>api.users.id")));
  const v1::ExtractStarlakeResponse result = Extract(request);
  EXPECT_THAT(result.tables(0).records_pointers(), ElementsAre("/data", "/data"));
  EXPECT_EQ(result.tables(1).attributes(1).path_parameter(), "id");
}

TEST(Records, HaveTheKeyThatTheirItemIsPickedBy) {
  const std::string volume = Record("name: {type: string}, size: {type: integer}");
  EXPECT_THAT(Keys(WithRecords(Request(
                  ApiDocument(Get("/volumes", Page(volume)) + Get("/volumes/{name}", volume))))),
              ElementsAre("volumes.name"));
}

TEST(Records, HaveAllOfTheKeyThatTheirItemIsPickedBy) {
  const std::string rate = Record("base: {type: string}, quote: {type: string}");
  const auto keys = [&](const std::string& item) {
    return Keys(WithRecords(Request(ApiDocument(Get("/rates", Page(rate)) + Get(item, rate)))));
  };
  EXPECT_THAT(keys("/rates/{base}/{quote}"), ElementsAre("rates.base", "rates.quote"));
  EXPECT_THAT(keys("/rates/{bank}/{quote}"), IsEmpty());
}

TEST(Records, OfTheirParentsKindGetAColumnForTheParent) {
  const std::string document = ApiDocument(
      Get("/users", Page(Ref("User"))) + Get("/users/{userId}/friends", Page(Ref("User"))),
      "User: " + Record("userId: {type: string}"));
  EXPECT_THAT(Keys(WithRecords(Request(document))),
              ElementsAre("users.user_Id", "users_friends.user_Id", "users_friends.user_user_Id",
                          "users_friends.user_user_Id>api.users.user_Id"));
}

TEST(Records, HaveNoKeyThatOnlyFiltersThem) {
  const std::string clicks = Page(Record("message: {type: string}, link: {type: string}"));
  EXPECT_THAT(Keys(WithRecords(
                  Request(ApiDocument(Get("/clicks", clicks) + Get("/clicks/{message}", clicks))))),
              IsEmpty());
}

// The key of the one table of `path`, whose records have these string fields.
std::vector<std::string> KeyOf(const std::string& path, const std::vector<std::string>& fields,
                               const std::string& configuration = "") {
  std::string properties = "size: {}";
  for (const std::string& field : fields)
    absl::StrAppend(&properties, ", ", field, ": {type: string}");
  const std::string record = Record(properties);
  return Keys(WithRecords(
      Request(ApiDocument(Get(path, path.ends_with('s') ? Page(record) : record)), configuration)));
}

TEST(Records, HaveTheirOwnFieldForAParentInTheirKey) {
  EXPECT_THAT(KeyOf("/users/{userId}/groups", {"groupId", "userId"}),
              ElementsAre("users_groups.group_Id", "users_groups.user_Id"));
  EXPECT_THAT(KeyOf("/apps/{app}/jobs/{job}/config", {"job"}),
              ElementsAre("apps_jobs_config.job", "apps_jobs_config.app"));
}

TEST(Records, ThatNameTheirParentNeedOnlyTheirOwnId) {
  EXPECT_THAT(KeyOf("/users/{userId}/cars", {"id", "userId"}), ElementsAre("users_cars.id"));
}

v1::JobRequest Groups(const std::string& settings = "") {
  const std::string group = Record("groupId: {type: string}, userId: {type: string}");
  return WithRecords(Request(ApiDocument(Get("/users/{userId}/groups", Page(group))), settings));
}

TEST(Records, HaveNoKeyIfAPartOfItIsExcluded) {
  const v1::JobRequest request = Groups("routes: [{excludeFields: [userId]}]");
  EXPECT_THAT(Keys(request), IsEmpty());
  EXPECT_THAT(Messages(request), Contains(AllOf(HasSubstr("no primary key"), HasSubstr("userId"))));
}

TEST(Records, HaveTheFieldForAParameterThatARuleNames) {
  v1::JobRequest request = Groups();
  v1::PrimaryKeyRule& rule =
      *request.mutable_starlake()->mutable_options()->mutable_discovery()->add_primary_keys();
  rule.set_dataset("users_groups");
  rule.add_fields("groupId");
  rule.add_fields("{userId}");
  EXPECT_THAT(Keys(request), ElementsAre("users_groups.group_Id", "users_groups.user_Id"));
  rule.set_fields(1, "{typo}");
  EXPECT_THAT(Keys(request), IsEmpty());
}

TEST(Records, OfAnODataListAndItsItemAreUpserted) {
  const std::string lead = Record("id: {type: string}");
  v1::JobRequest request =
      WithRecords(Request(ApiDocument(Get("/Leads", Page(lead)) + Get("/Leads({key})", lead))));
  request.mutable_starlake()->mutable_options()->set_write_strategy(true);
  EXPECT_THAT(Extract(request).files(),
              Contains(testing::Property(&v1::StarlakeFile::text, HasSubstr("UPSERT_BY_KEY"))));
}

TEST(Records, UnderAnODataKeyHaveItAsAColumn) {
  EXPECT_THAT(KeyOf("/leads({leadId})/notes", {"id"}),
              ElementsAre("leads_notes.id", "leads_notes.lead_Id"));
}

TEST(Records, AForeignKeyNamesTheColumnOfTheParentsFile) {
  EXPECT_THAT(Keys(WithRecords(Request(
                  Shop(), "", {{"users", "table: {attributes: [{name: id, rename: no}]}"}}))),
              Contains("users_pets.user_id>api.users.no"));
}

TEST(Records, HaveNoForeignKeyToHalfOfACompositeKey) {
  const std::string document = ApiDocument(
      Get("/repos/{owner}/{repo}", Record("id: {type: integer}, repo: {type: string}")) +
      Get("/repos/{owner}/{repo}/issues", Page(Record("id: {type: integer}"))));
  EXPECT_THAT(Keys(WithRecords(Request(document))),
              AllOf(Contains("repos_issues.repo"), testing::Not(Contains(HasSubstr(">")))));
}

TEST(Records, StayWhereTheirFileSaysAndWhatIsBesideThemIsReported) {
  const std::string document = ApiDocument(Get(
      "/pets", Record("data: " + List(Record("a: {}")) + ", included: " + List(Record("b: {}")))));
  const v1::JobRequest fresh = WithRecords(Request(document));
  EXPECT_THAT(Extract(fresh).files(1).text(), HasSubstr("# apimeta: records of /pets at /data\n"));
  EXPECT_THAT(Messages(fresh), ElementsAre(HasSubstr("leaves out 'included'")));
  const auto at = [&](const std::string& pointer) {
    return WithRecords(
        Request(document, "",
                {{"pets", "# apimeta: records of /pets at " + pointer + "\ntable: {name: pets}"}}));
  };
  EXPECT_EQ(Tables(at("/included")), "pets(b:variant)");
  EXPECT_EQ(Tables(at("/")), "pets(data(a:variant)[] included(b:variant)[])");
  EXPECT_THAT(RunJob(at("/gone")).status().message(), HasSubstr("no records at '/gone'"));
}

TEST(Records, KeepWhatAPageOmitsAndSayWhatTheyLeaveBehind) {
  const v1::JobRequest request =
      WithRecords(Request(Shop(), "",
                          {{"users",
                            "# apimeta: omit data.e_mail\ntable: {attributes: [{name: data, "
                            "attributes: [{name: id}]}]}"},
                           {"users_by_id", "table: {attributes: [{name: other, privacy: HIDE}]}"},
                           {"users_pets", "table: {primaryKey: [id], attributes: [{name: id}]}"}}));
  EXPECT_THAT(Tables(request), HasSubstr("users(id:long) "));
  EXPECT_THAT(Messages(request), AllOf(Contains(HasSubstr("users_by_id.sl.yml' has privacy")),
                                       Contains(HasSubstr("is not in the table's primaryKey"))));
}

TEST(Records, TakeTheirSettingsOutOfThePageAndAreNotUndoneByMistake) {
  const std::string pages = R"(table:
  attributes:
  - name: next
  - name: data
    attributes:
    - {name: e_Mail, privacy: HIDE}
)";
  const v1::JobRequest request = WithRecords(Request(Shop(), "", {{"users", pages}}));
  const std::string text = Extract(request).files(1).text();
  EXPECT_THAT(text,
              AllOf(HasSubstr("\n  - {name: e_Mail, privacy: HIDE}"), Not(HasSubstr("next"))));
  EXPECT_THAT(Messages(request), Not(Contains(HasSubstr("privacy"))));
  EXPECT_EQ(Extract(WithRecords(Request(Shop(), "", {{"users", text}}))).files(1).state(),
            v1::STARLAKE_FILE_STATE_UNCHANGED);
  const absl::Status refused =
      RunJob(Request(Shop(), "routes: [{paths: [/users]}]", {{"users", text}})).status();
  EXPECT_EQ(ReasonOf(refused), v1::ERROR_REASON_INVALID_REQUEST);
  EXPECT_THAT(refused.message(), HasSubstr("Add --records"));
}

}  // namespace

}  // namespace apimeta::starlake
