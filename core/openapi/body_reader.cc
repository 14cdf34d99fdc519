#include "core/openapi/body_reader.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/openapi/schema_keywords.h"

namespace apimeta {

void BodyReader::WarnOfMisplaced(Place parent, std::initializer_list<std::string_view> keys,
                                 std::string_view where) {
  for (const std::string_view key : keys) {
    const Value* member = parent.value->Find(key);
    if (member == nullptr) continue;
    return api_.diagnostics.Warn(
        v1::DIAGNOSTIC_CODE_INVALID_VALUE, parent.At(*member),
        absl::StrCat("'", key, "' is left out. It should be ", where, "."));
  }
}

std::optional<BodyReader::Offer> BodyReader::OfferAt(Place entry) {
  const std::optional<Place> media = references_.AsObject(entry);
  if (!media) return std::nullopt;
  const std::string_view media_type = entry.value->key();
  const MediaRank rank = RankOf(media_type);
  // Such as an event stream, whose items are read as JSON.
  if (const Value* item =
          version_ == OpenApiVersion::k32 ? media->value->Find("itemSchema") : nullptr)
    return Offer{media_type, std::min(rank, MediaRank::kJsonLines), media->At(*item), true};
  if (const Value* schema = media->value->Find("schema"))
    return Offer{media_type, rank, media->At(*schema)};
  if (media_type != "schema") {
    WarnOfMisplaced(*media, {"properties", "items", "allOf", "type"},
                    "in a 'schema' under the media type");
  }
  return std::nullopt;
}

const Type* BodyReader::TypeOf(const Offer& offer) {
  const Type* type = schemas_.TypeOf(offer.schema);
  if (!offer.is_item) return type;
  Type* sequence = api_.types.store().NewType(offer.schema);
  sequence->kinds = kArray;
  sequence->array_first = true;
  sequence->items = type;
  return sequence;
}

Media BodyReader::MediaOf(const Offer& offer) {
  return {offer.media_type, TypeOf(offer),
          IsJson(offer.rank)               ? Media::Kind::kJson
          : offer.rank == MediaRank::kForm ? Media::Kind::kForm
                                           : Media::Kind::kOther};
}

Body BodyReader::Take(const Offer& offer, Side side, Body body) {
  if (offer.schema.value == nullptr) return body;
  body.media_type = offer.media_type;
  body.is_json = IsJson(offer.rank);
  if (options_.all_payloads && body.media.empty())
    body.media = std::span(api_.types.store().Keep(MediaOf(offer)), 1);
  const bool is_form =
      offer.rank == MediaRank::kForm && side == Side::kRequest && options_.form_bodies;
  body.is_secondary = is_form || offer.rank == MediaRank::kJsonLines;
  if (body.is_json || is_form || options_.any_media_type) body.type = TypeOf(offer);
  return body;
}

Body BodyReader::ReadContent(Place holder, Side side) {
  const std::optional<Place> content = references_.ObjectAt(holder, "content");
  if (!content) {
    WarnOfMisplaced(holder, {"schema"}, "under 'content' and a media type");
    return {};
  }
  WarnOfMisplaced(*content, {"schema"}, "under a media type, such as application/json");
  const bool wants_form = side == Side::kRequest && options_.form_bodies;
  const auto order = [&](MediaRank rank) {
    if (rank == MediaRank::kForm) return wants_form ? MediaRank::kXml : MediaRank::kOther;
    return rank == MediaRank::kXml && wants_form ? MediaRank::kForm : rank;
  };
  Body body;
  Offer best;
  std::vector<Media> every_media;
  for (const Value& member : *content->value) {
    const MediaRank rank = RankOf(member.key());
    body.offers_json |= IsJson(rank);
    // In 3.2 an `itemSchema` raises a media type's rank.
    const MediaRank at_best =
        version_ == OpenApiVersion::k32 ? std::min(rank, MediaRank::kJsonLines) : rank;
    if (order(at_best) >= order(best.rank) && !options_.all_payloads) continue;
    const std::optional<Offer> offer = OfferAt(content->At(member));
    if (!offer) continue;
    if (order(offer->rank) < order(best.rank)) best = *offer;
    if (options_.all_payloads) every_media.push_back(MediaOf(*offer));
  }
  body.media = api_.types.store().Keep<Media>(every_media);
  body = Take(best, side, body);
  if (wants_form) body.other_forms = FormsBeside(best, *content);
  if (side == Side::kRequest || !guesses() || !IsVague(best)) return body;
  for (const Value& member : *content->value) {
    const std::optional<Place> media = references_.Peek(content->At(member));
    if (!media || !IsJson(RankOf(member.key()))) continue;
    std::vector<Place> examples;
    AppendExamples(*media, examples);
    if (member.key() == best.media_type)
      AppendExamples(references_.Peek(best.schema).value_or(best.schema), examples);
    Guess(member.key(), examples, body);
    if (body.is_secondary) break;
  }
  return body;
}

Span<const Type*> BodyReader::FormsBeside(const Offer& best, Place content) {
  std::vector<const Type*> forms;
  for (const Value& member : *content.value) {
    if (member.key() == best.media_type || RankOf(member.key()) != MediaRank::kForm) continue;
    if (const std::optional<Offer> form = OfferAt(content.At(member)))
      forms.push_back(TypeOf(*form));
  }
  return api_.types.store().Keep<const Type*>(forms);
}

bool BodyReader::IsVague(const Offer& offer) {
  if (offer.schema.value == nullptr || !IsJson(offer.rank)) return true;
  const std::optional<Place> schema = references_.Peek(offer.schema);
  if (!schema) return false;
  const SchemaKeywords keywords(*schema->value);
  const auto says_nothing = [](const Value* keyword) { return !keyword || keyword->size() == 0; };
  return !keywords.is_composed() && says_nothing(keywords.properties) &&
         says_nothing(keywords.items) && says_nothing(keywords.additional_properties) &&
         says_nothing(keywords.pattern_properties) && says_nothing(keywords.prefix_items) &&
         (!keywords.type || keywords.type->text() == "object" || keywords.type->text() == "array");
}

// `holder` is a media type or a schema.
void BodyReader::AppendExamples(Place holder, std::vector<Place>& examples) {
  if (const Value* example = holder.value->Find("example")) examples.push_back(holder.At(*example));
  const Value* several = holder.value->Find("examples");
  if (several == nullptr) return;
  for (const Value& entry : *several) {
    if (several->is_array()) {
      examples.push_back(holder.At(entry));
    } else if (const std::optional<Place> named = references_.Peek(holder.At(entry))) {
      for (const std::string_view key : {"value", "dataValue"}) {
        if (const Value* value = named->value->Find(key)) examples.push_back(named->At(*value));
      }
    }
  }
}

void BodyReader::Guess(std::string_view media_type, std::span<const Place> examples, Body& body) {
  const Type* type = examples_.Of(examples);
  if (type == nullptr) return;
  body.media_type = media_type;
  body.is_json = body.offers_json = body.is_secondary = true;
  body.type = type;
}

BodyReader::Offer BodyReader::BestListed(Place operation, std::string_view key) {
  const Value* list = operation.value->Find(key);
  if (list == nullptr) list = api_.place.value->Find(key);
  if (list != nullptr && list->is_string()) return {list->text(), RankOf(list->text())};
  if (list == nullptr || list->size() == 0) return {"application/json", MediaRank::kPlainJson};
  const auto [best, is_new] = best_listed_.try_emplace(list);
  if (!is_new) return best->second;
  for (const Value& entry : *list) {
    if (const MediaRank rank = RankOf(entry.text()); rank < best->second.rank)
      best->second = {entry.text(), rank};
  }
  return best->second;
}

Body BodyReader::ReadSwaggerResponse(Place response, Place operation) {
  Offer offer = BestListed(operation, "produces");
  const Value* schema = response.value->Find("schema");
  if (schema != nullptr) {
    offer.schema = response.At(*schema);
  } else {
    WarnOfMisplaced(response, {"content"}, "a 'schema', since this is Swagger 2.0");
  }
  Body body = Take(offer, Side::kResponse, {.offers_json = schema && IsJson(offer.rank)});
  if (!guesses() || !IsVague(offer)) return body;
  std::vector<Place> examples;
  if (const Value* by_media_type = response.value->Find("examples")) {
    for (const Value& example : *by_media_type) {
      if (IsJson(RankOf(example.key()))) examples.push_back(response.At(example));
    }
  }
  if (body.is_json) AppendExamples(references_.Peek(offer.schema).value_or(offer.schema), examples);
  Guess(body.is_json ? body.media_type : "application/json", examples, body);
  return body;
}

// A parameter of Swagger 2.0 has the keywords of its schema itself.
const Type* BodyReader::FormOf(std::span<const Place> parameters) {
  std::vector<Field> fields;
  absl::flat_hash_set<std::string_view> names;
  for (const Place parameter : parameters) {
    const Value* name = parameter.value->Find("name");
    if (name == nullptr) continue;
    const std::string_view text = api_.diagnostics.Fit(parameter.At(*name), kMaxNameBytes);
    const Value* required = parameter.value->Find("required");
    if (names.insert(text).second)
      fields.push_back(
          {text, schemas_.TypeOf(parameter), parameter, required && required->is_true()});
  }
  if (fields.empty()) return nullptr;
  TypeStore& store = api_.types.store();
  Type* form = store.NewType(parameters.front());
  form->kinds = kObject;
  form->object = store.KeepObject({store.Keep<Field>(fields), {}, form->place, form});
  return form;
}

Body BodyReader::ReadSwaggerRequest(Place operation, std::span<const Place> path_items) {
  Offer offer = BestListed(operation, "consumes");
  std::vector<Place> form;
  const auto read = [&](Place holder) {
    const Value* member = holder.value->Find("parameters");
    const std::optional<Place> list =
        member ? references_.Dereference(holder.At(*member)) : std::nullopt;
    if (!list) return;
    for (const Value& element : *list->value) {
      const std::optional<Place> parameter = references_.AsObject(list->At(element));
      const Value* in = parameter ? parameter->value->Find("in") : nullptr;
      if (in == nullptr) continue;
      if (in->text() == "formData") form.push_back(*parameter);
      const Value* schema = in->text() == "body" ? parameter->value->Find("schema") : nullptr;
      if (schema != nullptr && offer.schema.value == nullptr) offer.schema = parameter->At(*schema);
    }
  };
  read(operation);
  std::ranges::for_each(path_items, read);
  if (offer.schema.value != nullptr || form.empty())
    return Take(offer, Side::kRequest, {.offers_json = offer.schema.value && IsJson(offer.rank)});
  Body body = {.media_type = offer.rank == MediaRank::kForm ? offer.media_type
                                                            : "application/x-www-form-urlencoded",
               .is_secondary = true,
               .type = options_.form_bodies ? FormOf(form) : nullptr};
  if (options_.all_payloads && body.type != nullptr) {
    const Media only = {body.media_type, body.type, Media::Kind::kForm};
    body.media = std::span(api_.types.store().Keep(only), 1);
  }
  return body;
}

}  // namespace apimeta
