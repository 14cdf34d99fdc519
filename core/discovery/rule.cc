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
    "invitee caller tagger pusher staff visitor reporter organizer registrant commenter "
    "uploader technician witness translator requestor orderer dependent notary advisor instructor "
    "coach resident consignee supervisor assistant me billto shipto debtor creditor "
    "treasurer landlord insured policyholder nominee borrower guarantor signatory "
    "signee shareholder director founder prospect respondent colleague teammate "
    "moderator speaker presenter performer athlete artist composer photographer purchaser "
    "addressee kin mother father husband wife nurse therapist lawyer attorney "
    "cashier waiter rider recruiter interviewer inviter submitter "
    "proprietor admin administrator occupant secretary custodian trustee volunteer voter citizen "
    "narrator people human";
constexpr std::string_view kPostal =
    "address addr billing shipping mailing postal delivery residence residential home street "
    "billto shipto";
constexpr std::string_view kPostalOrPeople =
    "address addr billing shipping mailing postal delivery residence residential home street "
    "billto shipto contact customer user person employee recipient sender owner holder buyer "
    "work shopper payer payee patient member applicant candidate guest donor contributor "
    "beneficiary";
// Places that are nobody's home.
constexpr std::string_view kAreas =
    "tract census area market zone statistic stat demographic airport station venue datacenter "
    "weather forecast tax rate distance archive file download zipcode postcode stadium";
// What has a gender, or is asked for by one, and is no person.
constexpr std::string_view kNoPeople =
    "voice ssml grammatical word noun animal pet horse character product item team league "
    "competition event trial study search filter query target targeting audience";
constexpr std::string_view kNoPeopleFields = "species breed tense lemma sku";
constexpr std::string_view kCards = "card creditcard cc debit method";
constexpr std::string_view kThings =
    "repository repo project group team organization organisation org company business app "
    "application file folder "
    "package product resource role service plan account bucket channel workspace site brand store "
    "school league cluster database dataset server service job task pipeline workflow template "
    "campaign list notification alert rule policy integration webhook domain instance network "
    "hotel office place device item article album environment session retailer dealer connector "
    "strategy gene establishment restaurant facility "
    "merchant vendor supplier shop venue bank event form report key token bot calendar room "
    "setting firm committee branch location clinic stadium api "
    "config configuration subscription repository tenant space category tag provider carrier";

// What may have a username and still be no person.
constexpr std::string_view kNoAccounts =
    "organization organisation org team group repository repo project app application bot channel "
    "connection connector integration server database";

