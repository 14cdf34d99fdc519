// References, seen through the catalog.

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/testing/run_job.h"
#include "core/testing/small_api.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace apimeta {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::vector<std::string> ReferencesIn(const CatalogView& view) {
  const auto name = [](const std::string& id) { return id.substr(id.find(':') + 1); };
  std::vector<std::string> references;
  for (const v1::Relation& r : view.catalog().relations()) {
    if (r.type() != v1::RELATION_TYPE_REFERS_TO) continue;
    EXPECT_THAT(r.guess().evidence(), testing::Not(IsEmpty()));
    references.push_back(absl::StrCat(name(r.from_id()), " ", absl::StrJoin(r.from_fields(), ","),
                                      " > ", name(r.to_id()), " ",
                                      absl::StrJoin(r.to_fields(), ",")));
  }
  return references;
}

std::vector<std::string> References(const std::string& paths, const std::string& options = "") {
  return ReferencesIn(ViewOf(paths, options));
}

constexpr const char* kId = "id: {type: integer}";

TEST(References, HaveManyShapes) {
  EXPECT_THAT(
      References(Many("/depots", "id: {type: integer}, name: {}, code: {type: string}") +
                 One("/a",
                     "id: {}, home_depot_id: {type: integer}, depot_code: {type: string}, "
                     "depots: {type: array, items: {type: integer}}, "
                     "depot: {properties: {id: {type: integer}, name: {}}}, "
                     "route: {properties: {end: {properties: {depot_id: {type: integer}}}}}")),
      ElementsAre("a home_depot_id > depots data.id", "a depot_code > depots data.code",
                  "a depots > depots data.id", "a depot.id > depots data.id",
                  "a route.end.depot_id > depots data.id"));
}

TEST(References, FollowODataKeys) {
  EXPECT_THAT(References(Many("/Leads", kId) + Many("/Leads({key})/Notes", kId)),
              ElementsAre("LeadsNotes {key} > Leads data.id"));
}

TEST(References, OfAManagerLeadToEmployees) {
  EXPECT_THAT(
      References(
          Many("/users", kId) +
          Many(
              "/employees",
              "id: {type: integer}, manager_id: {type: integer}, stripe_user_id: {type: integer}")),
      ElementsAre("employees data.manager_id > employees data.id"));
}

TEST(References, ComeFromDescriptionsAndNotFromLabels) {
  EXPECT_THAT(
      References(Many("/orgs", kId) + Many("/horses", "id: {type: string}") +
                 One("/a",
                     "id: {}, horse: {type: string}, horse_id: {type: string}, "
                     "OrganizationIDFK: {type: string}, "
                     "winner_id: {type: string, description: The ID of the horse that won.}")),
      ElementsAre("a horse_id > horses data.id", "a OrganizationIDFK > orgs data.id",
                  "a winner_id > horses data.id"));
}

TEST(References, KnowOtherWaysToNameAParent) {
  EXPECT_THAT(
      References(Many("/users", kId) + Many("/salesInvoices", kId) + Many("/employeegroups", kId) +
                 One("/account", kId) + Many("/currencies", "id: {type: string}") +
                 Many("/employees",
                      "id: {}, id_user: {type: integer}, saleInvoiceId: {type: integer}, "
                      "groupId: {type: integer}, accountId: {type: integer}, "
                      "currency_code: {type: string}, request_id: {type: integer}, "
                      "hosts: {type: array, items: {type: integer}, description: "
                      "A list of user IDs.}, "
                      "home: {type: integer, description: ID of the user's folder.}")),
      ElementsAre("employees data.id_user > users data.id",
                  "employees data.saleInvoiceId > salesInvoices data.id",
                  "employees data.groupId > employeegroups data.id",
                  "employees data.accountId > account id",
                  "employees data.currency_code > currencies data.id",
                  "employees data.hosts > users data.id"));
}

