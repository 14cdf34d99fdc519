#include <memory>
#include <string>

#include "core/base/budget.h"
#include "core/openapi/loader.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace apimeta {
namespace {

using ::testing::ElementsAre;

// The parts of the model that are read only if an output asks for them.
class Model : public testing::Test {
 public:
  static ReadOptions Everything() {
    return {.request_bodies = true,
            .all_payloads = true,
            .connection = true,
            .type_details = true,
            .sent_requests = true,
            .call_details = true};
  }

  const Api& Read(const std::string& text, const ReadOptions& options = Everything()) {
    v1::Source source;
    source.set_text(text);
    source.set_lenient(true);
    loader_ = Loader::Create(source, options, budget_).value();
    EXPECT_TRUE(loader_->Advance().value().empty());
    return loader_->api();
  }

 private:
  Budget budget_;
  std::unique_ptr<Loader> loader_;
};

constexpr const char* kDocument = R"(openapi: 3.2.0
servers: [{url: 'https://{region}.example.com', variables: {region: {default: eu, enum: [eu, us]}}}]
security: [{oauth: [read]}]
webhooks: {born: {post: {requestBody: {content: {application/json: {schema: {type: string}}}}}}}
paths:
  /a:
    servers: [{url: /other}]
    get:
      security: []
      parameters:
      - {name: ids, in: query, style: pipeDelimited, schema: {type: array}}
      - {name: q, in: querystring, content: {application/x-www-form-urlencoded: {schema: {required: [page], properties: {page: {}}}}}}
      callbacks: {done: {'{$url}': {$ref: '#/paths/~1a'}}}
      responses:
        200:
          content:
            application/hal+json: {schema: {allOf: [{minimum: 1, maximum: 9}, {type: integer, exclusiveMaximum: 9}]}}
            text/plain: {schema: {}}
            application/json:
              schema:
                discriminator: {propertyName: kind}
                oneOf: [{type: string, maxLength: 3}, {type: string, maxLength: 5}, {type: boolean}]
    post: {}
components:
  securitySchemes:
    oauth: {type: oauth2, flows: {clientCredentials: {tokenUrl: /token, scopes: {read: ''}}}}
)";

TEST_F(Model, HasServersAndSecurity) {
  const Api& api = Read(kDocument);
  EXPECT_EQ(api.servers[0].variables[0].default_value, "eu");
  const Span<Operation> operations = api.paths[0].operations;
  EXPECT_EQ(operations[0].servers[0].url, "/other");
  EXPECT_TRUE(operations[0].security.empty());
  EXPECT_THAT(operations[1].security[0].uses[0].scopes, ElementsAre("read"));
  EXPECT_EQ(api.security_schemes[0].flows[0].token_url, "/token");
}

TEST_F(Model, HasStylesWebhooksAndCallbacks) {
  const Api& api = Read(kDocument);
  const Operation& get = api.paths[0].operations[0];
  EXPECT_EQ(get.parameters[0].style, "pipeDelimited");
  EXPECT_FALSE(get.parameters[0].explodes);
  EXPECT_EQ(get.parameters[1].field.name, "page");
  EXPECT_TRUE(get.parameters[1].field.required);
  EXPECT_EQ(get.callbacks[0]->name, "{$url}");
  EXPECT_EQ(api.webhooks[0].operations[0].request.type->kinds, kString);
}

TEST_F(Model, HasEveryMediaTypeWithBoundsAndAlternatives) {
  const Span<Media> media = Read(kDocument).paths[0].operations[0].responses[0].body.media;
  ASSERT_EQ(media.size(), 3);
  EXPECT_EQ(media[0].type->details->value, (Range{.least = 1, .most = 9, .excludes_most = true}));
  const TypeDetails& choice = *media[2].type->details;
  EXPECT_EQ(choice.length.most, 5);
  EXPECT_EQ(choice.alternatives.size(), 3);
  EXPECT_EQ(choice.discriminator, "kind");
}

TEST_F(Model, HasNoneOfThatUnasked) {
  const Api& api = Read(kDocument, {});
  const Operation& get = api.paths[0].operations[0];
  EXPECT_TRUE(api.servers.empty() && api.security_schemes.empty() && api.webhooks.empty());
  EXPECT_TRUE(get.callbacks.empty() && get.responses[0].body.media.empty());
  EXPECT_EQ(get.responses[0].body.type->details, nullptr);
}

TEST_F(Model, HasSwaggersConnectionAsOpenApiHasIt) {
  const Api& api = Read(R"(swagger: '2.0'
host: example.com
basePath: /v1
schemes: [https]
securityDefinitions: {b: {type: basic}, o: {type: oauth2, flow: application, tokenUrl: /t}}
paths: {/a: {get: {parameters: [{name: ids, in: query, type: array, items: {type: integer}, collectionFormat: multi}]}}}
)");
  const Operation& get = api.paths[0].operations[0];
  EXPECT_EQ(get.servers[0].url, "https://example.com/v1");
  EXPECT_TRUE(get.parameters[0].explodes);
  EXPECT_EQ(get.parameters[0].field.type->items->kinds, kInteger);
  EXPECT_EQ(api.security_schemes[0].http_scheme, "basic");
  EXPECT_EQ(api.security_schemes[1].flows[0].name, "clientCredentials");
}

}  // namespace

}  // namespace apimeta
