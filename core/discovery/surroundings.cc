#include "core/discovery/surroundings.h"

#include <algorithm>

#include "core/base/work.h"
#include "core/model/naming.h"
#include "core/resource/words.h"

namespace apimeta::discovery {

using Sign = Verdict::Sign;

std::string_view NameOfRecord(const Object& record) {
  const Object& named =
      record.component.empty() && !record.parts.empty() ? *record.parts.front() : record;
  const auto is_vague = [](std::string_view name) { return ListHas(kClassNoise, NounOf(name)); };
  return named.component.empty() ? HolderName(named.place, is_vague) : named.component;
}

bool IsOtherThing(const Object& before, const Object& after) {
  constexpr std::string_view kNameless = "thing inline anonymous generated element node row";
  const Words was = WordsOfClass(NameOfRecord(before)), is = WordsOfClass(NameOfRecord(after));
  if (was.empty() || is.empty() || was.back() == is.back()) return false;
  if (ListHas(kThingWords, was.back())) return true;
  return !before.component.empty() && was.back().size() > 2 && !ListHas(kNameless, was[0]) &&
         !ListHas(kClassNoise, was.back());
}

std::string_view Surroundings::Name() const { return NameOfRecord(namesake_); }

std::string_view Surroundings::Subject() {
  if (subject_) return *subject_;
  const Words words = WordsOfClass(Name());
  if (words.size() > 1 && words.back() == "by" && ListHas(kActWords, words[words.size() - 2]))
    return subject_.emplace("person");
  if (words.size() > 1 && words.back() == "number" &&
      ListHas("phone telephone", words[words.size() - 2]))
    return subject_.emplace("phone");
  return subject_.emplace(words.empty() ? "" : words.back());
}

std::string_view Surroundings::ContextOf(const NameMatch& match) {
  const auto& before = match.qualifiers;
  const bool is_actor =
      before.size() > 1 && before.back() == "by" && ListHas(kActWords, before[before.size() - 2]);
  return FindInList(match.rule->contexts, before.empty() ? Subject()
                                          : is_actor     ? "person"
                                                         : std::string_view(before.back()));
}

bool Surroundings::IsOwn(const Words& name) {
  constexpr std::string_view kOthers =
      "by support notification admin from to reply billing service";
  for (size_t i = 0; i + 1 < name.size(); ++i) {
    if (name[i] != Subject() && (ListHas(kPeopleWords, name[i]) || ListHas(kOthers, name[i])))
      return false;
  }
  return true;
}

std::string_view Surroundings::FieldAmong(std::string_view names) {
  if (names.empty()) return {};
  for (const auto& [list, found] : searches_) {
    if (list == names.data()) return found;
  }
  const auto field = std::ranges::find_if(
      record_.fields, [&](const Field& field) { return ListHas(names, NounOf(field.name)); });
  return searches_.emplace_back(names.data(), field == record_.fields.end() ? "" : field->name)
      .second;
}

std::optional<Verdict> Surroundings::Weigh(const NameMatch& match, Sign sign) {
  const Rule& rule = *match.rule;
  // A request's rule may have long lists.
  CountSteps(1 + (rule.contexts.size() + rule.exceptions.size()) / kBytesPerStep);
  const bool is_alone = match.qualifiers.empty();
  const auto is_ruled_out = [&] {
    const auto is_exception = [&](std::string_view word) { return ListHas(rule.exceptions, word); };
    const bool is_excepted = is_alone ? !rule.exceptions.empty() && is_exception(Subject())
                                      : std::ranges::any_of(match.qualifiers, is_exception);
    return is_excepted ||
           ((is_alone || !rule.contexts.empty()) && !FieldAmong(rule.rivals).empty());
  };
  if (rule.is_unconditional()) {
    if (!is_ruled_out()) return VerdictOf(rule, sign, match.name);
    return sign == Sign::kRequest ? std::nullopt : std::optional(Verdict());
  }
  if (!rule.contexts.empty()) {
    const std::string_view context = ContextOf(match);
    if (!context.empty() && !is_ruled_out()) {
      return VerdictOf(rule, sign == Sign::kName ? Sign::kContext : sign, match.name,
                       is_alone ? Name() : context);
    }
  }
  if (const std::string_view companion = is_alone ? FieldAmong(rule.companions) : "";
      !companion.empty() && !is_ruled_out()) {
    return VerdictOf(rule, Sign::kCompanion, match.name, companion);
  }
  if (rule.beside.empty()) return std::nullopt;
  wants_neighbours = true;
  // "payee_state" goes with "payee_city".
  if (!is_alone && !groups_.empty() && ListHas(rule.beside, rule.classification) &&
      groups_.contains({rule.classification, match.qualifiers.front()}) && !is_ruled_out()) {
    return VerdictOf(rule, Sign::kNeighbour, match.name, rule.classification);
  }
  if (!is_alone && !rule.any_qualifier) return std::nullopt;
  for (const std::string_view neighbour : rule.beside_own ? own_neighbours_ : neighbours_) {
    if (ListHas(rule.beside, neighbour) && !is_ruled_out()) {
      return VerdictOf(rule, Sign::kNeighbour, match.name, neighbour);
    }
  }
  return std::nullopt;
}

bool Surroundings::HasNeighbour(std::string_view classification) {
  wants_neighbours = true;
  return std::ranges::count(neighbours_, classification) > 0;
}

bool Surroundings::AddNeighbours(std::span<const Verdict> verdicts) {
  const auto count = [&] { return neighbours_.size() + own_neighbours_.size() + groups_.size(); };
  const size_t before = count();
  for (const Verdict& verdict : verdicts) {
    if (verdict.sign == Sign::kNone) continue;
    const Words name(record_.fields[&verdict - verdicts.data()].name, Words::kDropNumbers);
    if (name.size() > 1) groups_.emplace(verdict.classification, NounOf(name[0]));
    // What needed a word of context may belong to something else, as an "ownerName" does.
    if (verdict.sign == Sign::kContext || verdict.sign == Sign::kDescription ||
        verdict.sign == Sign::kExample ||
        (verdict.sign == Sign::kCompanion && verdict.classification != "ADDRESS")) {
      continue;
    }
    if (!std::ranges::count(neighbours_, verdict.classification))
      neighbours_.push_back(verdict.classification);
    if (!std::ranges::count(own_neighbours_, verdict.classification) && IsOwn(name))
      own_neighbours_.push_back(verdict.classification);
  }
  return count() > before;
}

}  // namespace apimeta::discovery