TEST(References, ComeFromRequestsOnceAndFromTheEnvelope) {
  const std::string rows =
      "shopId: {type: integer}, data: {type: array, items: {properties: {id: {}, userId: {type: "
      "integer}}}}";
  EXPECT_THAT(
      References(Many("/users", kId) + Many("/coupons", kId) + Many("/shops", kId) +
                 "/orders: {get: " + Returning("{properties: {next: {}, " + rows + "}}") +
                 ", post: {responses: {}, requestBody: {content: {application/json: {schema: "
                 "{properties: {userId: {type: integer}, couponId: {type: integer}}}}}}}}"),
      ElementsAre("orders data.userId > users data.id", "orders shopId > shops data.id",
                  "orders couponId > coupons data.id"));
}

TEST(References, AreNotTheWayBackFromAPartToItsRecord) {
  EXPECT_THAT(References(Many("/games",
                              "id: {type: integer}, lastGameId: {type: integer}, periods: {type: "
                              "array, items: {properties: {gameId: {type: integer}}}}")),
              ElementsAre("games data.lastGameId > games data.id"));
}

TEST(References, PreferTheGeneralListToAViewOfIt) {
  EXPECT_THAT(References(Many("/meetings", kId) + One("/meetings/{id}", kId) +
                         Many("/hosts/{id}/meetings", kId) +
                         Many("/hosts/{id}/guests", "meetingId: {type: integer}")),
              ElementsAre("hostsIdGuests data.meetingId > meetings data.id"));
}

TEST(References, LeadToNoNamesakeUnderAnotherParent) {
  EXPECT_THAT(References(Many("/bills/{id}/files", kId) + Many("/mails/{id}/files", kId) +
                         One("/a", "id: {}, file_id: {type: integer}")),
              IsEmpty());
}

TEST(References, ComeFromNesting) {
  EXPECT_THAT(References(Many("/v1/customers", kId) +
                         Many("/v1/customers/{id}/orders", "customerId: {type: integer}") +
                         Many("/v1/customers/{id}/notes", kId) + One("/v1/{name}", kId) +
                         Many("/v1/{parent}/jobs", kId)),
              ElementsAre("customersIdOrders data.customerId > customers data.id",
                          "customersIdNotes {id} > customers data.id"));
}

TEST(References, ComeFromNamesWhereTheTypesAgree) {
  EXPECT_THAT(
      References(
          Many("/categories", kId) + Many("/payment_intents", "id: {type: string}") +
          One("/a",
              "category_ids: {items: {type: integer}, type: array}, categoryId: {type: string, "
              "format: uuid}, "
              "external_category_id: {type: integer}, "
              "payment_intent: {anyOf: [{type: string}, {properties: {id: {}}}]}, id: {}, "
              "lines: {type: array, items: {properties: {parentCategoryId: {type: integer}}}}")),
      ElementsAre("a category_ids > categories data.id",
                  "a payment_intent > payment_intents data.id",
                  "a lines.parentCategoryId > categories data.id"));
}

TEST(References, ByANameNeedTheParametersBeforeIt) {
  EXPECT_THAT(
      References(Many("/users", "name: {type: string}, login: {type: string}") +
                 Many("/users/{username}/repos", "name: {type: string}") +
                 Many("/users/{user}/repos/{name}/tags", kId)),
      ElementsAre(
          "usersUsernameRepos {username} > users data.login",
          "usersUserReposNameTags {user},{name} > usersUsernameRepos {username},data.name"));
}

TEST(References, ComeFromTheComponentThatAFieldHolds) {
  const CatalogView view(CatalogRequest(ApiDocument(
      "/users: {get: " + Returning("{items: " + Ref("SimpleUser") + "}") + "}, " +
          One("/a", "id: {}, by: " + Ref("SimpleUser") + ", payee: {anyOf: [{type: string}, " +
                        Ref("SimpleUser") + "]}"),
      "SimpleUser: {properties: {id: {type: string}}}")));
  std::vector<std::string> fields;
  for (const v1::Relation& relation : view.catalog().relations()) {
    if (relation.type() == v1::RELATION_TYPE_REFERS_TO) fields.push_back(relation.from_fields(0));
  }
  EXPECT_THAT(fields, ElementsAre("by.id", "payee"));
}

