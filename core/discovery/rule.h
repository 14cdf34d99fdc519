#ifndef APIMETA_CORE_DISCOVERY_RULE_H_
#define APIMETA_CORE_DISCOVERY_RULE_H_

#include <span>
#include <string_view>

namespace apimeta::discovery {

// One row of the table that classifies fields. Lists have spaces between their entries, and a
// name is its words run together, in small letters and the singular.
struct Rule {
  bool is_unconditional() const { return contexts.empty() && beside.empty() && companions.empty(); }

  // Empty for a near miss, which keeps shorter names from fitting.
  std::string_view classification;
  double score = 0;
  // A field fits if its name ends in one of these. The longest decides.
  std::string_view names;
  // If either is set, the name needs a context: the word before it, or with none the word that its
  // class is named after, is in `contexts`; or it is alone, and a field of one of the
  // classifications `beside` is in its record.
  std::string_view contexts;
  std::string_view beside;
  // An earlier word of the name, or with none the class's word, that rules the field out.
  std::string_view exceptions;
  // The name of another field of the record that rules it out, as "port" does an "address".
  std::string_view rivals;
  // The name of another field that serves as a context, as "subject" does for "from".
  std::string_view companions;
  // A field of one of these formats fits whatever its name.
  std::string_view formats;
  // The value may be a number or one of an enum's, and not only free text.
  bool any_value = false;
  // `beside` holds whatever words come before the name.
  bool any_qualifier = false;
  // The neighbour must be the record's own, as "email" is and "ownerEmail" is not.
  bool beside_own = false;
  bool is_pii = true;
};

std::span<const Rule> BuiltInRules();

// Last words that leave a name's meaning as it is, as in "emailValue" and "phone_home".
extern const std::string_view kFillerWords;
// Earlier words that make a name a fact about the thing, as in "hasPassword" and "maxAge".
extern const std::string_view kAboutWords;
// Last words of a field that stands for what its description names, as in "phoneId".
extern const std::string_view kPointerWords;
// Words for a person, and for what has a name and is no person.
extern const std::string_view kPeopleWords;
extern const std::string_view kThingWords;
// What people do, which makes "createdBy" a person, unlike "usedBy".
extern const std::string_view kActWords;
// Records of which every part is about health.
extern const std::string_view kHealthRecords;
// Last words of a field that is no part of the address or the name that it stands in.
extern const std::string_view kNoPartWords;

}  // namespace apimeta::discovery

#endif  // APIMETA_CORE_DISCOVERY_RULE_H_
