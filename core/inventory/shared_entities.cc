#include "core/inventory/shared_entities.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/output/unique_names.h"
#include "core/resource/words.h"

namespace apimeta::inventory {
namespace {

// These bound the work for one record, and the size of an entity.
constexpr size_t kMostGroupsOfNoun = 64;
constexpr size_t kMostTraits = 200;
constexpr int kMostMembers = 1000;
constexpr size_t kMostEntityBytes = size_t{1} << 20;

// Nouns that mean one thing in any trade, unlike "account" or "channel".
constexpr std::string_view kPlainNouns =
    "customer user person employee contact supplier organization invoice order product "
    "payment refund payout coupon webhook country currency language team patient shipment "
    "creditnote purchaseorder bankaccount taxrate timesheet address phonenumber";
// Records of any kind have these.
constexpr std::string_view kCommonFields =
    "id uuid guid sid uid key name displayname title label description type kind object status "
    "state "
    "url uri href link self selflink etag tag metadata meta version location created updated "
    "modified "
    "deleted createdat updatedat modifiedat deletedat createdon updatedon datecreated dateupdated "
    "createddate updateddate modifieddate createtime updatetime creationtime creationdate "
    "createdby "
    "updatedby lastmodified lastupdated accountsid accountid friendlyname uniquename "
    "provisioningstate "
    "systemdata enabled active value data error arn createddatetime lastmodifieddatetime odatatype";
// They only wrap a record's own fields.
constexpr std::string_view kWrappers = "property attribute";

std::string CommonNoun(const std::string& noun) {
  constexpr std::pair<std::string_view, std::string_view> kSynonyms[] = {
      {"organisation", "organization"}, {"org", "organization"},
      {"vendor", "supplier"},           {"hook", "webhook"},
      {"webhookendpoint", "webhook"},   {"repo", "repository"}};
  const auto* found =
      std::ranges::find(kSynonyms, noun, [](const auto& pair) { return pair.first; });
  return found == std::end(kSynonyms) ? noun : std::string(found->second);
}

// "credit note" for "creditnote", if the path has it as "credit_notes".
std::string InWords(const std::string& noun, std::string_view path) {
  for (const std::string_view segment : absl::StrSplit(path, absl::ByAnyChar("/."))) {
    Words words(segment);
    words.MakeLastSingular();
    if (words.From(0) != noun) continue;
    std::string name;
    for (size_t i = 0; i < words.size(); ++i) absl::StrAppend(&name, i == 0 ? "" : " ", words[i]);
    return name;
  }
  return noun;
}

std::string ParentNounOf(const PathShape& path) {
  return path.ancestors.empty() ? "" : path.NounOf(path.ancestors.front());
}

void AddTraits(const Object& record, std::string_view noun, bool is_top,
               std::vector<std::string>& traits) {
  for (const Field& field : record.fields) {
    std::string name = NounOf(field.name);
    if (ListHas(kWrappers, name)) {
      if (is_top && field.type->object) AddTraits(*field.type->object, noun, false, traits);
      continue;
    }
    // An "invoiceNumber" of an invoice is its "number".
    if (name.starts_with(noun)) name.erase(0, noun.size());
    if (name == "emailaddress") name = "email";
    if (!name.empty() && !ListHas(kCommonFields, name) && traits.size() < 2 * kMostTraits)
      traits.push_back(std::move(name));
  }
}

std::vector<std::string> TraitsOf(const ServedRecords& served) {
  std::vector<std::string> traits;
  for (const Object* record : served.records) AddTraits(*record, served.noun, true, traits);
  std::ranges::sort(traits);
  traits.erase(std::unique(traits.begin(), traits.end()), traits.end());
  traits.resize(std::min(traits.size(), kMostTraits));
  traits.shrink_to_fit();
  return traits;
}

}  // namespace

std::optional<v1::Guess> SharedEntities::Match(const Card& first, const Card& other) {
  const Traits& traits = other.traits;
  const v1::EntityMember& member = other.member;
  CountSteps(traits.size() + first.traits.size());
  std::vector<std::string_view> shared;
  std::ranges::set_intersection(first.traits, traits, std::back_inserter(shared));
  if (shared.empty()) return std::nullopt;
  const double share =
      static_cast<double>(shared.size()) / std::min(traits.size(), first.traits.size());
  const bool is_alike =
      (shared.size() >= 3 && share >= 0.5) || (shared.size() == 2 && traits == first.traits);
  // The assets of a release are not those of an issue.
  const bool have_other_parents =
      !first.parent.empty() && !other.parent.empty() && first.parent != other.parent;
  const bool is_plain = ListHas(kPlainNouns, Squeezed(first.name));
  if (is_plain ? shared.size() < 3 && share < 0.3 : !is_alike || have_other_parents)
    return std::nullopt;

  const bool has_same_key = NounOf(first.member.key()) == NounOf(member.key());
  v1::Guess guess;
  guess.set_score(std::round(50 + 40 * share + (has_same_key ? 5 : 0)) / 100);
  guess.add_evidence(absl::StrCat("its path names the same records as ",
                                  Quoted(first.member.path()), " of ", Quoted(first.member.api())));
  constexpr size_t kNamed = 6;
  guess.add_evidence(absl::StrCat(
      "they share ", Counted(shared.size(), "telling field"), ": ",
      absl::StrJoin(shared.begin(), shared.begin() + std::min(shared.size(), kNamed), ", "),
      shared.size() > kNamed ? ", ..." : ""));
  if (has_same_key) guess.add_evidence("both have the key " + Quoted(member.key()));
  return guess;
}

void SharedEntities::Add(const Survey& survey, std::span<const ServedRecords> served) {
  for (const ServedRecords& records : served) {
    Traits traits = TraitsOf(records);
    if (traits.empty()) continue;
    v1::EntityMember member;
    member.set_api(survey.entry().name());
    member.set_dataset_id(records.dataset->id);
    member.set_path(records.dataset->dataset->paths.front()->name);
    member.set_key(records.dataset->entity->key->name);

    const std::string noun = CommonNoun(records.noun);
    std::string name = noun == records.noun ? InWords(noun, member.path()) : noun;
    by_noun_[noun].push_back({std::move(name), ParentNounOf(records.dataset->entity->path),
                              std::move(member), std::move(traits)});
  }
}

// The fullest records start the groups, so that the order of the APIs does not count.
void SharedEntities::Group(std::vector<Card>& namesakes, std::vector<v1::SharedEntity>& entities) {
  struct Open {
    const Card* first;
    size_t entity;
    size_t bytes = 0;
  };
  std::ranges::sort(namesakes, {}, [](const Card& card) {
    return std::pair<ptrdiff_t, std::string_view>(-std::ssize(card.traits),
                                                  card.member.dataset_id());
  });
  std::vector<Open> groups;
  for (const Card& card : namesakes) {
    v1::EntityMember member = card.member;
    Open* best = nullptr;
    for (Open& group : groups) {
      const auto& members = entities[group.entity].members();
      if (members.size() == kMostMembers || group.bytes > kMostEntityBytes) continue;
      std::optional<v1::Guess> guess = Match(*group.first, card);
      if (!guess || guess->score() <= member.guess().score()) continue;
      CountSteps(members.size());
      if (std::ranges::count(members, member.api(), &v1::EntityMember::api) > 0) continue;
      best = &group;
      *member.mutable_guess() = *std::move(guess);
    }
    if (best == nullptr) {
      if (groups.size() == kMostGroupsOfNoun)
        groups.erase(std::ranges::min_element(groups, {}, &Open::bytes));
      best = &groups.emplace_back(&card, entities.size());
      entities.emplace_back().set_name(card.name);
    }
    best->bytes += member.ByteSizeLong();
    *entities[best->entity].add_members() = std::move(member);
  }
}

std::vector<v1::SharedEntity> SharedEntities::Take() {
  std::vector<v1::SharedEntity> entities;
  for (auto& [noun, namesakes] : std::exchange(by_noun_, {})) {
    if (namesakes.size() > 1) Group(namesakes, entities);
  }
  std::erase_if(entities,
                [](const v1::SharedEntity& entity) { return entity.members_size() == 1; });
  std::ranges::stable_sort(entities, std::greater(), &v1::SharedEntity::members_size);
  UniqueNames names;
  for (v1::SharedEntity& entity : entities)
    entity.set_id("entity:" + names.Numbered(entity.name()));
  return entities;
}

}  // namespace apimeta::inventory