TEST(Rules, AMistakeInOneIsAWarning) {
  for (const char* rule :
       {"primary_keys {dataset: 'a' fields: 'nope'}", "rules {fields: 'Nope.id'}",
        "references {from_dataset: 'a' to_dataset: 'a' from_fields: ['id', 'id']}"}) {
    EXPECT_THAT(ViewOf(One("/a", kId), absl::StrCat("discovery {", rule, "}")).Diagnostics(),
                ElementsAre("UNUSED_SETTING #"))
        << rule;
  }
}

TEST(References, ComeFromLinks) {
  EXPECT_THAT(References(One("/people/{key}", "key: {type: string}", "operationId: who") +
                         "/a: {get: {responses: {200: {links: {boss: {operationId: who, "
                         "parameters: {key: '$response.body#/boss'}}, far: {$ref: x.yaml}}, "
                         "content: {application/json: {schema: {properties: {boss: {}}}}}}}}}"),
              ElementsAre("a boss > peopleKey key"));
}

TEST(References, CanBeOverruledOrSwitchedOff) {
  const std::string paths = Many("/users", std::string(kId) + ", code: {type: integer}") +
                            One("/a", "userId: {type: integer}, by: {}", "tags: [t]");
  EXPECT_THAT(References(paths,
                         "discovery {primary_keys {dataset: '/users' fields: 'data.code'} "
                         "references {from_dataset: 'a' to_dataset: 'users' from_fields: 'by'}}"),
              ElementsAre("a by > users data.code"));
  EXPECT_THAT(References(paths), ElementsAre("a userId > users data.id"));
  EXPECT_THAT(References(paths, "discovery {references {from_dataset: 'a' to_dataset: 'users'}}"),
              IsEmpty());
  EXPECT_THAT(References(paths, "discovery {skip_keys: true}"), IsEmpty());
  EXPECT_THAT(References(paths, "only_schemas: 't'"), IsEmpty());
  EXPECT_THAT(ViewOf(paths, "discovery {primary_keys {dataset: 'none'}}").Diagnostics(),
              ElementsAre("UNUSED_SETTING #"));
}

TEST(References, MayBeUrlsOrWrappedRecords) {
  const std::string url = ": {type: string, format: uri}, ";
  EXPECT_THAT(References(Many("/depots", "id: {type: integer}, url" + url) + Many("/docks", kId) +
                         One("/a", "depot" + url + "dock" + url) +
                         One("/b", "id: {}, dock: {properties: {entity: {properties: {id: {}}}}}")),
              ElementsAre("a depot > depots data.url", "b dock.entity.id > docks data.id"));
}

TEST(References, DoNotFollowTheNameOfAParameterTooFar) {
  const std::string label = "label: {type: string}";
  EXPECT_THAT(References(Many("/tags", label) + One("/tags/{label}", label) + One("/a", label)),
              IsEmpty());
  EXPECT_THAT(References(Many("/{realm}/mappings/realm", "id: {type: string}, n: {}") +
                         Many("/{realm}/events", "time: {}")),
              IsEmpty());
}

TEST(References, AreCutWithAWarning) {
  std::string paths, fields;
  for (int i = 0; i < 201; ++i) {
    const std::string noun = {'x', static_cast<char>('a' + i % 18), static_cast<char>('a' + i / 18),
                              'o'};
    paths += Many("/" + noun + "s", kId);
    fields += noun + "Id: {type: integer}, ";
  }
  const CatalogView view = ViewOf(paths + One("/facts", fields));
  EXPECT_EQ(view.catalog().summary().references(), 200);
  EXPECT_THAT(view.Diagnostics(), ElementsAre("TEXT_CUT api.yaml#/paths/~1facts"));
}

TEST(References, ToUsersMayLeadToTheCallerOrToStaff) {
  const std::string notes = Many("/notes", "id: {}, archived_by_id: {type: integer}");
  EXPECT_THAT(References(One("/me", kId) + notes),
              ElementsAre("notes data.archived_by_id > me id"));
  EXPECT_THAT(References(One("/me", kId) + Many("/staff", kId) + notes),
              ElementsAre("notes data.archived_by_id > staff data.id"));
}

