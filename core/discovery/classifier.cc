#include "core/discovery/classifier.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/memory/memory.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/discovery/built_in.h"
#include "core/model/keywords.h"
#include "core/model/naming.h"
#include "core/resource/words.h"

namespace apimeta::discovery {
namespace {

using Sign = Verdict::Sign;
using Strings = google::protobuf::RepeatedPtrField<std::string>;

// With the built-in ones they fit in a PiiSet.
constexpr size_t kMostOwnClassifications = 40;
constexpr size_t kMostRuleBytes = size_t{1} << 20;
constexpr size_t kLongestClassification = 100;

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

}  // namespace

Classifier::Classifier(const v1::DiscoveryOptions& options)
    : options_(options), rules_(RulesOf(options, lists_)), requested_(rules_) {
  for (int i = 0; i < options.rules_size(); ++i) {
    for (const std::string& field : options.rules(i).fields())
      by_field_.try_emplace(field, &rules_[i]);
    for (const std::string& extension : options.rules(i).extensions())
      by_extension_.emplace_back(extension, &rules_[i]);
  }
}

absl::StatusOr<std::unique_ptr<Classifier>> Classifier::Create(
    const v1::DiscoveryOptions& options) {
  const auto invalid = [](std::string_view problem) {
    return Error(v1::ERROR_REASON_INVALID_CONFIGURATION, problem);
  };
  if (options.ByteSizeLong() > kMostRuleBytes)
    return invalid("The rules of discovery exceed 1 MiB. Shorten them.");
  auto classifier = absl::WrapUnique(new Classifier(options));
  for (int i = 0; i < options.rules_size(); ++i) {
    const v1::ClassificationRule& rule = options.rules(i);
    if (rule.fields().empty() && rule.names().empty() && rule.formats().empty() &&
        rule.extensions().empty()) {
      return invalid(absl::StrCat(
          "rules[", i, "] fits no field. Give it 'fields', 'names', 'formats' or 'extensions'."));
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

void Classifier::ReportUnusedFields(std::string_view place, Diagnostics& diagnostics) const {
  for (const v1::ClassificationRule& rule : options_.rules()) {
    for (const std::string& field : rule.fields()) {
      if (is_off() || used_fields_.contains(field)) continue;
      diagnostics.Warn(
          v1::DIAGNOSTIC_CODE_UNUSED_SETTING, {},
          absl::StrCat("A rule names the field ", Quoted(field), ", which is not in ", place, "."));
    }
  }
}

Verdict Classifier::Requested(const Field& field, Surroundings& around) {
  Verdict verdict;
  const Rule* first = nullptr;
  const auto consider = [&](const Rule* rule, const Verdict& candidate) {
    if (first != nullptr && first <= rule) return;
    first = rule;
    verdict = candidate;
  };
  // A field that was inherited or merged in still goes by the component that declares it.
  for (const std::string& name :
       {absl::StrCat(around.component(), ".", field.name),
        absl::StrCat(OwnerName(field.place), ".", field.name), std::string(field.name)}) {
    const auto found = by_field_.find(name);
    if (found == by_field_.end()) continue;
    used_fields_.insert(found->first);
    consider(found->second, VerdictOf(*found->second, Sign::kRequest, found->first));
  }
  for (const auto& [extension, rule] : by_extension_) {
    const auto [name, wanted] = std::pair<std::string_view, std::string_view>(
        absl::StrSplit(extension, absl::MaxSplits('=', 1)));
    const std::optional<std::string_view> text = KeywordOf(field, name);
    if (text && (wanted.empty() ? *text != "false" : *text == wanted))
      consider(rule, VerdictOf(*rule, Sign::kRequest, extension));
  }
  const std::string_view format = InnermostOf(*field.type).format;
  if (const Rule* rule = requested_.MatchFormat(format))
    consider(rule, VerdictOf(*rule, Sign::kRequest, format));
  for (const NameMatch& match : requested_.MatchName(field.name)) {
    if (const std::optional<Verdict> weighed = around.Weigh(match, Sign::kRequest))
      consider(match.rule, *weighed);
  }
  return verdict;
}

std::vector<Verdict> Classifier::ClassifyAs(const Object& record, const Object& namesake) {
  std::vector<Verdict> verdicts;
  if (is_off()) return verdicts;
  Surroundings around(record, namesake);
  absl::InlinedVector<size_t, 8> undecided;
  const auto decide = [&](size_t i) {
    const Field& field = record.fields[i];
    Verdict verdict = rules_.empty() ? Verdict() : Requested(field, around);
    if (verdict.sign == Sign::kNone) verdict = BuiltInVerdict(field, around);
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
  // A city that is beside a name vouches for a state in its turn.
  while (!undecided.empty() && around.AddNeighbours(verdicts)) {
    undecided.erase(std::remove_if(undecided.begin(), undecided.end(), decide), undecided.end());
  }
  const std::string_view block = BlockOf(verdicts, around);
  if (!block.empty()) verdicts.resize(record.fields.size());
  for (size_t i = 0; i < verdicts.size() && !block.empty(); ++i) {
    const Field& field = record.fields[i];
    if (verdicts[i].sign != Sign::kNone || Requested(field, around).sign != Sign::kNone) continue;
    verdicts[i] = PartVerdict(field, block, around);
    if (verdicts[i].pii != 0) verdicts[i].pii = BitOf(verdicts[i].classification);
  }
  return verdicts;
}

Verdict Classifier::ClassifyValue(const Field& value) {
  const Object alone = {.fields = std::span(&value, 1)};
  const std::vector<Verdict> verdicts = ClassifyAs(alone, alone);
  return verdicts.empty() ? Verdict() : verdicts.front();
}

std::span<const Verdict> Classifier::Classify(const Object& record) {
  if (is_off()) return {};
  const auto [entry, is_new] = verdicts_.try_emplace(&record);
  if (is_new) entry->second = ClassifyAs(record, record);
  return entry->second;
}

}  // namespace apimeta::discovery