constexpr Rule kRules[] = {
    // Contact details
    {.classification = "EMAIL",
     .score = 0.95,
     .names = "email emailaddress emailaddr mailaddress emailid courriel correo",
     .formats = "email idn-email"},
    {.classification = "EMAIL",
     .score = 0.7,
     .names = "mail mailto mailbox recipientaddress senderaddress replyto bcc ccaddress bccaddress "
              "replytoaddress"},
    {.classification = "PHONE",
     .score = 0.95,
     .names = "phone phonenumber phoneno phonenum telephone telephonenumber tel telnumber telefon "
              "telefono mobilenumber "
              "mobileno cellphone cellnumber fax faxnumber msisdn contactnumber callerid "
              "callernumber landline telefone telefoon telefax phonenr telno faxno mobilephone "
              "cellularnumber callednumber callingnumber destinationnumber "
              "smsnumber tonumber fromnumber mobiltelefon handynummer telefonnummer celular movil "
              "cellphonenumber mobilephonenumber phoneext phoneextension telefoonnummer mobiel "
              "cellulare",
     .exceptions = "micro head i smart",
     .formats = "phone tel phone-number",
     .any_value = true},
    {.classification = "PHONE",
     .score = 0.7,
     .names = "number",
     .contexts = "phone telephone fax mobile recipient sender sms caller dial format e",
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

    {.classification = "PHONE",
     .score = 0.7,
     .names = "from to sender recipient destination",
     .contexts = "sms mms call fax whatsapp"},
    {.classification = "PHONE",
     .score = 0.6,
     .names = "extension ext areacode countryprefix countrycode cc nationalnumber localnumber "
              "subscriber subscribernumber",
     .contexts = "phone telephone mobile fax",
     .any_value = true},
    {.classification = "PHONE",
     .score = 0.6,
     .names = "areacode extension extensionnumber sms pager",
     .beside = "PHONE",
     .any_value = true},
    {.classification = "PHONE",
     .score = 0.6,
     .names = "number extension countryprefix",
     .companions = "areacode dialcode dialingcode diallingcode callingcode countrycallingcode"},
    {.classification = "EMAIL",
     .score = 0.7,
     .names = "from to cc sender recipient toaddress fromaddress",
     .contexts = "email mail",
     .companions = "subject bcc replyto htmlbody"},
    {.classification = "EMAIL", .score = 0.7, .names = "value", .contexts = "email"},
    {.classification = "PHONE", .score = 0.7, .names = "value", .contexts = "phone"},

    // Names
    {.classification = "PERSON_NAME",
     .score = 0.95,
     .names = "firstname lastname middlename surname givenname familyname forename maidenname "
              "midname nameonaccount realname fname lname namefirst "
              "namelast namemiddle middleinitial nameoncard preferredname birthname vorname "
              "nachname prenom apellido cognome achternaam voornaam sobrenome namegiven namefamily "
              "secondname firstinitial lastinitial salutation honorific namesuffix nameprefix "
              "patronymic fornavn efternavn etternavn fornamn efternamn etunimi sukunimi nazwisko "
              "tussenvoegsel primernombre nomdefamille civility",
     .exceptions = "os browser font"},
    {.classification = "PERSON_NAME",
     .score = 0.75,
     .names = "fullname",
     .exceptions = "repository repo project group team organization org company business app "
                   "application file folder package product resource role service league school "
                   "database dataset job task pipeline category tag type class dish",
     .rivals = "owner path namespace slug"},
    {.classification = "PERSON_NAME",
     .score = 0.8,
     .names = "name displayname fullname legalname formattedname initial",
     .contexts = kPeople},
    {.classification = "PERSON_NAME",
     .score = 0.6,
     .names = "name displayname",
     .beside = "EMAIL BIRTH_DATE SENSITIVE PHOTO PAYMENT_CARD",
     .exceptions = kThings,
     .beside_own = true},
    {.classification = "PERSON_NAME",
     .score = 0.7,
     .names = "name displayname",
     .beside = "PERSON_NAME",
     .exceptions = kThings,
     .beside_own = true},
    {.classification = "PERSON_NAME",
     .score = 0.7,
     .names = "billingname verifiedname shippingname fromname toname personalname personname"},
    {.classification = "PERSON_NAME",
     .score = 0.6,
     .names = "displayname",
     .exceptions = kNoAccounts,
     .rivals = "host port server",
     .companions = "username"},
    {.classification = "PERSON_NAME",
     .score = 0.6,
     .names = "accountname",
     .companions = "iban bic sortcode routingnumber bsb bsbnumber"},
    {.classification = "PERSON_NAME",
     .score = 0.7,
     .names = "cardholder accountholder contactperson nextofkin emergencycontact author artist "
              "composer conductor performer photographer director secretary signer signatory "
              "careof attn attention"},
    {.classification = "PERSON_NAME",
     .score = 0.7,
     .names = "holder",
     .contexts = "card account",
     .beside = "BANK_ACCOUNT PAYMENT_CARD"},
    {.classification = "PERSON_NAME", .score = 0.6, .names = "contact", .beside = "EMAIL PHONE"},
    {.classification = "PERSON_NAME",
     .score = 0.6,
     .names = "prefix suffix initial commonname shortname knownas",
     .beside = "PERSON_NAME"},
    {.classification = "PHOTO",
     .score = 0.7,
     .names = "avatar avatarurl",
     .exceptions = kNoAccounts,
     .companions = "username"},
    {.classification = "PHOTO",
     .score = 0.8,
     .names = "avatar avatarurl avataruri avatarlink avatarimage avatartemplate gravatarurl selfie "
              "headshot headshoturl profilepicture profilepictureurl profilepic profilepicurl "
              "profileimage "
              "profilepicturepath profileimageurl profilephoto profilephotourl signatureimage "
              "passportphoto "
              "documentfront documentback frontimage backimage faceimage idphoto passportscan "
              "idscan photofront photoback",
     .exceptions = kThings},
    {.classification = "PHOTO",
     .score = 0.6,
     .names = "photo photourl photouri picture pictureurl pictureuri image imageurl imageuri "
              "portrait thumbnailphoto",
     .contexts = kPeople,
     .beside = "PERSON_NAME BIRTH_DATE",
     .exceptions = kThings,
     .any_qualifier = true,
     .beside_own = true},
    {.classification = "PERSON_NAME",
     .score = 0.7,
     .names = "first last middle given family",
     .contexts = "name"},
    {.classification = "USERNAME",
     .score = 0.85,
     .names = "username loginname loginid screenname nickname userprincipalname upn twitterhandle "
              "userhandle gamertag skypeid skypename twittername instagramname instagramhandle "
              "samaccountname logonname signinname unixname createduser modifieduser",
     .exceptions = "bot plan price organization team carrier card"},
    {.classification = "USERNAME",
     .score = 0.6,
     .names = "skype twitter linkedin facebook instagram telegram wechat twitterurl linkedinurl "
              "facebookurl",
     .contexts = kPeople,
     .beside = "PERSON_NAME",
     .beside_own = true},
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
              "pobox addresscomplement addressaddition apartmentnumber streetunit formattedaddress "
              "fulladdress "
              "housenumberorname postaladdress strasse adresse direccion endereco straat "
              "postofficebox postofficeboxnumber poboxnumber addressinfo "
              "addressnumber flatnumber logradouro streetaddressline streetandnumber",
     .any_value = true},
    {.classification = "ADDRESS",
     .score = 0.85,
     .names = "postal postalcode postcode zip zipcode plz codepostal codigopostal cep postnummer "
              "zipplus",
     .exceptions = kAreas,
     .rivals = "population",
     .any_value = true},
    {.classification = "ADDRESS",
     .score = 0.8,
     .names = "address addr",
     .exceptions = "web url server host contract wallet token base memory listen bind remote "
                   "endpoint service network "
                   "link source destination to from proxy gateway public private local dns node "
                   "site internet database connection register bus cluster pod peer broker smtp",
     .rivals = "port protocol host hostname netmask subnet gateway txid balance blockchain chain "
               "publickey"},
    {.classification = "ADDRESS",
     .score = 0.8,
     .names = "city cityname town locality suburb ville ort stadt ciudad cidade woonplaats village "
              "townname towncode villagename villagecode districtname districtcode subdistrict "
              "subdistrictname subdistrictcode "
              "wardname wardcode commune comune municipio localidad plaats",
     .contexts = kPostalOrPeople,
     .beside = "ADDRESS PERSON_NAME EMAIL PHONE IP_ADDRESS BIRTH_DATE",
     .exceptions = kAreas,
     .companions = "state stateprovince province",
     .any_qualifier = true},
    {.classification = "ADDRESS",
     .score = 0.6,
     .names = "location",
     .contexts = "user person member author"},
    {.classification = "ADDRESS", .score = 0.7, .names = "hometown domicile countryofresidence"},
    {.classification = "ADDRESS",
     .score = 0.7,
     .names = "statecode statename province provincecode stateorprovince stateorprovincecode "
              "stateorprovincename stateprovince stateorregion county country countrycode "
              "countryname countryiso "
              "stateprov regionisocode "
              "countryisocode countyname provincename stateprovinceregion provincia pais land",
     .contexts = kPostalOrPeople,
     .beside = "ADDRESS",
     .exceptions = "phone vat tax currency dial calling issuer issuing",
     .any_value = true,
     .any_qualifier = true},
    {.classification = "ADDRESS",
     .score = 0.7,
     .names =
         "state region district municipality line apartment suite buildingname unit floor "
         "building neighborhood neighbourhood subdivision countrysubdivision regioncode "
         "regionname administrativearea sublocality premise thoroughfare careof addition "
         "complement "
         "countryid provinceid stateid cityid streettype intersection stateabbreviation stateabbr",
     .contexts = kPostal,
     .beside = "ADDRESS",
     .any_value = true},
    {.classification = "LOCATION",
     .score = 0.7,
     .names = "latitude longitude lat lng lon coordinate coord geolocation latlng gps latlong "
              "altitude geolong",
     .contexts =
         "user person customer device vehicle driver home address photo gps pickup dropoff current "
         "worker employee presence checkin visitor coordinate location position lng",
     .beside = "ADDRESS PERSON_NAME USERNAME IP_ADDRESS DEVICE_ID",
     .any_value = true,
     .any_qualifier = true},

    // Birth
    {.classification = "BIRTH_DATE",
     .score = 0.95,
     .names =
         "birthdate dateofbirth birthday dob birthyear yearofbirth birthmonth birthplace "
         "placeofbirth birthcity "
         "countryofbirth birthcountry birthstate born geburtsdatum geboortedatum datedenaissance "
         "fechadenacimiento fechanacimiento datanascimento datadinascita geburtsort "
         "birthdt datebirth birth",
     .rivals = kNoPeopleFields,
     .any_value = true},
    {.classification = "BIRTH_DATE",
     .score = 0.7,
     .names = "age agerange",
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
     .names =
         "ssn ssnlast socialsecuritynumber nationalid nationalidnumber "
         "nationalinsurancenumber nino taxidnumber "
         "taxnumber taxfilenumber taxidentifier taxidentificationnumber taxpayerid tin ein "
         "itin vatid vatin vatreg vatnumber vatno "
         "vatregistrationnumber passport passportnumber passportno driverslicense "
         "driverslicensenumber driverlicense "
         "driverlicensenumber drivinglicence drivinglicencenumber identitynumber "
         "personalnumber aadhaar socialsecurity socialinsurancenumber taxpayernumber "
         "taxregistrationnumber vatregistration gstin gstnumber nationalidentifier "
         "identitycard idcard idcardnumber steuerid cpf cnpj abn nif identitydocumentnumber "
         "iddocumentnumber governmentid driverslicencenumber driverlicencenumber ninumber tfn "
         "irdnumber nhsnumber personnummer bsn curp pesel codicefiscale steuernummer "
         "siret nric visanumber npi npinumber licenseplate licenceplate numberplate "
         "taxreference taxregistrationid taxpayernumber residencepermit "
         "nationalidentificationnumber healthid healthidnumber fein birthcertificate foreignid",
     .any_value = true},
    // As a number, it is a measure of sunlight.
    {.classification = "GOVERNMENT_ID", .score = 0.9, .names = "dni"},
    // In a line of an order, it picks a rate.
    {.classification = "GOVERNMENT_ID",
     .score = 0.9,
     .names = "taxid",
     .rivals = "quantity",
     .any_value = true},

    {.classification = "GOVERNMENT_ID",
     .score = 0.7,
     .names = "idnumber identificationnumber documentnumber licensenumber licencenumber",
     .contexts = kPeople,
     .beside = "PERSON_NAME BIRTH_DATE GOVERNMENT_ID",
     .any_value = true},
    {.classification = "GOVERNMENT_ID",
     .score = 0.7,
     .names = "idnumber documentnumber",
     .contexts = "identity identification document passport",
     .any_value = true},

    // Payment and bank data
    {.classification = "PAYMENT_CARD",
     .score = 0.9,
     .names =
         "cardnumber cardno cardnum creditcard ccnumber ccnum cvv cvc cvd cvn cardsecuritycode "
         "maskedpan lastfour lastfourdigit "
         "expiremonth expireyear firstdigit cardsummary issuerbin expmonth expyear expirymonth "
         "expiryyear expirationmonth expirationyear cardexpiry "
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
     .names =
         "iban ibannumber ibanlast accountlast bban bic bicfi swift swiftcode swiftbic biccode "
         "routingnumber sortcode "
         "bankaccount bankaccountnumber "
         "bsb bsbnumber bankcode clabe ifsc transitnumber bankidentifiercode "
         "businessidentifiercode branchcode abanumber routingcode bankrouting blz "
         "kontonummer bankleitzahl rekeningnummer bankgiro institutionnumber",
     .any_value = true},
    {.classification = "BANK_ACCOUNT",
     .score = 0.65,
     .names = "accountnumber accountno accountnum accountnbr accountnumbermask acctnumber acctno",
     .exceptions = "bill billing customer loyalty carrier shipper ledger gl utility",
     .any_value = true},
    {.classification = "BANK_ACCOUNT",
     .score = 0.65,
     .names = "number identification secondaryidentification",
     .companions = "iban bic schemename sortcode routingnumber",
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
              "pw passwort apisecret apipassword privatekeypem accesskeyid sastoken sasurl sasuri "
              "codeverifier resetcode otpauthurl resetpasswordurl passwordreseturl "
              "primaryconnectionstring clientassertion "
              "passwordanswer backupcode securityanswer secretanswer secretword",
     .formats = "password"},
    {.classification = "CREDENTIAL",
     .score = 0.7,
     .names = "appkey applicationkey consumerkey serverkey signingkey subscriptionkey "
              "unlockcode invitationcode activationcode verificationcode accesscode devicecode "
              "credential salt"},
    {.classification = "CREDENTIAL",
     .score = 0.7,
     .names = "accountkey",
     .contexts = "storage service",
     .companions = "accountname"},
    {.classification = "CREDENTIAL",
     .score = 0.7,
     .names = "primarykey",
     .companions = "secondarykey"},
    {.classification = "CREDENTIAL",
     .score = 0.7,
     .names = "secondarykey",
     .companions = "primarykey"},
    {.classification = "CREDENTIAL",
     .score = 0.7,
     .names = "authcode authorizationcode",
     .rivals = "amount currency transactionid"},
    {.classification = "CREDENTIAL",
     .score = 0.7,
     .names = "value",
     .contexts = "secret password credential token"},
    {.classification = "CREDENTIAL",
     .score = 0.6,
     .names = "code",
     .companions = "granttype clientsecret"},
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
     .names = "ip ipaddress ipaddr ipnumber ipv ipvaddress ipvaddr remoteaddr remoteaddress "
              "forwardedfor",
     .formats = "ipv4 ipv6 ip"},
    {.classification = "IP_ADDRESS",
     .score = 0.6,
     .names = "gateway networkaddress dnsserver nameserver sourceaddress localaddress",
     .contexts = "ip ipv",
     .beside = "IP_ADDRESS",
     .exceptions = "payment sms api",
     .rivals = "amount currency",
     .any_qualifier = true},
    {.classification = "DEVICE_ID",
     .score = 0.85,
     .names = "macaddress macaddr imei imsi iccid meid udid idfa idfv gaid advertisingid "
              "deviceuuid "
              "deviceidentifier devicetoken devicefingerprint androidid devicekey bssid "
              "hardwareaddress hardwareid hwid",
     .any_value = true},
    {.classification = "DEVICE_ID", .score = 0.85, .names = "deviceid"},
    {.classification = "DEVICE_ID",
     .score = 0.6,
     .names = "serial serialnumber serialno",
     .contexts = "device phone hardware",
     .beside = "DEVICE_ID",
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
              "medicalcondition medicalhistory medicalrecordnumber mrn symptom prescription bmi "
              "bloodglucose bodymassindex bodyfat bodyweight immunization vaccination vaccine "
              "pregnancy smoker smokingstatus dosage icd icdcode healthcondition medicalnote "
              "dietaryrestriction dietaryrequirement diagnose diagnostico allergie alergia "
              "systolic diastolic genotype hivstatus insurancememberid healthinsurancenumber "
              "krankenkasse injury injurynote injurystatus injurytype injurybodypart",
     .any_value = true},
    {.classification = "HEALTH",
     .score = 0.6,
     .names = "height weight",
     .contexts = "patient",
     .beside = "HEALTH",
     .any_value = true},
    {.classification = "SENSITIVE",
     .score = 0.85,
     .names = "gender sex ethnicity religion nationality citizenship maritalstatus "
              "sexualorientation salary wage annualincome "
              "politicalleaning "
              "criminalrecord politicalaffiliation creditscore biometric takehomepay netpay "
              "grosspay basepay payrate "
              "rateofpay hourlypay hourlywage grossincome monthlyincome "
              "householdincome grossearning netearning annualearning remuneration salaryamount "
              "ethnicgroup ethnicorigin pronoun veteranstatus civilstatus ficoscore gehalt lohn "
              "salaire salario sueldo stipendio salaris geschlecht geslacht sexe sexo genero "
              "nationalite nacionalidad staatsangehoerigkeit familienstand estadocivil",
     .exceptions = kNoPeople,
     .rivals = kNoPeopleFields,
     .any_value = true},
    {.classification = "SENSITIVE",
     .score = 0.7,
     .names = "race income earning compensation bonus hourlyrate baserate pay payamount",
     .contexts = kPeople,
     .beside = "SENSITIVE",
     .any_value = true},
    {.classification = "SENSITIVE",
     .score = 0.7,
     .names = "amount gross net grossamount netamount",
     .contexts = "payslip paystub paycheck salary wage",
     .any_value = true},
};

