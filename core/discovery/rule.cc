#include "core/discovery/rule.h"

namespace apimeta::discovery {
namespace {

// Not "driver", "manager" or "consumer", which are as often programs.
constexpr std::string_view kPeople =
    "user person customer contact member author committer employee owner holder cardholder "
    "accountholder patient recipient sender buyer shopper payer payee beneficiary guest passenger "
    "traveler traveller student teacher candidate applicant attendee participant subscriber signer "
    "creator assignee reviewer approver requester individual donor player actor spouse guardian "
    "doctor physician practitioner officer representative contributor collaborator follower friend "
    "invitee caller tagger pusher by staff visitor reporter organizer registrant commenter "
    "uploader technician witness translator requestor orderer dependent notary advisor instructor "
    "coach resident consignee supervisor assistant me billto shipto debtor creditor";
constexpr std::string_view kPostal =
    "address addr billing shipping mailing postal delivery residence residential home street "
    "billto shipto contact customer user person employee recipient sender owner holder buyer "
    "shopper";
// What has a gender, or is asked for by one, and is no person.
constexpr std::string_view kNoPeople =
    "voice ssml grammatical word noun animal pet horse character product item team league "
    "competition event trial study search filter query target targeting audience";
constexpr std::string_view kNoPeopleFields = "species breed tense lemma sku";
constexpr std::string_view kCards = "card creditcard cc debit";
constexpr std::string_view kThings =
    "repository repo project group team organization organisation org company business app "
    "application file folder "
    "package product resource role service plan account bucket channel workspace site brand store "
    "school league";

constexpr Rule kRules[] = {
    // Contact details
    {.classification = "EMAIL",
     .score = 0.95,
     .names = "email emailaddress emailaddr mailaddress emailid courriel correo",
     .formats = "email idn-email"},
    {.classification = "EMAIL",
     .score = 0.7,
     .names = "mail mailto replyto bcc ccaddress bccaddress replytoaddress"},
    {.classification = "PHONE",
     .score = 0.95,
     .names = "phone phonenumber phoneno phonenum telephone telephonenumber tel telnumber telefon "
              "telefono mobilenumber "
              "mobileno cellphone cellnumber fax faxnumber msisdn contactnumber callerid "
              "callernumber landline telefone telefoon telefax phonenr telno faxno mobilephone "
              "cellularnumber callednumber callingnumber destinationnumber "
              "smsnumber tonumber fromnumber",
     .exceptions = "micro head i smart",
     .formats = "phone tel phone-number",
     .any_value = true},
    {.classification = "PHONE",
     .score = 0.7,
     .names = "number",
     .contexts = "phone telephone fax mobile",
     .any_value = true},
    {.classification = "PHONE",
     .score = 0.8,
     .names = "mobile cellular whatsapp",
     .rivals = "desktop tablet"},
    {.classification = "PHONE",
     .score = 0.7,
     .names = "mobile cell",
     .beside = "PERSON_NAME EMAIL PHONE USERNAME",
     .any_value = true,
     .any_qualifier = true},

    {.classification = "EMAIL", .score = 0.7, .names = "value", .contexts = "email"},
    {.classification = "PHONE", .score = 0.7, .names = "value", .contexts = "phone"},

    // Names
    {.classification = "PERSON_NAME",
     .score = 0.95,
     .names = "firstname lastname middlename surname givenname familyname forename maidenname "
              "realname fname lname namefirst "
              "namelast namemiddle middleinitial nameoncard preferredname birthname vorname "
              "nachname prenom apellido cognome achternaam voornaam sobrenome namegiven namefamily "
              "secondname"},
    {.classification = "PERSON_NAME",
     .score = 0.75,
     .names = "fullname",
     .exceptions = kThings,
     .rivals = "owner path namespace"},
    {.classification = "PERSON_NAME",
     .score = 0.8,
     .names = "name displayname fullname legalname formattedname initial",
     .contexts = kPeople},
    {.classification = "PERSON_NAME",
     .score = 0.6,
     .names = "name displayname",
     .beside = "EMAIL BIRTH_DATE SENSITIVE",
     .exceptions = kThings},
    {.classification = "PERSON_NAME",
     .score = 0.7,
     .names = "name displayname",
     .beside = "PERSON_NAME",
     .exceptions = kThings},
    {.classification = "PERSON_NAME",
     .score = 0.7,
     .names = "billingname verifiedname shippingname artistname fromname"},
    {.classification = "PERSON_NAME",
     .score = 0.7,
     .names = "cardholder accountholder contactperson author"},
    {.classification = "PERSON_NAME", .score = 0.6, .names = "contact", .beside = "EMAIL PHONE"},
    {.classification = "PERSON_NAME",
     .score = 0.6,
     .names = "prefix suffix initial",
     .beside = "PERSON_NAME"},
    {.classification = "PERSON_NAME",
     .score = 0.7,
     .names = "first last middle given family",
     .contexts = "name"},
    {.classification = "USERNAME",
     .score = 0.85,
     .names = "username loginname loginid screenname nickname userprincipalname upn twitterhandle "
              "userhandle gamertag",
     .exceptions = "bot plan price"},
    {.classification = "USERNAME",
     .score = 0.8,
     .names = "login",
     .exceptions = "last first failed auto social card current"},
    {.classification = "USERNAME", .score = 0.7, .names = "handle nick alias", .contexts = kPeople},
    {.classification = "USERNAME",
     .score = 0.6,
     .names = "user",
     .beside = "CREDENTIAL",
     .any_qualifier = true},

    // Addresses and location
    {.classification = "ADDRESS",
     .score = 0.9,
     .names = "street streetaddress streetname streetnumber streetline addressline addrline "
              "housenumber housename buildingnumber "
              "pobox addressaddition apartmentnumber streetunit formattedaddress fulladdress "
              "housenumberorname postaladdress strasse adresse direccion endereco straat "
              "logradouro streetaddressline",
     .any_value = true},
    {.classification = "ADDRESS",
     .score = 0.85,
     .names = "postalcode postcode zip zipcode plz codepostal codigopostal cep postnummer zipplus",
     .exceptions = "zipcode postcode tax rate weather forecast distance archive file download",
     .any_value = true},
    {.classification = "ADDRESS",
     .score = 0.8,
     .names = "address addr",
     .exceptions = "web url server host contract wallet token base memory listen bind remote "
                   "endpoint service network "
                   "link source destination to from proxy gateway public private local dns node "
                   "site internet database connection",
     .rivals = "port protocol host hostname netmask subnet gateway txid balance blockchain chain "
               "publickey"},
    {.classification = "ADDRESS",
     .score = 0.8,
     .names = "city cityname town locality suburb ville ort stadt ciudad cidade woonplaats village "
              "postal",
     .contexts = kPostal,
     .beside = "ADDRESS PERSON_NAME EMAIL PHONE IP_ADDRESS BIRTH_DATE",
     .any_qualifier = true},
    {.classification = "ADDRESS",
     .score = 0.6,
     .names = "location hometown",
     .contexts = "user person member author"},
    {.classification = "ADDRESS",
     .score = 0.7,
     .names = "statecode statename province provincecode stateorprovince stateorprovincecode "
              "stateorprovincename stateprovince stateorregion county country countrycode "
              "countryname countryiso "
              "countryisocode countyname provincename",
     .contexts = kPostal,
     .beside = "ADDRESS",
     .exceptions = "phone vat tax currency dial calling",
     .any_value = true,
     .any_qualifier = true},
    {.classification = "ADDRESS",
     .score = 0.7,
     .names = "state region district municipality line apartment suite buildingname unit floor "
              "building neighborhood neighbourhood subdivision countrysubdivision regioncode "
              "regionname administrativearea sublocality premise thoroughfare careof addition "
              "intersection stateabbreviation stateabbr",
     .contexts = kPostal,
     .beside = "ADDRESS",
     .any_value = true},
    {.classification = "LOCATION",
     .score = 0.7,
     .names = "latitude longitude lat lng lon coordinate geolocation latlng gps",
     .contexts =
         "user person customer device vehicle driver home address photo gps pickup dropoff current",
     .beside = "ADDRESS PERSON_NAME USERNAME IP_ADDRESS DEVICE_ID",
     .any_value = true,
     .any_qualifier = true},

    // Birth
    {.classification = "BIRTH_DATE",
     .score = 0.95,
     .names = "birthdate dateofbirth birthday dob birthyear yearofbirth birthmonth birthplace "
              "placeofbirth birthcity "
              "countryofbirth birthcountry born geburtsdatum geboortedatum datedenaissance "
              "fechadenacimiento birthdt datebirth birth",
     .rivals = kNoPeopleFields,
     .any_value = true},
    {.classification = "BIRTH_DATE",
     .score = 0.7,
     .names = "age",
     .contexts = kPeople,
     .beside = "PERSON_NAME BIRTH_DATE SENSITIVE",
     .any_value = true},
    {.classification = "BIRTH_DATE",
     .score = 0.8,
     .names = "day month year",
     .contexts = "dob birth birthday",
     .rivals = kNoPeopleFields,
     .any_value = true},

    // Government ids
    {.classification = "GOVERNMENT_ID",
     .score = 0.9,
     .names = "ssn ssnlast socialsecuritynumber nationalid nationalidnumber "
              "nationalinsurancenumber nino taxid taxidnumber "
              "taxnumber taxfilenumber taxidentifier taxidentificationnumber taxpayerid tin ein "
              "itin vatid vatin vatreg vatnumber vatno "
              "vatregistrationnumber passport passportnumber passportno driverslicense "
              "driverslicensenumber driverlicense "
              "driverlicensenumber drivinglicence drivinglicencenumber identitynumber "
              "personalnumber aadhaar socialsecurity socialinsurancenumber taxpayernumber "
              "taxregistrationnumber vatregistration gstin gstnumber nationalidentifier "
              "identitycard idcard idcardnumber steuerid cpf cnpj abn nif",
     .any_value = true},

    {.classification = "GOVERNMENT_ID",
     .score = 0.7,
     .names = "idnumber identificationnumber documentnumber licensenumber licencenumber",
     .contexts = kPeople,
     .beside = "PERSON_NAME BIRTH_DATE",
     .any_value = true},

    // Payment and bank data
    {.classification = "PAYMENT_CARD",
     .score = 0.9,
     .names = "cardnumber cardno cardnum creditcard ccnumber ccnum cvv cvc cardsecuritycode "
              "maskedpan lastfour lastfourdigit "
              "expmonth expyear expirymonth expiryyear expirationmonth expirationyear cardexpiry "
              "cardexpiration cardbin lastdigit cardlast cardmask cardexpirydate "
              "cardexpirationdate cardtoken cardcode",
     .any_value = true},
    {.classification = "PAYMENT_CARD",
     .score = 0.8,
     .names = "number pan last bin expiry expirydate expiration expirationdate securitycode",
     .contexts = kCards,
     .any_value = true},
    {.classification = "PAYMENT_CARD",
     .score = 0.7,
     .names = "last pan",
     .beside = "PAYMENT_CARD",
     .any_value = true},
    {.classification = "BANK_ACCOUNT",
     .score = 0.9,
     .names = "iban ibannumber ibanlast accountlast bban bic swift swiftcode swiftbic biccode "
              "routingnumber sortcode "
              "bankaccount bankaccountnumber "
              "bsb bsbnumber bankcode clabe ifsc transitnumber bankidentifiercode "
              "businessidentifiercode branchcode abanumber routingcode bankrouting blz",
     .any_value = true},
    {.classification = "BANK_ACCOUNT",
     .score = 0.65,
     .names = "accountnumber accountno",
     .any_value = true},
    {.classification = "BANK_ACCOUNT",
     .score = 0.7,
     .names = "last",
     .beside = "BANK_ACCOUNT",
     .any_value = true},

    // Credentials
    {.classification = "CREDENTIAL",
     .score = 0.95,
     .names = "password passwd pwd passphrase passcode passwordhash passwordconfirmation "
              "passwordconfirm secret secretkey "
              "secretaccesskey privatekey apikey accesskey accesstoken refreshtoken idtoken "
              "authtoken authenticationtoken "
              "authorizationtoken bearertoken sessiontoken apitoken oauthtoken securitytoken "
              "authkey sharedkey presharedkey "
              "encryptionkey masterkey sessionkey connectionstring licensekey otp jwt recoverycode "
              "pw passwort apisecret apipassword privatekeypem authcode authorizationcode "
              "backupcode securityanswer secretanswer secretword",
     .formats = "password"},
    {.classification = "CREDENTIAL",
     .score = 0.7,
     .names = "appkey applicationkey consumerkey serverkey signingkey subscriptionkey accountkey "
              "activationcode verificationcode accesscode devicecode credential salt"},
    {.classification = "CREDENTIAL", .score = 0.7, .names = "pass", .beside = "USERNAME EMAIL"},
    {.classification = "CREDENTIAL",
     .score = 0.7,
     .names = "pin pincode",
     .exceptions = "map",
     .any_value = true},
    {.classification = "CREDENTIAL",
     .score = 0.6,
     .names = "token",
     .exceptions = "page next previous prev continuation pagination paging sync skip delta cursor "
                   "idempotency client request "
                   "change resume start end last list result response search query version lock "
                   "concurrency word text"},

    // Network and device ids
    {.classification = "IP_ADDRESS",
     .score = 0.85,
     .names = "ip ipaddress ipaddr ipnumber ipv ipvaddress remoteaddr remoteaddress",
     .formats = "ipv4 ipv6 ip"},
    {.classification = "DEVICE_ID",
     .score = 0.85,
     .names = "macaddress macaddr imei imsi iccid meid udid idfa idfv gaid advertisingid "
              "deviceid deviceuuid "
              "deviceidentifier devicetoken devicefingerprint androidid devicekey bssid "
              "hardwareaddress hardwareid",
     .any_value = true},

    {.classification = "DEVICE_ID",
     .score = 0.7,
     .names = "mac",
     .rivals = "nonce signature window linux"},

    // Health and other sensitive attributes
    {.classification = "HEALTH",
     .score = 0.8,
     .names = "diagnosis diagnosi diagnosiscode allergy medication bloodtype bloodgroup "
              "bloodpressure heartrate disability "
              "medicalcondition medicalhistory medicalrecordnumber mrn symptom prescription bmi",
     .any_value = true},
    {.classification = "SENSITIVE",
     .score = 0.85,
     .names = "gender sex ethnicity religion nationality citizenship maritalstatus "
              "sexualorientation salary wage annualincome "
              "politicalaffiliation creditscore biometric",
     .exceptions = kNoPeople,
     .rivals = kNoPeopleFields,
     .any_value = true},
    {.classification = "SENSITIVE",
     .score = 0.7,
     .names = "race income",
     .contexts = kPeople,
     .beside = "SENSITIVE",
     .any_value = true},
};

}  // namespace

const std::string_view kFillerWords =
    "formatted normalized masked hash encrypted kana kanji again confirmation repeat data alpha "
    "plain full "
    "original value string str text list "
    "array home work office business primary secondary main other alt "
    "to from cc raw e new old one two three";
const std::string_view kAboutWords =
    "is has have can should use allow allowed require requires enable show hide max min num total "
    "count";
const std::string_view kPointerWords = "id ids type kind url uri arn ref path format status";
const std::string_view kClassNoise =
    "response request result dto vo info information detail data list item summary model create "
    "update base v class simple "
    "object resource entity input output full compact short mini basic body payload schema type "
    "record profile attribute "
    "property param ref reference public private nullable get post put patch read write view json "
    "ok entry";

std::span<const Rule> BuiltInRules() { return kRules; }

}  // namespace apimeta::discovery
