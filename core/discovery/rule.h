#ifndef APIMETA_CORE_DISCOVERY_RULE_H_
#define APIMETA_CORE_DISCOVERY_RULE_H_

#include <span>
#include <string_view>

namespace apimeta::discovery {

// One rule for classifying fields. Each list is space-separated. A name is written in lower case,
// in the singular and without separators: "phonenumber" matches `phone_numbers`.
struct Rule {
  bool is_unconditional() const { return contexts.empty() && beside.empty() && companions.empty(); }

  // Empty in a rule that only stops a field from matching a shorter name of another rule.
  std::string_view classification;
  double score = 0;
  // A field matches if its name ends in one of these. The longest match wins.
  std::string_view names;
  // If either list is set, a matching name is not enough. The word before the name (or, if there is
  // none, the noun of the class) must be in `contexts`. Or else the name must have no word before
  // it, and another field of the record must have one of the classifications in `beside`.
  std::string_view contexts;
  std::string_view beside;
  // Words that rule the field out if they come earlier in its name or, if no word does, are the
  // noun of its class.
  std::string_view exceptions;
  // Names of sibling fields that rule the field out, as "port" does for "address".
  std::string_view rivals;
  // Names of sibling fields that can replace a context, as "subject" does for "from".
  std::string_view companions;
  // A field of one of these formats fits whatever its name.
  std::string_view formats;
  // The value may be a number or one of an enum's, and not only free text.
  bool any_value = false;
  // `beside` applies even if other words come before the name.
  bool any_qualifier = false;
  // The sibling for `beside` must describe the record itself, as "email" does and "ownerEmail" does
  // not.
  bool beside_own = false;
  bool is_pii = true;
};

std::span<const Rule> BuiltInRules();

// A first word that makes a field part of a flattened record, as in "addressParish".
struct BlockWord {
  std::string_view word;
  std::string_view classification;
};

std::span<const BlockWord> BlockWords();

// Last words that leave a name's meaning as it is, as in "emailValue" and "phone_home".
extern const std::string_view kFillerWords;
// First words that turn a name into a fact about the data, as in "hasPassword" and "maxAge".
extern const std::string_view kAboutWords;
// Last words of a field that only refers to what its description names, as in "phoneId".
extern const std::string_view kPointerWords;
// Nouns for people, and nouns for things whose names are not personal data.
extern const std::string_view kPeopleWords;
extern const std::string_view kThingWords;
// Verbs for what people do, so that "createdBy" is a person and "usedBy" is not.
extern const std::string_view kActWords;
// Nouns of records that are health data as a whole, such as "allergy".
extern const std::string_view kHealthRecords;
// Last words of fields that are not part of the address or name that holds them, such as "id".
extern const std::string_view kNoPartWords;

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_RULE_H_
