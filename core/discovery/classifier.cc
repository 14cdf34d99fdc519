#include "core/discovery/classifier.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/memory/memory.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/discovery/words.h"
#include "core/model/naming.h"

namespace apimeta::discovery {
namespace {

using Sign = Verdict::Sign;
using Strings = google::protobuf::RepeatedPtrField<std::string>;

// With the built-in ones they fit in a PiiSet.
constexpr size_t kMostOwnClassifications = 40;
constexpr size_t kMostRuleBytes = size_t{1} << 20;
constexpr size_t kLongestClassification = 100;

const RuleIndex& BuiltInIndex() {
  static const RuleIndex* const kIndex = new RuleIndex(BuiltInRules());
  return *kIndex;
}

std::string_view ListOf(const Strings& entries, bool as_nouns, std::deque<std::string>& lists) {
  return lists.emplace_back(
      absl::StrJoin(entries, " ", [&](std::string* out, const std::string& entry) {
        std::string text = as_nouns ? NounOf(entry) : entry;
        if (as_nouns) std::erase_if(text, absl::ascii_isdigit);
        out->append(text);
      }));
}

std::vector<Rule> RulesOf(const v1::DiscoveryOptions& options, std::deque<std::string>& lists) {
  std::vector<Rule> rules;
  for (const v1::ClassificationRule& rule : options.rules()) {
    rules.push_back({.classification = rule.classification(),
                     .score = 1,
                     .names = ListOf(rule.names(), true, lists),
                     .contexts = ListOf(rule.contexts(), true, lists),
                     .exceptions = ListOf(rule.exceptions(), true, lists),
                     .formats = ListOf(rule.formats(), false, lists),
                     .any_value = true,
                     .is_pii = !rule.not_pii()});
  }
  return rules;
}

// The type of a field's value, or of the elements of its array.
const Type& ValueOf(const Field& field) {
  return field.type->kinds == kArray && field.type->items != nullptr ? *field.type->items
                                                                     : *field.type;
}

// A record is not personal data itself, though its fields may be. Nor is a flag or a time.
bool CanHold(const Rule& rule, const Type& value) {
  if (value.kinds == kBoolean || (value.object != nullptr && !(value.kinds & kScalars)))
    return false;
  if (value.format.starts_with("date")) return rule.classification == "BIRTH_DATE";
  const bool is_number = value.kinds == kInteger || value.kinds == kNumber;
  const bool may_be_enum =
      rule.classification == "SENSITIVE" || rule.classification == "HEALTH" || !rule.beside.empty();
  return (rule.any_value || !is_number) &&
         (value.enum_values.empty() || (rule.any_value && may_be_enum));
}

// `pii` is set once the verdict is final.
Verdict VerdictOf(const Rule& rule, Sign sign, std::string_view found,
                  std::string_view context = {}) {
  return {rule.classification, rule.is_pii, sign, rule.score, found, context};
}

}  // namespace

// What the rules may ask about a field's record. The class's word is found only if one does.
class Classifier::Surroundings {
 public:
  explicit Surroundings(const Object& namesake) : namesake_(namesake) {}

  std::string_view component() const { return namesake_.component; }

  // Nothing if the match does not decide.
  std::optional<Verdict> Weigh(const NameMatch& match, Sign sign) {
    const Rule& rule = *match.rule;
    const bool is_alone = match.qualifiers.empty();
    const auto is_exception = [&](std::string_view word) { return ListHas(rule.exceptions, word); };
    const bool is_ruled_out = is_alone ? !rule.exceptions.empty() && is_exception(Subject())
                                       : std::ranges::any_of(match.qualifiers, is_exception);
    if (is_ruled_out)
      return sign == Sign::kRequest || !rule.beside.empty() ? std::nullopt
                                                            : std::optional(Verdict());
    if (rule.contexts.empty() && rule.beside.empty()) return VerdictOf(rule, sign, match.name);
    if (!rule.contexts.empty() &&
        ListHas(rule.contexts, is_alone ? Subject() : match.qualifiers.back())) {
      return VerdictOf(rule, sign == Sign::kRequest ? sign : Sign::kContext, match.name,
                       is_alone ? NameOfRecord(namesake_) : match.qualifiers.back());
    }
    if (!is_alone || rule.beside.empty()) return std::nullopt;
    wants_neighbours = true;
    if (!std::ranges::count(neighbours, rule.beside)) return std::nullopt;
    return VerdictOf(rule, Sign::kNeighbour, match.name, rule.beside);
  }