TEST(References, ToUsersLeadToNoBusinessAndNoMembership) {
  const std::string notes = Many("/notes", "id: {}, author_id: {type: integer}");
  EXPECT_THAT(References(Many("/agents", kId) + One("/agents/me", kId) + notes),
              ElementsAre("notes data.author_id > agents data.id"));
  EXPECT_THAT(References(Many("/systemusers", kId) +
                         Many("/notes", "id: {}, _ownerid_value: {type: integer}")),
              ElementsAre("notes data._ownerid_value > systemusers data.id"));
  EXPECT_THAT(References(One("/account", "id: {type: integer}, business_name: {}") + notes),
              IsEmpty());
  EXPECT_THAT(References(Many("/lists/{list}/members", kId) + notes), IsEmpty());
  EXPECT_THAT(References(Many("/members", "id: {type: integer}, user_id: {type: integer}") + notes),
              IsEmpty());
}

TEST(References, PassOverAJunctionAndTheItemsOfAParent) {
  const std::string linked = "id: {type: integer}, user_id: {type: integer}";
  EXPECT_THAT(References(Many("/users", kId) + Many("/project_users", linked) +
                         Many("/project_tasks", linked)),
              testing::Contains("project_tasks data.user_id > users data.id"));
  EXPECT_THAT(
      References(Many("/orders/items", kId) + One("/a", "id: {}, order_id: {type: integer}")),
      IsEmpty());
}

TEST(References, AreListedOnceIfALinkAndANameAgree) {
  EXPECT_THAT(
      References("'/users/{id}': {get: {responses: {200: {links: {o: {operationId: list, "
                 "parameters: {userId: '$response.body#/id'}}}, content: {application/json: "
                 "{schema: {properties: {id: {type: integer}}}}}}}}}, " +
                 One("/orders", "id: {}, userId: {type: integer}", "operationId: list")),
      ElementsAre("orders userId > usersId id"));
}

TEST(References, ByUrlMayHaveARole) {
  const std::string url = ": {type: string, format: uri}";
  EXPECT_THAT(
      References(Many("/doctors", "id: {type: integer}, url" + url + ", parent" + url) +
                 One("/a", "id: {}, primary_doctor" + url)),
      ElementsAre("doctors data.parent > doctors data.url", "a primary_doctor > doctors data.url"));
}

TEST(References, ToAParentWithoutAKeyUseTheChildsField) {
  EXPECT_THAT(References(One("/orgs/{id}", "title: {}") +
                         Many("/orgs/{id}/teams", "id: {}, orgId: {type: string}")),
              ElementsAre("orgsIdTeams data.orgId > orgsId {id}"));
}

TEST(References, KnowACollectionByItsPlace) {
  EXPECT_THAT(References(Many("/kubernetes/clusters", kId) + Many("/database/clusters", kId) +
                         One("/a", "id: {}, kubernetes_cluster_id: {type: integer}")),
              ElementsAre("a kubernetes_cluster_id > kubernetesClusters data.id"));
  EXPECT_THAT(References(Many("/documents", kId) + Many("/lab_documents", kId) +
                         Many("/lab_results", "id: {}, document_id: {type: integer}")),
              ElementsAre("lab_results data.document_id > lab_documents data.id"));
}

TEST(References, OfAPathLeadToItsNearestParentEvenWithoutAKey) {
  EXPECT_THAT(References(Many("/shops", kId) + One("/shops/{shop}/tills/{till}", "cash: {}") +
                         Many("/shops/{shop}/tills/{till}/sales", "sum: {}")),
              testing::Contains(
                  "shopsShopTillsTillSales {shop},{till} > shopsShopTillsTill {shop},{till}"));
}

TEST(References, OfAPathStayInItsVersion) {
  const std::vector<std::string> found =
      References(Many("/v1/shops", kId) + Many("/v2/shops", "uuid: {type: string}") +
                 Many("/v2/shops/{uuid}/sales", "sum: {}"));
  EXPECT_THAT(found, ElementsAre(testing::EndsWith("data.uuid")));
}

TEST(References, AreFoundAmongTheAttributesOfJsonApi) {
  EXPECT_THAT(References(Many("/folders",
                              "id: {type: integer}, attributes: {properties: {parent_id: "
                              "{type: integer}}}")),
              ElementsAre("folders data.attributes.parent_id > folders data.id"));
}

