// Primary keys, seen through the catalog.

#include <string>
#include <utility>

#include "core/testing/small_api.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace apimeta {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

TEST(Keys, AreFoundByNameOrPathThroughAnEnvelope) {
  const CatalogView view = ViewOf(
      Many("/companies", "company_id: {type: string}") + Many("/users", "login: {type: string}") +
      One("/users/{login}", "login: {type: string}") + One("/stats", "count: {type: integer}"));
  EXPECT_THAT(view.At("companies").primary_key(), ElementsAre("data.company_id"));
  EXPECT_THAT(view.At("users").primary_key(), ElementsAre("data.login"));
  EXPECT_THAT(view.At("stats").primary_key(), IsEmpty());
}

TEST(Keys, AreFoundByAnODataPath) {
  const CatalogView view = ViewOf(Many("/Ports", "Iata: {type: string}") +
                                  One("/Ports({Iata})", "Iata: {type: string}"));
  EXPECT_THAT(view.At("Ports").primary_key(), ElementsAre("data.Iata"));
}

TEST(Keys, HaveAFieldForEachParameterThatPicksTheRecord) {
  const std::string fields = "base: {type: string}, quote: {type: string}";
  const CatalogView view = ViewOf(Many("/rates", fields) + One("/rates/{base}/{quote}", fields) +
                                  Many("/fees", fields) + One("/fees/{bank}/{quote}", fields));
  EXPECT_THAT(view.At("rates").primary_key(), ElementsAre("data.base", "data.quote"));
  EXPECT_THAT(view.At("fees").primary_key(), IsEmpty());
}

TEST(Keys, TellARecordFromAnEnvelope) {
  const std::string list = "{type: array, items: {properties: {id: {type: integer}}}}";
  const CatalogView view = ViewOf(
      Many("/posts", "pk: {type: integer}") + One("/cars", "data: " + list + ", errors: " + list) +
      One("/orders/{number}", "number: {type: string}, total: {}, items: " + list));
  EXPECT_THAT(view.At("posts").primary_key(), ElementsAre("data.pk"));
  EXPECT_THAT(view.At("cars").primary_key(), ElementsAre("data.id"));
  EXPECT_THAT(view.At("ordersNumber").primary_key(), ElementsAre("number"));
}

TEST(Keys, AreFoundInRowsThatOnlyWrapARecord) {
  const CatalogView view = ViewOf(
      Many("/posts",
           "cursor: {type: string}, node: {type: object, properties: {id: {type: string}}}") +
      Many("/seats", "role: {}, user: {type: object, properties: {id: {type: string}}}"));
  EXPECT_THAT(view.At("posts").primary_key(), ElementsAre("data.node.id"));
  EXPECT_THAT(view.At("seats").primary_key(), IsEmpty());
}

TEST(Keys, ThatAreOnlyLikelyHaveALowScore) {
  const std::string text = ": {type: string}";
  const CatalogView view =
      ViewOf(Many("/messages/sent", "text: {}, apiMessageId" + text) +
             Many("/rooms/{id}/participants", "since: {}, userId" + text) +
             Many("/streams", "size: {}, streamArn" + text) +
             Many("/feeds", "name: {type: string, description: A unique name.}") +
             Many("/bounces", "count: {}, name" + text));
  EXPECT_THAT(view.At("messagesSent").primary_key(), ElementsAre("data.apiMessageId"));
  EXPECT_THAT(view.At("roomsIdParticipants").primary_key(), ElementsAre("data.userId"));
  EXPECT_THAT(view.At("streams").primary_key(), ElementsAre("data.streamArn"));
  EXPECT_THAT(view.At("feeds").primary_key(), ElementsAre("data.name"));
  EXPECT_EQ(view.At("feeds").primary_key_guess().score(), 0.5);
  EXPECT_THAT(view.At("bounces").primary_key(), IsEmpty());
}

TEST(Keys, MayBeAnOid) {
  EXPECT_THAT(ViewOf(Many("/areas", "n: {}, OID: {type: string}")).At("areas").primary_key(),
              ElementsAre("data.OID"));
}

TEST(Keys, AreNoNumberBesideAKey) {
  const CatalogView view =
      ViewOf(Many("/teams", "team_number: {type: integer}, key: {type: string}") +
             Many("/players", "player_number: {type: integer}, age: {}"));
  EXPECT_THAT(view.At("teams").primary_key(), ElementsAre("data.key"));
  EXPECT_THAT(view.At("players").primary_key(), ElementsAre("data.player_number"));
}