  // The classifications of the record's fields that needed no neighbour.
  absl::InlinedVector<std::string_view, 8> neighbours;
  bool wants_neighbours = false;

 private:
  std::string_view Subject() {
    if (subject_) return *subject_;
    std::vector<std::string> words = WordsOf(NameOfRecord(namesake_));
    const auto is_noise = [](const std::string& word) {
      return absl::ascii_isdigit(word.front()) || ListHas(kClassNoise, Singular(word));
    };
    while (words.size() > 1 && is_noise(words.back())) words.pop_back();
    return subject_.emplace(words.empty() ? "" : Singular(words.back()));
  }

  const Object& namesake_;
  std::optional<std::string> subject_;
};

std::string_view NameOfRecord(const Object& record) {
  const Object& named =
      record.component.empty() && !record.parts.empty() ? *record.parts.front() : record;
  return named.component.empty() ? HolderName(named.place) : named.component;
}

void Verdict::Explain(v1::Guess& guess) const {
  guess.set_score(score);
  switch (sign) {
    case Sign::kRequest:
      return guess.add_evidence("a rule of the request has " + Quoted(found));
    case Sign::kExtension:
      return guess.add_evidence("the document marks it as personal data");
    case Sign::kFormat:
      return guess.add_evidence("its format is " + Quoted(found));
    default:
      guess.add_evidence("its name says " + Quoted(found));
      if (sign == Sign::kContext) guess.add_evidence("it belongs to " + Quoted(context));
      if (sign == Sign::kNeighbour)
        guess.add_evidence(absl::StrCat("it stands beside a field of ", context));
  }
}

Classifier::Classifier(const v1::DiscoveryOptions& options)
    : options_(options), rules_(RulesOf(options, lists_)), requested_(rules_) {
  for (int i = 0; i < options.rules_size(); ++i) {
    for (const std::string& field : options.rules(i).fields())
      by_field_.try_emplace(field, &rules_[i]);
  }
}

absl::StatusOr<std::unique_ptr<Classifier>> Classifier::Create(
    const v1::DiscoveryOptions& options) {
  const auto invalid = [](std::string_view problem) {
    return Error(v1::ERROR_REASON_INVALID_CONFIGURATION, problem);
  };
  if (options.ByteSizeLong() > kMostRuleBytes)
    return invalid("The rules of discovery pass 1 MiB. Shorten them.");
  auto classifier = absl::WrapUnique(new Classifier(options));
  for (int i = 0; i < options.rules_size(); ++i) {
    const v1::ClassificationRule& rule = options.rules(i);
    if (rule.fields().empty() && rule.names().empty() && rule.formats().empty()) {
      return invalid(
          absl::StrCat("rules[", i, "] fits no field. Give it 'fields', 'names' or 'formats'."));
    }
    if (!rule.classification().empty()) classifier->BitOf(rule.classification());
    if (classifier->classifications_.size() > kMostOwnClassifications ||
        rule.classification().size() > kLongestClassification) {
      return invalid(absl::StrCat("The rules may have ", kMostOwnClassifications,
                                  " classifications of ", kLongestClassification,
                                  " bytes. Use fewer."));
    }
  }
  return classifier;
}

PiiSet Classifier::BitOf(std::string_view classification) {
  const size_t bit = std::ranges::find(classifications_, classification) - classifications_.begin();
  if (bit == classifications_.size()) classifications_.push_back(classification);
  return PiiSet{1} << bit;
}

std::vector<std::string_view> Classifier::NamesOf(PiiSet set) const {
  std::vector<std::string_view> names;
  for (; set != 0; set &= set - 1) names.push_back(classifications_[std::countr_zero(set)]);
  std::ranges::sort(names);
  return names;
}

const Classifier::Matches& Classifier::MatchesOf(std::string_view name) {
  const auto [entry, is_new] = matches_.try_emplace(name);
  if (!is_new) return entry->second;
  entry->second = {requested_.MatchName(name), BuiltInIndex().MatchName(name)};
  std::erase_if(entry->second.built_in, [](const NameMatch& match) {
    return !match.qualifiers.empty() && ListHas(kAboutWords, match.qualifiers.front());
  });
  return entry->second;
}

Verdict Classifier::Requested(const Field& field, const Matches& matches,
                              Surroundings& around) const {
  Verdict verdict;
  const Rule* first = nullptr;
  const auto consider = [&](const Rule* rule, const Verdict& candidate) {
    if (first != nullptr && first <= rule) return;
    first = rule;
    verdict = candidate;
  };
  for (const std::string& name :
       {absl::StrCat(around.component(), ".", field.name), std::string(field.name)}) {
    const auto found = by_field_.find(name);
    if (found != by_field_.end())
      consider(found->second, VerdictOf(*found->second, Sign::kRequest, found->first));
  }
  const std::string_view format = ValueOf(field).format;
  if (const Rule* rule = requested_.MatchFormat(format))
    consider(rule, VerdictOf(*rule, Sign::kRequest, format));
  for (const NameMatch& match : matches.requested) {
    if (const std::optional<Verdict> weighed = around.Weigh(match, Sign::kRequest))
      consider(match.rule, *weighed);
  }
  return verdict;
}

Verdict Classifier::BuiltIn(const Field& field, const Matches& matches, Surroundings& around) {
  const Type& value = ValueOf(field);
  Verdict verdict;
  if (const Rule* rule = BuiltInIndex().MatchFormat(value.format))
    verdict = VerdictOf(*rule, Sign::kFormat, value.format);
  for (auto match = matches.built_in.begin();
       match != matches.built_in.end() && verdict.sign == Sign::kNone; ++match) {
    if (!CanHold(*match->rule, value)) continue;
    const std::optional<Verdict> weighed = around.Weigh(*match, Sign::kName);
    if (!weighed) continue;
    verdict = *weighed;
    break;
  }
  const std::string_view mark =
      field.type->pii_mark.empty() ? value.pii_mark : field.type->pii_mark;
  if (mark.empty()) return verdict;
  if (absl::EqualsIgnoreCase(mark, "false") || absl::EqualsIgnoreCase(mark, "none") ||
      absl::EqualsIgnoreCase(mark, "no"))
    return {};
  const auto named = std::ranges::find_if(BuiltInRules(), [&](const Rule& rule) {
    return absl::EqualsIgnoreCase(rule.classification, mark);
  });
  const std::string_view classification =
      named != BuiltInRules().end() ? named->classification : verdict.classification;
  return {classification.empty() ? "PERSONAL" : classification, 1, Sign::kExtension, 1};
}

std::vector<Verdict> Classifier::ClassifyAs(const Object& record, const Object& namesake) {
  std::vector<Verdict> verdicts;
  if (is_off()) return verdicts;
  Surroundings around(namesake);
  absl::InlinedVector<size_t, 8> undecided;
  const auto decide = [&](size_t i) {
    const Field& field = record.fields[i];
    const Matches& matches = MatchesOf(field.name);
    Verdict verdict = rules_.empty() ? Verdict() : Requested(field, matches, around);
    if (verdict.sign == Sign::kNone) verdict = BuiltIn(field, matches, around);
    if (verdict.classification.empty()) return false;
    if (verdict.pii != 0) verdict.pii = BitOf(verdict.classification);
    verdicts.resize(record.fields.size());
    verdicts[i] = verdict;
    return true;
  };
  for (size_t i = 0; i < record.fields.size(); ++i) {
    around.wants_neighbours = false;
    if (!decide(i) && around.wants_neighbours) undecided.push_back(i);
  }
  if (undecided.empty() || verdicts.empty()) return verdicts;
  for (const Verdict& verdict : verdicts) {
    // Only what needs no context itself vouches for others.
    if (verdict.sign == Sign::kNone || verdict.sign == Sign::kContext ||
        std::ranges::count(around.neighbours, verdict.classification))
      continue;
    around.neighbours.push_back(verdict.classification);
  }
  for (const size_t i : undecided) decide(i);
  return verdicts;
}

std::span<const Verdict> Classifier::Classify(const Object& record) {
  if (is_off()) return {};
  const auto [entry, is_new] = verdicts_.try_emplace(&record);
  if (is_new) entry->second = ClassifyAs(record, record);
  return entry->second;
}

}  // namespace apimeta::discovery
