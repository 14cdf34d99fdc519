#include "core/discovery/built_in.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "core/discovery/description.h"
#include "core/discovery/rule_index.h"
#include "core/resource/words.h"

namespace apimeta::discovery {
namespace {

using Sign = Verdict::Sign;

// A description decides only by a context or by a rule of this score, and then scores less.
constexpr double kSureScore = 0.85;
constexpr double kDescriptionScore = 0.6;
constexpr size_t kLongestExample = 80;

const RuleIndex& Index() {
  static const RuleIndex* const kIndex = new RuleIndex(BuiltInRules());
  return *kIndex;
}

// A record is not personal data itself, though its fields may be. Nor is a flag.
bool IsPlainValue(const Type& value) {
  return value.kinds != kBoolean && (value.object == nullptr || (value.kinds & kScalars));
}

bool CanHold(const Rule& rule, const Type& value) {
  if (value.format.starts_with("date")) return rule.classification == "BIRTH_DATE";
  const bool is_number = value.kinds == kInteger || value.kinds == kNumber;
  const bool may_be_enum =
      rule.classification == "SENSITIVE" || rule.classification == "HEALTH" || !rule.beside.empty();
  return (rule.any_value || !is_number) &&
         (value.enum_values.empty() || (rule.any_value && may_be_enum));
}

bool IsFreeText(const Type& value) {
  return value.kinds == kString && (value.format.empty() || value.format == "password") &&
         value.enum_values.empty();
}

// "hasPassword" and "maxAge" are facts about the thing.
bool IsAbout(const NameMatch& match) {
  return !match.qualifiers.empty() && ListHas(kAboutWords, match.qualifiers.front());
}

// As "group name" is. An account may be named after its holder.
bool IsThingsName(const Words& words) {
  return words.size() > 1 && words.back() == "name" &&
         ListHas(kThingWords, words[words.size() - 2]) && words[words.size() - 2] != "account";
}

// "The name of the list", whatever stands beside it.
bool IsDescribedAsThingsName(const Field& field) {
  return IsThingsName(Words(NameInDescription(field.type->description)));
}

bool IsPartOfAddressOrName(const Words& name) {
  // The "parishName" is the parish, and the "languageCode" the language.
  const bool is_named = name.size() > 1 && ListHas("name code", name.back());
  const std::string last = NounOf(name[name.size() - (is_named ? 2 : 1)]);
  return !ListHas(kNoPartWords, last) && !ListHas(kThingWords, last) &&
         !ListHas(kAboutWords, name[0]);
}

Verdict ByName(const Field& field, Surroundings& around) {
  for (const NameMatch& match : Index().MatchName(field.name)) {
    if (!CanHold(*match.rule, InnermostOf(*field.type))) continue;
    if (IsAbout(match)) break;
    const std::optional<Verdict> verdict = around.Weigh(match, Sign::kName);
    if (!verdict) continue;
    const bool is_vague_name = verdict->classification == "PERSON_NAME" &&
                               (verdict->sign != Sign::kName || verdict->score < kSureScore);
    return is_vague_name && IsDescribedAsThingsName(field) ? Verdict() : *verdict;
  }
  return {};
}

Verdict ByDescription(const Field& field, Surroundings& around) {
  const Type& type = *field.type;
  if (!IsFreeText(type.element())) return {};
  for (const NameMatch& match : Index().MatchName(NameInDescription(type.description))) {
    const Rule& rule = *match.rule;
    const bool is_sure = rule.is_unconditional() && rule.score >= kSureScore;
    if (!is_sure && (rule.contexts.empty() || match.qualifiers.empty())) continue;
    const Words words(field.name);
    if (IsAbout(match) || words.empty() || ListHas(kPointerWords, words.back())) break;
    if (!is_sure && IsThingsName(words)) break;
    std::optional<Verdict> verdict = around.Weigh(match, Sign::kDescription);
    if (!verdict || verdict->sign == Sign::kNeighbour) continue;
    verdict->score = kDescriptionScore;
    return *verdict;
  }
  return {};
}

// The `address` of an IPAddress, the `number` of a Passport, the `amount` of a Salary.
Verdict ByClass(const Field& field, Surroundings& around) {
  constexpr std::string_view kVague[] = {"value", "number", "address", "amount"};
  const auto* word = std::ranges::find_if(
      kVague, [&](std::string_view vague) { return absl::EqualsIgnoreCase(field.name, vague); });
  if (word == std::end(kVague)) return {};
  const Words words = WordsOfClass(around.Name());
  std::string name = words.Spaced(0, words.size());
  if (*word != "amount" && around.Subject() != *word) name += *word;
  for (const NameMatch& match : Index().MatchName(name)) {
    const Rule& rule = *match.rule;
    if (*word == "amount" && rule.classification != "SENSITIVE") continue;
    if (rule.score >= kSureScore && rule.is_unconditional() && CanHold(rule, field.type->element()))
      return VerdictOf(rule, Sign::kContext, *word, around.Name());
  }
  return {};
}

// A "title" is a job's or a book's, unless it may be "Mr".
bool IsHonorific(const Field& field) {
  if (!absl::EqualsIgnoreCase(field.name, "title")) return false;
  const Type& type = *field.type;
  const auto is_one = [](std::string_view text) {
    return ListHas("mr mrs ms dr miss", NounOf(text));
  };
  return absl::StrContains(type.description, "Mr") ||
         (type.example && is_one(type.example->text())) ||
         std::ranges::any_of(type.enum_values, is_one);
}

bool LooksLikeEmail(std::string_view text) {
  const size_t at = text.find('@');
  return at != std::string_view::npos && at > 0 && text.find('.', at) != std::string_view::npos &&
         text.find_first_of(" :/") == std::string_view::npos && absl::ascii_isalpha(text.back());
}

bool LooksLikePhone(std::string_view text) {
  return text.size() > 8 && text.starts_with('+') &&
         text.find_first_not_of("0123456789 -", 1) == std::string_view::npos;
}

// Documents give their people the same few names, as in "Jane Doe" and "John Smith".
bool LooksLikePerson(std::string_view text) {
  const size_t space = text.find(' ');
  if (space == std::string_view::npos || space != text.rfind(' ')) return false;
  return ListHas("John Jane Joe", text.substr(0, space)) ||
         ListHas("Doe Bloggs Mustermann", text.substr(space + 1));
}

Verdict ByExample(const Field& field) {
  if (IsHonorific(field)) return {"PERSON_NAME", 1, Sign::kExample, kDescriptionScore};
  const Type& value = field.type->element();
  const std::string_view text = value.example == nullptr ? "" : value.example->text();
  if (!IsFreeText(value) || text.size() > kLongestExample) return {};
  const auto as = [](std::string_view classification) {
    return Verdict{classification, 1, Sign::kExample, kDescriptionScore};
  };
  if (LooksLikeEmail(text)) return as("EMAIL");
  if (LooksLikePhone(text)) return as("PHONE");
  return LooksLikePerson(text) && !IsThingsName(Words(field.name)) ? as("PERSON_NAME") : Verdict();
}

Verdict ByFirstWord(const Field& field, Surroundings& around) {
  for (const auto& [word, classification] : BlockWords()) {
    if (!absl::StartsWithIgnoreCase(field.name, word) || !IsFreeText(field.type->element()))
      continue;
    const Words words(field.name, Words::kDropNumbers);
    if (words.size() < 2 || words[0] != word) continue;
    const bool is_part = classification == "ADDRESS"
                             ? around.HasNeighbour("ADDRESS") && IsPartOfAddressOrName(words)
                             : !ListHas("id type url count", NounOf(words.back()));
    if (is_part) return {classification, 1, Sign::kBlock, kDescriptionScore, {}, word};
  }
  return {};
}

// Most flags say how a record is set up, but "isPregnant" is about health.
Verdict OfFlag(const Field& field) {
  constexpr std::string_view kOfHealth =
      "pregnant smoker hivpositive diabetic vaccinated hasdisability hasallergy";
  const std::string noun = NounOf(field.name);
  const std::string_view found = FindInList(kOfHealth, absl::StripPrefix(noun, "is"));
  return found.empty() ? Verdict() : Verdict{"HEALTH", 1, Sign::kName, kSureScore, found};
}

// The format "password" only asks for a value to be hidden, and some documents give it to all that
// is private. It makes no credential of what is plainly something else.
bool MayBeSecret(const Field& field) {
  constexpr std::string_view kPlain =
      "name title description note message type locale language timezone company metadata";
  const Words words(field.name, Words::kDropNumbers);
  if (words.size() > 1 && words.back() == "token")
    return !ListHas("next page request idempotency", words[words.size() - 2]);
  return words.empty() || !ListHas(kPlain, NounOf(words.back()));
}

Verdict Guessed(const Field& field, Surroundings& around) {
  const Type& value = InnermostOf(*field.type);
  if (!IsPlainValue(value)) return value.kinds == kBoolean ? OfFlag(field) : Verdict();
  const Rule* of_format = Index().MatchFormat(value.format);
  const bool is_masked = value.format == "password";
  if (of_format != nullptr && !is_masked) return VerdictOf(*of_format, Sign::kFormat, value.format);
  Verdict verdict = ByClass(field, around);
  if (verdict.sign == Sign::kNone) verdict = ByName(field, around);
  if (verdict.sign == Sign::kNone) verdict = ByDescription(field, around);
  if (verdict.sign == Sign::kNone && !is_masked) verdict = ByExample(field);
  if (verdict.sign == Sign::kNone) verdict = ByFirstWord(field, around);
  if (!is_masked) return verdict;
  const bool is_credential =
      verdict.sign == Sign::kNone ? MayBeSecret(field) : verdict.classification == "CREDENTIAL";
  return is_credential ? VerdictOf(*of_format, Sign::kFormat, value.format) : verdict;
}

// An Allergy, and a Condition if that is a patient's.
bool IsHealthRecord(Surroundings& around) {
  const std::string_view name = around.Name();
  const auto mentions = [&](std::string_view word) {
    return absl::StrContainsIgnoreCase(name, word);
  };
  return ListHas(kHealthRecords, around.Subject()) ||
         (ListHas("condition observation metric", around.Subject()) &&
          (mentions("patient") || mentions("fhir") || mentions("medical") || mentions("clinical")));
}

std::string_view MarkOf(const Field& field) {
  return field.type->pii_mark.empty() ? InnermostOf(*field.type).pii_mark : field.type->pii_mark;
}

}  // namespace

Verdict BuiltInVerdict(const Field& field, Surroundings& around) {
  const std::string_view mark = MarkOf(field);
  if (mark.empty()) return Guessed(field, around);
  const auto is_mark = [&](std::string_view text) { return absl::EqualsIgnoreCase(mark, text); };
  if (is_mark("false") || is_mark("none") || is_mark("no")) return {};
  const auto named = std::ranges::find_if(BuiltInRules(), is_mark, &Rule::classification);
  const std::string_view classification =
      named != BuiltInRules().end() ? named->classification : Guessed(field, around).classification;
  return {classification.empty() ? "PERSONAL" : classification, 1, Sign::kExtension, 1};
}

std::string_view BlockOf(std::span<const Verdict> verdicts, Surroundings& around) {
  if (IsHealthRecord(around)) return "HEALTH";
  const auto count = [&](std::string_view classification) {
    return std::ranges::count(verdicts, classification, &Verdict::classification);
  };
  const ptrdiff_t of_address = count("ADDRESS");
  if ((of_address > 1 && around.Subject() == "address") ||
      (of_address > 3 && 3 * of_address >= 2 * std::ssize(verdicts))) {
    return "ADDRESS";
  }
  const auto is_name_part = [](const Verdict& verdict) {
    return verdict.classification == "PERSON_NAME" &&
           (verdict.score >= kSureScore || verdict.sign == Sign::kContext);
  };
  if (std::ranges::count_if(verdicts, is_name_part) > 1 && around.Subject() == "name")
    return "PERSON_NAME";
  const bool is_bank =
      count("BANK_ACCOUNT") > 0 && absl::StrContainsIgnoreCase(around.Name(), "bank");
  return is_bank ? "BANK_ACCOUNT" : "";
}

Verdict PartVerdict(const Field& field, std::string_view block, Surroundings& around) {
  const Words words(NounOf(field.name) == "title" && block == "PERSON_NAME" ? "part" : field.name,
                    Words::kDropNumbers);
  if (words.empty() || !IsFreeText(field.type->element()) || !MarkOf(field).empty()) return {};
  // The name on an address is its addressee's.
  if (around.Subject() == "address" && absl::EqualsIgnoreCase(field.name, "name") &&
      !IsDescribedAsThingsName(field)) {
    return {"PERSON_NAME", 1, Sign::kBlock, kDescriptionScore, {}, around.Name()};
  }
  const bool is_part =
      block == "BANK_ACCOUNT"
          ? ListHas("number no digit branch transit suffix", NounOf(words.back()))
      : block == "HEALTH"
          ? ListHas("name code description note reaction substance severity value dose",
                    NounOf(words.back()))
          : IsPartOfAddressOrName(words);
  return is_part ? Verdict{block, 1, Sign::kBlock, kDescriptionScore, {}, around.Name()}
                 : Verdict();
}

}  // namespace apimeta::discovery
