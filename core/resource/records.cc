#include "core/resource/records.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/base/uri.h"
#include "core/model/field_index.h"
#include "core/resource/envelope.h"
#include "core/resource/key_fields.h"
#include "core/resource/paging.h"
#include "core/resource/path_shape.h"
#include "core/resource/signs.h"
#include "core/resource/words.h"

namespace apimeta {
namespace {

// These lists have names in the singular.
constexpr std::string_view kContentNames =
    "data item result value record element entry content list object row hit resource response "
    "payload";
// These name a list's records, but never a single one.
constexpr std::string_view kListNames = "edge node member";
// They stand beside the records, and may look like some: as either, as arrays and as objects.
constexpr std::string_view kAsideNames =
    "error warning link included include facet aggregation meta metadata responsemetadata";
constexpr std::string_view kAsideListNames = "message";
constexpr std::string_view kAsideObjectNames = "paging pagination pageinfo page status";
// They say something about the response, as Squeezed() has them.
constexpr Names kEnvelopeNames = {"kind",    "object", "url",     "self",      "href",
                                  "etag",    "status", "success", "ok",        "code",
                                  "message", "type",   "expand",  "requestid", "odatacontext"};
// Beyond this many fields that are data, an object is more than an envelope.
constexpr int kMostDataInEnvelope = 3;
constexpr size_t kMostFieldsInWrapper = 12;
constexpr size_t kMostWrappers = 2;

// What a path says about the records of its responses.
struct PathHints {
  explicit PathHints(std::string_view path) {
    const PathShape shape(path);
    std::string_view collection = shape.collection();
    // "/jobs/list" is about jobs.
    if (ListHas("get list", LastSegmentOf(collection)) && collection.rfind('/') > 0)
      collection = collection.substr(0, collection.rfind('/'));
    const std::string_view last = LastSegmentOf(collection);
    // "jobs:search" and "jobs.list" are about jobs.
    noun = NounOf(last.substr(0, last.find_first_of(".:")));
    picks_one = !shape.own_parameter.empty();
    const std::string parameter = NounOf(shape.own_parameter);
    key = parameter.starts_with(noun)                           ? parameter.substr(noun.size())
          : ListHas("number code slug key uuid sha", parameter) ? parameter
                                                                : "";
  }

  // Whether the path picks one record by a key that `object` has, as "{tree_sha}" does by "sha".
  bool Picks(const Object& object) const { return FindKeyField(object, key) != nullptr; }

  bool Names(std::string_view field_noun) const {
    return noun.size() > 1 && field_noun.ends_with(noun);
  }

  // "messages" is an aside, unless the path asks for messages or the response has no other list.
  bool IsAside(const Field& field) const {
    const std::string field_noun = NounOf(field.name);
    return (ListHas(kAsideNames, field_noun) ||
            ListHas(field.type->kinds & kArray ? kAsideListNames : kAsideObjectNames,
                    field_noun)) &&
           !Names(field_noun) && &field != only_list;
  }

  std::string noun;
  std::string key;
  // It ends in a parameter.
  bool picks_one = false;
  // A list that would be an aside if there were any other.
  const Field* only_list = nullptr;
};

bool HasId(const Object* object) {
  constexpr std::string_view kNames[] = {"id", "Id", "ID", "_id", "gid", "pk"};
  return std::ranges::any_of(kNames,
                             [&](std::string_view name) { return FindField(object, name); });
}

// Weighs the arrays of an envelope as the place of its records.
class ListFinder {
 public:
  ListFinder(const Envelope& envelope, const PathHints& path, bool pages)
      : path_(path), pages_(pages), has_id_(HasId(envelope.front().parent)) {
    for (const EnvelopeField& field : envelope) {
      const bool is_list = IsCandidate(field);
      if (is_list) lists_.push_back(&field);
      if (field.depth > 0) continue;
      has_outcome_ |= field.key == "statuscode" || field.key == "success";
      if (!is_list && IsAboutPage(field.key)) {
        if (about_page_ == nullptr) about_page_ = &field;
      } else if (!path.IsAside(*field.field) && !field.key.starts_with("error") &&
                 !std::ranges::count(kEnvelopeNames, field.key)) {
        ++data_fields_;
      }
    }
  }