constexpr BlockWord kBlockWords[] = {{"address", "ADDRESS"},
                                     {"injury", "HEALTH"},
                                     {"disability", "HEALTH"},
                                     {"allergy", "HEALTH"},
                                     {"diagnosis", "HEALTH"}};

}  // namespace

const std::string_view kFillerWords =
    "formatted normalized masked hash encrypted kana kanji again confirmation repeat data alpha "
    "plain full html https usd eur abbreviation abbr "
    "original value string str text list "
    "array home work office business primary secondary main other alt "
    "to from cc raw e new old one two three small medium large "
    // As filters are written: "email[eq]".
    "eq ne in like exact iexact contain icontain startswith endswith";
const std::string_view kAboutWords =
    "is has have can should use allow allowed require requires enable show hide max min num total "
    "count";
const std::string_view kPointerWords = "id ids type kind url uri arn ref path format status";
const std::string_view kPeopleWords = kPeople;
const std::string_view kThingWords = kThings;
const std::string_view kActWords =
    "created updated modified changed edited deleted approved rejected reviewed submitted "
    "requested "
    "signed added uploaded invited assigned closed opened merged authored reported granted owned "
    "posted sent completed cancelled canceled resolved ordered prepared published archived locked "
    "shared accepted verified entered performed initiated scheduled configured";
const std::string_view kHealthRecords =
    "allergy intolerance diagnosis medication prescription immunization vaccination symptom vital";
const std::string_view kNoPartWords =
    "id uuid guid key ref reference type kind object url uri href link self etag status label "
    "description note comment instruction message company organization organisation timezone zone "
    "locale language format source version use usage purpose category tag date time at by on "
    "currency website department role title name error metadata check result verification book "
    "requirement count visibility";

std::span<const Rule> BuiltInRules() { return kRules; }
std::span<const BlockWord> BlockWords() { return kBlockWords; }

}  // namespace apimeta::discovery