TEST(Keys, MayBeAnObjectIdOrADigest) {
  const CatalogView view = ViewOf(Many("/hits", "n: {}, objectID: {type: string}") +
                                  Many("/blobs", "size: {}, digest: {type: string}"));
  EXPECT_THAT(view.At("hits").primary_key(), ElementsAre("data.objectID"));
  // A log's "objectId" repeats, so it is too weak to merge rows by.
  EXPECT_EQ(view.At("hits").primary_key_guess().score(), 0.5);
  EXPECT_THAT(view.At("blobs").primary_key(), ElementsAre("data.digest"));
}

TEST(Keys, MayBeAUriIfThereIsNoId) {
  const CatalogView view = ViewOf(Many("/videos", "n: {}, uri: {type: string}") +
                                  Many("/plays", "uri: {type: string}, user_id: {type: string}"));
  EXPECT_THAT(view.At("videos").primary_key(), ElementsAre("data.uri"));
  EXPECT_THAT(view.At("plays").primary_key(), IsEmpty());
}

TEST(Keys, AreNotWhatASingularPathMeasures) {
  const CatalogView view = ViewOf(Many("/usage", "day: {}, usage: {type: integer}") +
                                  Many("/domains", "since: {}, domain: {type: string}"));
  EXPECT_THAT(view.At("usage").primary_key(), IsEmpty());
  EXPECT_THAT(view.At("domains").primary_key(), ElementsAre("data.domain"));
}

TEST(Keys, OfAnOrdersItemsAreNotTheOrders) {
  const std::string fields = "orderId: {type: integer}, sku: {type: string}";
  for (const auto& [path, name] : {std::pair("/orderItems", "orderItems"),
                                   {"/orderItemList", "orderItemList"},
                                   {"/orders/items", "ordersItems"}}) {
    EXPECT_THAT(ViewOf(Many(path, fields)).At(name).primary_key(), IsEmpty()) << path;
  }
}

TEST(Keys, OfWhatMayBeAnOrdersPartsAreOnlyLikely) {
  for (const std::string name : {"orderDetails", "orderUpdates", "orderAttributes"}) {
    const CatalogView view = ViewOf(Many("/" + name, "orderId: {type: integer}, amount: {}"));
    EXPECT_EQ(view.At(name).primary_key_guess().score(), 0.5) << name;
  }
}

TEST(Keys, OfARecordWithAStatusCodeAreItsOwn) {
  const std::string order =
      "order_id: {type: string}, price: {}, tax: {}, status_code: {}, "
      "items: {type: array, items: {properties: {id: {type: string}}}}";
  const CatalogView view = ViewOf(One("/orders/{order_id}", order) + One("/order", order));
  EXPECT_THAT(view.At("ordersOrder_id").primary_key(), ElementsAre("order_id"));
  EXPECT_THAT(view.At("order").primary_key(), ElementsAre("order_id"));
}

TEST(Keys, OfASearchOrOfDetailsAreTheRecordsIds) {
  const CatalogView view = ViewOf(Many("/orders/search", "orderId: {type: integer}") +
                                  Many("/userDetails", "userId: {type: integer}") +
                                  Many("/flights/search", "flightNumber: {type: string}"));
  EXPECT_THAT(view.At("ordersSearch").primary_key(), ElementsAre("data.orderId"));
  EXPECT_THAT(view.At("userDetails").primary_key(), ElementsAre("data.userId"));
  EXPECT_THAT(view.At("flightsSearch").primary_key(), IsEmpty());
}

TEST(Keys, MayBeInARecordsMetadata) {
  const std::string metadata = "metadata: {type: object, properties: {uid: {type: string}}}";
  const CatalogView view = ViewOf(Many("/pods", "spec: {}, " + metadata) +
                                  Many("/jobs", "id: {type: string}, " + metadata));
  EXPECT_THAT(view.At("pods").primary_key(), ElementsAre("data.metadata.uid"));
  EXPECT_THAT(view.At("jobs").primary_key(), ElementsAre("data.id"));
}

TEST(Keys, AreAResourceNameRatherThanADisplayName) {
  const CatalogView view =
      ViewOf(Many("/v1/{parent}/shops", "shopName: {type: string}, name: {type: string}"));
  EXPECT_THAT(view.At("parentShops").primary_key(), ElementsAre("data.name"));
}

TEST(Keys, AreFoundInAnEnvelopeThatTellsMuchAboutTheCall) {
  const CatalogView view =
      ViewOf(One("/payrolls",
                 "status_code: {}, service: {}, resource: {}, operation: {}, "
                 "data: {type: array, items: {properties: {id: {type: string}}}}"));
  EXPECT_THAT(view.At("payrolls").primary_key(), ElementsAre("data.id"));
}

}  // namespace
}  // namespace apimeta