TEST(References, ComeFromARequestThatWrapsItsFields) {
  EXPECT_THAT(
      References(Many("/coupons", kId) +
                 "/orders: {get: " + Returning("{type: array, items: {properties: {id: {}}}}") +
                 ", post: {responses: {}, requestBody: {content: {application/json: {schema: "
                 "{properties: {order: {type: object, properties: {couponId: {}}}}}}}}}}"),
      ElementsAre("orders order.couponId > coupons data.id"));
}

TEST(References, ComeFromARequestInTheEnvelopeOfTheRows) {
  const std::string page = "{properties: {data: {type: array, items: {properties: {id: {}}}}}}";
  EXPECT_THAT(
      References(Many("/coupons", kId) + "/orders: {get: " + Returning(page) +
                 ", post: {responses: {}, requestBody: {content: {application/json: {schema: "
                 "{properties: {data: {type: object, properties: {couponId: {}}}}}}}}}}"),
      ElementsAre("orders data.couponId > coupons data.id"));
}

TEST(References, MayBeListsInsideAFieldNamedAfterTheParent) {
  const std::string include = "include: {type: array, items: {type: integer}}";
  EXPECT_THAT(References(Many("/groups", kId) +
                         One("/a", "id: {}, " + include + ", groups: {properties: {" + include +
                                       "}}, colours: {properties: {" + include + "}}")),
              ElementsAre("a groups.include > groups data.id"));
}

TEST(References, LeadToTheParameterOfAParentThatDoesNotReturnItsId) {
  EXPECT_THAT(References(One("/pilots/{pilot_id}", "rank: {}") +
                         One("/a", "id: {}, pilot_id: {type: integer}, pilot_name: {}")),
              ElementsAre("a pilot_id > pilotsPilot_id {pilot_id}"));
}

TEST(References, AreNoLinkThatOnlyHasAUri) {
  const std::string uri = "uri: {type: string}";
  EXPECT_THAT(References(Many("/videos", "length: {}, " + uri) +
                         One("/a", "id: {}, videos: {properties: {total: {}, " + uri + "}}")),
              IsEmpty());
}

TEST(References, OfAListOfTagsAreByName) {
  EXPECT_THAT(References(Many("/tags", "id: {type: integer}, name: {type: string}") +
                         One("/a", "id: {}, tags: {type: array, items: {type: string}}")),
              ElementsAre("a tags > tags data.name"));
  EXPECT_THAT(References(Many("/roles", "id: {type: string}, name: {type: string}") +
                         One("/a",
                             "id: {}, roles: {type: array, items: {type: string, description: The "
                             "ID of a role}}")),
              ElementsAre("a roles > roles data.id"));
}

TEST(References, AreNoLabelAndNoValueThatAPathLooksUp) {
  const std::string id = "id: {type: string}";
  EXPECT_THAT(References(Many("/plans", id) + One("/postcodes/{postcode}", id) +
                         One("/a",
                             "id: {}, postcode: {type: string}, "
                             "plan: {type: string, description: The name to show.}")),
              IsEmpty());
}

TEST(References, ComeFromTheDescriptionOfAnEmbeddedId) {
  EXPECT_THAT(References(Many("/horses", kId) +
                         One("/a",
                             "id: {}, winner: {properties: {id: {type: integer, description: The "
                             "ID of the horse.}}}")),
              ElementsAre("a winner.id > horses data.id"));
}

TEST(References, JoinPathsThatEndInOneVerb) {
  EXPECT_THAT(References(Many("/tickets/query", kId) +
                         Many("/notes/query", "id: {}, ticketId: {type: integer}")),
              ElementsAre("notesQuery data.ticketId > ticketsQuery data.id"));
}

TEST(References, ComeFromAPathWhoseGetDescribesNoResponse) {
  EXPECT_THAT(
      References(Many("/orgs", kId) +
                 "'/orgs/{id}/roles': {get: {responses: {'200': {description: ok}}}, post: " +
                 Returning("{properties: {id: {type: integer}}}") + "}"),
      ElementsAre("orgsIdRoles {id} > orgs data.id"));
}

