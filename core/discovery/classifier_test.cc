// The rules for personal data, seen through the catalog.

#include <string>
#include <utility>

#include "core/base/error.h"
#include "core/testing/catalog_view.h"
#include "core/testing/run_job.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"

namespace apimeta {
namespace {

using ::testing::ElementsAre;

v1::JobRequest Request(const std::string& component, const std::string& properties,
                       const std::string& options = "") {
  v1::JobRequest request = CatalogRequest(
      ThingsDocument(Ref(component), component + ": {properties: {" + properties + "}}", "3.1.0"));
  EXPECT_TRUE(google::protobuf::TextFormat::MergeFromString(
      options, request.mutable_catalog()->mutable_options()));
  return request;
}

// That of the first of the component's fields.
std::string ClassOf(const std::string& component, const std::string& properties,
                    const std::string& options = "") {
  const CatalogView view(Request(component, properties, options));
  const v1::Node& field = view.At("things." + properties.substr(0, properties.find(':')));
  EXPECT_EQ(field.classification().empty(), field.classification_guess().evidence().empty());
  return field.classification() +
         (field.pii() || field.classification().empty() ? "" : " (not PII)");
}

TEST(Classification, GoesByTheLastWordsOfAName) {
  const std::pair<const char*, const char*> cases[] = {{"userEmail", "EMAIL"},
                                                       {"date_of_birth", "BIRTH_DATE"},
                                                       {"postalCode", "ADDRESS"},
                                                       {"iban", "BANK_ACCOUNT"},
                                                       {"PHONE_NUMBERS", "PHONE"},
                                                       {"address_line2", "ADDRESS"},
                                                       {"customername", "PERSON_NAME"},
                                                       {"clientIPv6Address", "IP_ADDRESS"},
                                                       {"e-mail", "EMAIL"},
                                                       {"ssn", "GOVERNMENT_ID"},
                                                       {"card_last4", "PAYMENT_CARD"},
                                                       {"client_secret", "CREDENTIAL"},
                                                       {"imei", "DEVICE_ID"},
                                                       {"allergies", "HEALTH"},
                                                       {"gender", "SENSITIVE"},
                                                       {"shipping", ""},
                                                       {"traceId", ""},
                                                       {"filename", ""},
                                                       {"nextPageToken", ""},
                                                       {"emailVerified", ""},
                                                       {"hasPassword", ""},
                                                       {"capacity", ""},
                                                       {"microphone", ""},
                                                       {"state", ""}};
  for (const auto& [name, classification] : cases)
    EXPECT_EQ(ClassOf("Thing", name + std::string(": {type: string}")), classification) << name;
}

TEST(Classification, GoesByTypeFormatClassAndNeighbours) {
  EXPECT_EQ(ClassOf("Thing", "contact: {type: string, format: email}"), "EMAIL");
  EXPECT_EQ(ClassOf("Thing", "email: {type: boolean}"), "");
  EXPECT_EQ(ClassOf("Repository", "name: {type: string}, email: {type: string}"), "");
  EXPECT_EQ(ClassOf("UserResponse", "name: {type: string}"), "PERSON_NAME");
  EXPECT_EQ(ClassOf("Thing", "state: {type: string}, zip: {type: string}"), "ADDRESS");
}

TEST(Classification, APlaceIsAnAddressOnlyBesideOneOrAPerson) {
  EXPECT_EQ(ClassOf("Airport", "city: {}, country: {}"), "");
  EXPECT_EQ(ClassOf("Thing", "country: {}, city: {}, lastName: {}"), "ADDRESS");
  EXPECT_EQ(ClassOf("Thing", "address: {}, port: {}"), "");
  EXPECT_EQ(ClassOf("Thing", "gender: {}, species: {}"), "");
}

TEST(Classification, GoesByWhatADescriptionCallsTheField) {
  const auto described = [](const std::string& name, const std::string& description) {
    return ClassOf("Thing", name + ": {type: string, description: \"" + description + "\"}");
  };
  EXPECT_EQ(described("to", "The recipient's mobile number."), "PHONE");
  EXPECT_EQ(described("name", "Name of the customer, if known"), "PERSON_NAME");
  EXPECT_EQ(described("name", "The name of the customer's company"), "");
  EXPECT_EQ(described("name", "Name of the employee.<p>Filterable"), "PERSON_NAME");
  EXPECT_EQ(described("name", "The name of the person calling"), "PERSON_NAME");
  EXPECT_EQ(described("name", "The name of the team the user joined"), "");
  EXPECT_EQ(described("origin", "IP address the subscriber signed up from"), "IP_ADDRESS");
  EXPECT_EQ(described("notify", "The email address(es) of the recipient(s)"), "EMAIL");
  EXPECT_EQ(described("name", "Name of the customer managed key"), "");
  EXPECT_EQ(described("when", "Email the user when the job is done"), "");
  EXPECT_EQ(described("fullName", "Full name of the midwife"), "PERSON_NAME");
  EXPECT_EQ(described("label", "A label for the phone number"), "");
  EXPECT_EQ(described("callerType", "The phone number"), "");
}

TEST(Classification, TakesInTheUnlistedPartsOfABlock) {
  const std::string parts = ": {type: string}, street: {type: string}, zip: {type: string}";
  EXPECT_EQ(ClassOf("Address", "parish" + parts), "ADDRESS");
  EXPECT_EQ(ClassOf("Address", "label" + parts), "");
  EXPECT_EQ(ClassOf("Parcel", "parish" + parts), "");
  EXPECT_EQ(ClassOf("BankDetails", "checkDigit: {type: string}, iban: {}"), "BANK_ACCOUNT");
}

TEST(Classification, TakesInTheFlattenedPartsOfABlock) {
  EXPECT_EQ(ClassOf("Thing", "addressParish: {type: string}, zip: {}"), "ADDRESS");
  EXPECT_EQ(ClassOf("Thing", "addressParish: {type: string}"), "");
  EXPECT_EQ(ClassOf("Thing", "addressCheck: {type: string}, zip: {}"), "");
  EXPECT_EQ(ClassOf("Thing", "disabilityDetails: {type: string}"), "HEALTH");
  EXPECT_EQ(ClassOf("Thing", "injuryIds: {type: string}"), "");
  EXPECT_EQ(ClassOf("Thing", "addressVisibility: {type: string}, zip: {}"), "");
}

TEST(Classification, GoesByAnExample) {
  EXPECT_EQ(ClassOf("Thing", "a: {type: string, example: Jane Miller}"), "PERSON_NAME");
  EXPECT_EQ(ClassOf("Thing", "a: {type: string, example: Jane Street Capital}"), "");
  EXPECT_EQ(ClassOf("Thing", "a: {type: string, example: Granny Smith}"), "");
  EXPECT_EQ(ClassOf("Thing", "brandName: {type: string, example: John Deere}"), "");
  EXPECT_EQ(ClassOf("Thing", "a: {type: string, example: jane@example.com}"), "EMAIL");
  EXPECT_EQ(ClassOf("Thing", "a: {type: string, example: '+44 20 7946 0000'}"), "PHONE");
}

TEST(Classification, TellsAVagueNameByWhatStandsBesideIt) {
  EXPECT_EQ(ClassOf("Thing", "country: {}, city: {}, state: {}"), "ADDRESS");
  EXPECT_EQ(ClassOf("Airport", "city: {}, state: {}"), "");
  EXPECT_EQ(ClassOf("ShippingAddress", "name: {type: string}, street: {}, zip: {}"), "PERSON_NAME");
  EXPECT_EQ(ClassOf("Thing", "ip_address_name: {type: string}"), "");
  EXPECT_EQ(ClassOf("Smtp", "displayName: {}, username: {}, host: {}"), "");
  EXPECT_EQ(ClassOf("Ledger", "accountName: {}, accountNumber: {}"), "");
  EXPECT_EQ(ClassOf("Thing", "payment_gateway: {}, ipAddress: {}"), "");
  EXPECT_EQ(ClassOf("Thing", "ssn: {}, quantity: {}"), "GOVERNMENT_ID");
  EXPECT_EQ(ClassOf("Payslip", "gross_amount: {type: number}"), "SENSITIVE");
  EXPECT_EQ(ClassOf("Invoice", "gross_amount: {type: number}"), "");
  EXPECT_EQ(ClassOf("Account", "displayName: {}, username: {}"), "PERSON_NAME");
  EXPECT_EQ(ClassOf("Account", "avatar: {}, username: {}"), "PHOTO");
  EXPECT_EQ(ClassOf("Team", "avatar: {}, username: {}"), "");
  EXPECT_EQ(ClassOf("Thing", "accountName: {}, iban: {}"), "PERSON_NAME");
  EXPECT_EQ(ClassOf("Thing", "number: {}, areaCode: {}"), "PHONE");
  EXPECT_EQ(ClassOf("Thing", "gateway: {}, ipAddress: {}"), "IP_ADDRESS");
  EXPECT_EQ(ClassOf("Thing", "gateway: {}, amount: {}"), "");
  EXPECT_EQ(ClassOf("Thing", "weight: {type: number}, bloodType: {}"), "HEALTH");
  EXPECT_EQ(ClassOf("Thing", "primaryKey: {}, secondaryKey: {}"), "CREDENTIAL");
  EXPECT_EQ(ClassOf("Thing", "primaryKey: {}"), "");
  EXPECT_EQ(ClassOf("Thing", "accountKey: {}"), "");
  EXPECT_EQ(ClassOf("Thing", "taxId: {}, quantity: {}"), "");
  EXPECT_EQ(ClassOf("Thing", "payAmount: {type: number}"), "");
}

TEST(Classification, GoesByAnotherFieldsName) {
  EXPECT_EQ(ClassOf("Thing", "from: {type: string}, subject: {}"), "EMAIL");
  EXPECT_EQ(ClassOf("Thing", "from: {type: string}, until: {}"), "");
  EXPECT_EQ(ClassOf("Sms", "from: {type: string}"), "PHONE");
  EXPECT_EQ(ClassOf("Thing", "number: {type: string}, iban: {}"), "BANK_ACCOUNT");
  EXPECT_EQ(ClassOf("Thing", "authCode: {type: string}"), "CREDENTIAL");
  EXPECT_EQ(ClassOf("Thing", "authCode: {type: string}, amount: {}"), "");
}

TEST(Classification, ReadsPastAPreambleAndBelievesADescription) {
  EXPECT_EQ(ClassOf("Thing", "a: {type: string, description: Gets or sets the IBAN.}"),
            "BANK_ACCOUNT");
  EXPECT_EQ(ClassOf("Thing", "name: {type: string, description: Name of the one who signed}"),
            "PERSON_NAME");
  EXPECT_EQ(ClassOf("Thing", "name: {type: string, description: The name of the list}, email: {}"),
            "");
}

TEST(Classification, KnowsHealthRecordsAndDevices) {
  EXPECT_EQ(ClassOf("Allergy", "substance: {type: string}"), "HEALTH");
  EXPECT_EQ(ClassOf("PatientCondition", "code: {type: string}"), "HEALTH");
  EXPECT_EQ(ClassOf("Condition", "code: {type: string}"), "");
  EXPECT_EQ(ClassOf("Thing", "gpsLatitude: {type: number}"), "LOCATION");
  EXPECT_EQ(ClassOf("Device", "serialNumber: {type: string}"), "DEVICE_ID");
  EXPECT_EQ(ClassOf("Thing", "deviceId: {type: integer}"), "");
}

TEST(Classification, KnowsPhotosPayAndOtherLanguages) {
  EXPECT_EQ(ClassOf("Employee", "photoUrl: {type: string}"), "PHOTO");
  EXPECT_EQ(ClassOf("Product", "photoUrl: {type: string}"), "");
  EXPECT_EQ(ClassOf("Thing", "isPregnant: {type: boolean}"), "HEALTH");
  EXPECT_EQ(ClassOf("Thing", "title: {enum: [Mr, Ms]}"), "PERSON_NAME");
  EXPECT_EQ(ClassOf("Thing", "netPay: {type: number}"), "SENSITIVE");
  EXPECT_EQ(ClassOf("Thing", "geburtsdatum: {type: string}"), "BIRTH_DATE");
}

TEST(Classification, TakesNoThingForAPerson) {
  EXPECT_EQ(ClassOf("Widget", "name: {}, ownerEmail: {}"), "");
  EXPECT_EQ(ClassOf("UsedBy", "name: {}"), "");
  EXPECT_EQ(ClassOf("CreatedBy", "name: {}"), "PERSON_NAME");
  EXPECT_EQ(ClassOf("IPAddress", "address: {type: string}"), "IP_ADDRESS");
  EXPECT_EQ(ClassOf("Thing", "zip: {type: string}, population: {}"), "");
  EXPECT_EQ(ClassOf("Thing", "dni: {type: number}"), "");
  EXPECT_EQ(ClassOf("Thing", "dni: {type: string}"), "GOVERNMENT_ID");
}

TEST(Classification, FollowsAVendorsMarkOrARuleThatNamesOne) {
  EXPECT_EQ(ClassOf("Thing", "body: {x-twilio: {pii: {handling: standard}}}"), "PERSONAL");
  const std::string rule = "discovery {rules {classification: 'X' extensions: 'x-acme.level=red'}}";
  EXPECT_EQ(ClassOf("Thing", "a: {x-acme: {level: red}}", rule), "X");
  EXPECT_EQ(ClassOf("Thing", "a: {x-acme: {level: green}}", rule), "");
}

TEST(Classification, ADatasetTellsItsOwnDataFromWhatAnIdExpandsTo) {
  const CatalogView view(Request(
      "Charge", "iban: {}, payer: {anyOf: [{type: string}, {properties: {id: {}, email: {}}}]}"));
  EXPECT_THAT(view.At("things").exposed_pii(), ElementsAre("BANK_ACCOUNT", "EMAIL"));
  EXPECT_THAT(view.At("things").expandable_pii(), ElementsAre("EMAIL"));
}

TEST(Classification, TheDocumentAndTheRequestOverruleIt) {
  EXPECT_EQ(ClassOf("Thing", "note: {type: string, x-pii: true}"), "PERSONAL");
  EXPECT_EQ(ClassOf("Thing", "note: {allOf: [{type: string}], x-pii: health}"), "HEALTH");
  EXPECT_EQ(ClassOf("Thing", "email: {x-pii: false}"), "");
  const std::string rules =
      "discovery {rules {fields: 'Shop.email'} rules {classification: 'LOYALTY' names: 'card "
      "numbers' contexts: 'member'} "
      "rules {classification: 'SKU' not_pii: true formats: 'sku'}}";
  EXPECT_EQ(ClassOf("Shop", "email: {x-pii: true}", rules), "");
  EXPECT_EQ(ClassOf("Thing", "email: {}", rules), "EMAIL");
  EXPECT_EQ(ClassOf("Member", "cardNumber: {}", rules), "LOYALTY");
  EXPECT_EQ(ClassOf("Thing", "cardNumber: {}", rules), "PAYMENT_CARD");
  EXPECT_EQ(ClassOf("Thing", "a: {format: sku}", rules), "SKU (not PII)");
  EXPECT_EQ(ClassOf("Thing", "email: {}", "discovery {skip_classification: true}"), "");
  EXPECT_EQ(
      ReasonOf(RunJob(Request("T", "a: {}", "discovery {rules {classification: 'X'}}")).status()),
      v1::ERROR_REASON_INVALID_CONFIGURATION);
}

TEST(Classification, TellsTheNamesOfThingsFromThoseOfPeople) {
  EXPECT_EQ(ClassOf("A",
                    "groupName: {type: string, description: The name of the group the organizer "
                    "is assigned to}"),
            "");
  EXPECT_EQ(ClassOf("Branch", "name: {type: string}, email: {type: string}"), "");
  EXPECT_EQ(ClassOf("A", "soleProprietorName: {type: string}"), "PERSON_NAME");
  EXPECT_EQ(ClassOf("A", "commonName: {type: string}, lastName: {type: string}"), "PERSON_NAME");
  EXPECT_EQ(ClassOf("A", "commonName: {type: string}, issuer: {type: string}"), "");
}

TEST(Classification, ADatasetListsWhatItExposesThroughCycles) {
  v1::JobRequest request = CatalogRequest(
      ApiDocument("/a: {get: " + Returning(Ref("A")) + "}, /b: {get: " + Returning(Ref("B")) +
                      "}, /c: {get: " + Returning("{properties: {n: {}}}") + "}, /d: {}",
                  "A: {properties: {n: {description: N}, email: {type: string}, b: " + Ref("B") +
                      "}}, B: {properties: {iban: {}, all: {items: " + Ref("A") + "}}}"));
  const CatalogView whole(request);
  EXPECT_THAT(whole.At("b").exposed_pii(), ElementsAre("BANK_ACCOUNT", "EMAIL"));
  const v1::CatalogSummary& summary = whole.catalog().summary();
  EXPECT_EQ(summary.pii().fields(), 2);
  EXPECT_EQ(summary.described().fields(), 1);
  EXPECT_EQ(summary.typed().share(), 0.5);
  EXPECT_EQ(summary.paths_skipped(0).code(), v1::DIAGNOSTIC_CODE_NO_OPERATION);

  request.mutable_catalog()->mutable_options()->set_only_pii(true);
  const CatalogView only(request);
  EXPECT_EQ(only.Fields("a"), "email:STRING b:B");
  EXPECT_THAT(only.Ids(v1::NODE_TYPE_DATASET), ElementsAre("Api/s/dataset:a", "Api/s/dataset:b"));
}

TEST(Classification, TakesNotAllThatIsHiddenForACredential) {
  const auto hidden = [](const std::string& name) {
    return ClassOf("User", name + ": {type: string, format: password}");
  };
  EXPECT_EQ(hidden("Confirm"), "CREDENTIAL");
  EXPECT_EQ(hidden("SharedKey"), "CREDENTIAL");
  EXPECT_EQ(hidden("UploadUrl"), "CREDENTIAL");
  EXPECT_EQ(hidden("smtp_pass"), "CREDENTIAL");
  EXPECT_EQ(hidden("secret_id"), "CREDENTIAL");
  EXPECT_EQ(ClassOf("User", "phrase: {type: string, format: password, example: P@ssw0rd.abc}"),
            "CREDENTIAL");
  EXPECT_EQ(hidden("FamilyName"), "PERSON_NAME");
  EXPECT_EQ(hidden("Timezone"), "");
  EXPECT_EQ(hidden("NextToken"), "");
}

TEST(Classification, TellsThePartsOfABlockFromWhatStandsInIt) {
  EXPECT_EQ(ClassOf("PhoneNumber", "area_code: {type: string}"), "PHONE");
  EXPECT_EQ(ClassOf("CardDetails", "holder: {type: string}"), "PERSON_NAME");
  EXPECT_EQ(ClassOf("BankAccount", "amount: {type: string}"), "");
  EXPECT_EQ(ClassOf("Address", "languageCode: {type: string}, street: {}, zip: {}"), "");
  EXPECT_EQ(ClassOf("Payment", "issuerCountry: {type: string}, street: {}"), "");
}

}  // namespace
}  // namespace apimeta