  // No list if none is likely enough.
  Records Best() const {
    Records best;
    for (const EnvelopeField* list : lists_) {
      v1::Guess guess = Weigh(*list);
      if (guess.score() < kLeastScore || guess.score() <= best.guess.score()) continue;
      best = {RecordOf(*list->field->type), list->Way(), true, std::move(guess)};
    }
    return best;
  }

 private:
  // An array inside an aside, or inside an object with an id, is a part of that.
  bool IsCandidate(const EnvelopeField& field) const {
    const auto owns_it = [&](const Field* outer) {
      return path_.IsAside(*outer) || HasId(outer->type->object);
    };
    return HoldsRecords(*field.field) && !path_.IsAside(*field.field) &&
           std::none_of(field.outer.begin(), field.outer.begin() + field.depth, owns_it);
  }

  v1::Guess Weigh(const EnvelopeField& list) const {
    v1::Guess guess;
    const bool is_only = lists_.size() == 1;
    AddSign(is_only ? 0.3 : 0.15,
            Quoted(list.Pointer()) +
                (is_only ? " is the only array of records" : " is an array of records"),
            guess);
    const std::string noun = NounOf(list.field->name);
    const bool has_usual_name = ListHas(kContentNames, noun) || ListHas(kListNames, noun);
    const bool is_asked_for = !path_.picks_one && path_.Names(noun);
    if (is_asked_for) {
      AddSign(0.35, "it is named after the path", guess);
    } else if (has_usual_name) {
      AddSign(0.3, "lists often have that name", guess);
    } else if (path_.Names(noun) && noun.size() == path_.noun.size()) {
      AddSign(0.2, "it is named after the path's collection", guess);
    }
    if (pages_) AddSign(0.3, "the operation pages", guess);
    if (lists_.size() > 1 && HasTotalBeside(list)) AddSign(0.2, "a total is named after it", guess);
    const size_t siblings = list.parent->fields.size() - 1;
    if (data_fields_ == 1 && siblings < (list.depth == 0 ? kMostFieldsInWrapper : 2)) {
      AddSign(list.depth == 0 ? 0.2 : 0.1, "the response holds no other data", guess);
    } else if (is_only && !path_.picks_one && list.depth == 0 && siblings <= kMostDataInEnvelope &&
               !HasKeyBeside(list)) {
      AddSign(0.2, "the response holds little else", guess);
    } else if (about_page_ != nullptr && data_fields_ <= kMostDataInEnvelope) {
      AddSign(0.1, Quoted(about_page_->Pointer()) + " is about the page", guess);
    }
    if (list.depth > 0) AddSign(-0.1, "it is nested", guess);
    const bool is_answer = about_page_ != nullptr || (has_outcome_ && !HasKeyBeside(list));
    const bool is_evident = siblings < kMostFieldsInWrapper &&
                            (is_asked_for || (has_usual_name && is_answer && !path_.picks_one));
    if (!pages_ && (has_id_ || (data_fields_ > kMostDataInEnvelope && !is_evident))) {
      AddSign(-0.5, "the object around it looks like a record itself", guess);
    }
    return guess;
  }

  // "total_moves" beside "moves".
  static bool HasTotalBeside(const EnvelopeField& list) {
    return FindFieldSpelt(*list.parent, "total" + list.key, [](const Field&) { return true; });
  }

  // Such as "orderId", "name", or an object with an id.
  static bool HasKeyBeside(const EnvelopeField& list) {
    return std::ranges::any_of(list.parent->fields, [](const Field& field) {
      if (field.type->object != nullptr) return HasId(field.type->object);
      const Words words(field.name);
      return !words.empty() && (field.type->kinds & kScalars) &&
             ListHas("id uuid guid name", words.back());
    });
  }