TEST(References, LeadFromALinkToItsNamesake) {
  EXPECT_THAT(
      References(Many("/files", "id: {type: integer}, name: {}, size: {}, url: {}") +
                 Many("/bills/{bill}/files",
                      "id: {type: integer}, file_id: {type: integer}, note: {}, position: {}")),
      ElementsAre("billsBillFiles data.file_id > files data.id"));
}

TEST(References, LeadToNoSiblingOfTheSameName) {
  const std::string ids = "id: {type: integer}, rule_id: {type: integer}, ";
  EXPECT_THAT(References(Many("/sms/rules", ids + "a: {}, b: {}, c: {}") +
                         Many("/fax/rules", ids + "d: {}, e: {}, f: {}")),
              IsEmpty());
}

TEST(References, ChooseAmongNamesakesByTheTypeOfTheKey) {
  EXPECT_THAT(References(Many("/old/lists", kId) + Many("/new/lists", "id: {type: string}") +
                         One("/a", "id: {}, list_id: {type: integer}")),
              ElementsAre("a list_id > oldLists data.id"));
}

TEST(References, AreReadFromManyKindsOfDescription) {
  const auto described = [](const std::string& description) {
    return References(
        Many("/users", kId) +
        One("/a", "id: {}, host: {type: integer, description: \"" + description + "\"}"));
  };
  for (const char* description :
       {"User ID of the host", "ID of the user set as host", "ID of the `/users` object",
        "The ID of the user who hosts. See `/users/{id}`",
        "The ID of the [User](https://example.com/users) that hosts it"}) {
    EXPECT_THAT(described(description), ElementsAre("a host > users data.id")) << description;
  }
  EXPECT_THAT(described("The user's ID for the host"), IsEmpty());
}

TEST(References, ToUsersMayLeadToTheirProfiles) {
  const std::string paths = "'/userProfiles/{id}': {get: " + Returning(Ref("UserProfile")) + "}, " +
                            One("/a", "id: {}, userId: {type: integer}");
  const CatalogView view(
      CatalogRequest(ApiDocument(paths, "UserProfile: {properties: {id: {type: integer}}}")));
  EXPECT_THAT(ReferencesIn(view), ElementsAre("a userId > userProfilesId id"));
}

TEST(References, TakeNoKindOfThingForARole) {
  EXPECT_THAT(
      References(Many("/services", kId) + One("/a",
                                              "id: {}, messaging_service_id: {type: integer}, "
                                              "calling_service_id: {type: integer}")),
      ElementsAre("a calling_service_id > services data.id"));
}

TEST(References, FollowResourceNames) {
  const auto named = [](const std::string& field, const std::string& pattern) {
    return field + ": {type: string, description: 'Format: `" + pattern + "`.'}";
  };
  EXPECT_THAT(
      References(Many("/v1/rooms", named("name", "rooms/*")) +
                 One("/v1/{parent}/lamps",
                     "next: {}, data: {type: array, items: {properties: {name: {type: string}, " +
                         named("spare", "rooms/{room}") + ", " + named("plan", "rooms/*/plan") +
                         ", " + named("page", "https://example.com/rooms/{room}") + "}}}",
                     "operationId: house.rooms.lamps.list")),
      ElementsAre("parentLamps {parent} > rooms data.name",
                  "parentLamps data.spare > rooms data.name"));
}

TEST(References, KnowTheTwoSidesOfAMatch) {
  EXPECT_THAT(References(Many("/teams", kId) + One("/a", "id: {}, TeamAId: {type: integer}")),
              ElementsAre("a TeamAId > teams data.id"));
}

TEST(References, LeadToNoListThatAnIdOnlyFilters) {
  const std::string payroll = "id: {type: integer}, employee_id: {type: integer}";
  EXPECT_THAT(
      References(Many("/employees", kId) + Many("/payrolls/employees/{employee_id}", payroll) +
                 Many("/payrolls/open", payroll)),
      testing::Contains("payrollsOpen data.employee_id > employees data.id"));
}

}  // namespace
}  // namespace apimeta