  const PathHints& path_;
  bool pages_;
  bool has_id_;
  std::vector<const EnvelopeField*> lists_;
  int data_fields_ = 0;
  // Whether the response says how the call went. A record may say so of itself too.
  bool has_outcome_ = false;
  const EnvelopeField* about_page_ = nullptr;
};

// The list called "messages", if there is no other and the response pages or holds nothing else.
const Field* OnlyListOfMessages(const Envelope& envelope, bool pages) {
  const auto is_list = [](const EnvelopeField& field) {
    return HoldsRecords(*field.field) && !ListHas(kAsideNames, NounOf(field.field->name));
  };
  const auto list = std::ranges::find_if(envelope, is_list);
  const bool is_it = list != envelope.end() &&
                     ListHas(kAsideListNames, NounOf(list->field->name)) &&
                     std::none_of(list + 1, envelope.end(), is_list) &&
                     (pages || envelope.front().parent->fields.size() == 1);
  return is_it ? list->field : nullptr;
}

// The field that holds the one record, as in {data: {...}}. Null if `object` is the record itself.
const Field* WrappedIn(const Object& object, const PathHints& path) {
  if (object.fields.size() > kMostFieldsInWrapper || HasId(&object) || path.Picks(object))
    return nullptr;
  const Names kOutcomeNames = {"status", "success", "ok", "message", "requestid", "note"};
  const auto data_fields = std::ranges::count_if(object.fields, [&](const Field& field) {
    return !path.IsAside(field) && !std::ranges::count(kOutcomeNames, NounOf(field.name));
  });
  for (const Field& field : object.fields) {
    if (field.type->object == nullptr || (field.type->kinds & kScalars) || HoldsRecords(field))
      continue;
    const std::string noun = NounOf(field.name);
    if (ListHas(kContentNames, noun) || path.Names(noun) ||
        (data_fields == 1 && !path.IsAside(field)))
      return &field;
  }
  return nullptr;
}

}  // namespace

std::string Records::Pointer() const { return PointerAlong(way); }

std::string Records::Prefix() const {
  std::string prefix;
  for (const Field* field : way) absl::StrAppend(&prefix, field->name, ".");
  return prefix;
}

Records RecordsAt(const Type& body, std::span<const std::string> way) {
  Records records;
  const Type* at = &body;
  for (const std::string& name : way) {
    const Field* field = FindField(at->object, name);
    if (field == nullptr) return {};
    at = records.way.emplace_back(field)->type;
  }
  records.record = RecordOf(*at);
  records.is_list = records.record != at->object;
  return records;
}

std::vector<const Field*> DataBeside(const Type& body, const Records& records) {
  std::vector<const Field*> beside;
  const Object* holder = body.object;
  for (const Field* step : records.way) {
    for (const Field& field : holder->fields) {
      if (field.name == step->name || RecordOf(*field.type) == nullptr) continue;
      const std::string noun = NounOf(field.name);
      const bool is_aside = (ListHas(kAsideNames, noun) && !noun.starts_with("include")) ||
                            ListHas(kAsideObjectNames, noun) || ListHas(kAsideListNames, noun);
      if (!is_aside && !IsAboutPage(Squeezed(field.name))) beside.push_back(&field);
    }
    holder = step->type->object;
  }
  return beside;
}

bool NamesContent(std::string_view name) { return ListHas(kContentNames, NounOf(name)); }

Records FindRecords(const Path& path, const Operation& operation, const Response& response) {
  const Type* body = response.body.type;
  Records records = {.record = body == nullptr ? nullptr : RecordOf(*body)};
  if (body != nullptr && MapRecordOf(*body) != nullptr) {
    records = {.record = MapRecordOf(*body), .is_list = true};
    AddSign(1, "the response is a map of records", records.guess);
  }
  if (records.record == nullptr || records.is_list) return records;
  PathHints hints(path.name);
  // Of a body that is one record or an array of them, a path that picks one means the one.
  if (hints.picks_one && body->object != nullptr) records.record = body->object;
  if (records.record != body->object) {
    records.is_list = true;
    AddSign(1, "the response is an array of records", records.guess);
    return records;
  }
  while (records.way.size() < kMostWrappers) {
    const Field* wrapped = WrappedIn(*records.record, hints);
    if (wrapped == nullptr) break;
    records.way.push_back(wrapped);
    records.record = wrapped->type->object;
  }
  const Envelope envelope = EnvelopeOf(*body);
  if (envelope.empty()) return records;
  const bool pages = SeemsPaged(operation, response, envelope);
  if (hints.picks_one && !pages && (HasId(records.record) || hints.Picks(*records.record)))
    return records;
  hints.only_list = OnlyListOfMessages(envelope, pages);
  Records list = ListFinder(envelope, hints, pages).Best();
  return list.is_list ? list : records;
}

}  // namespace apimeta
