#include "core/openapi/schema_reader.h"

#include <limits>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/openapi/schema_bounds.h"
#include "core/openapi/schema_facts.h"

namespace apimeta {
namespace {

// Marks a `$ref` of the chain that is being followed.
constexpr uint32_t kFollowing = std::numeric_limits<uint32_t>::max();

// Whether an allOf makes something new of its members, rather than only describe one.
bool Extends(const SchemaKeywords& keywords) {
  int structures = keywords.properties != nullptr;
  for (const Value& part : *keywords.all_of)
    structures += ReferenceIn(part) || part.Find("properties") || part.Find("allOf");
  return structures > 1;
}

}  // namespace

uint32_t& SchemaReader::SlotOf(Place schema) {
  std::vector<uint32_t>& slots = slots_[schema.document];
  if (slots.empty()) slots.resize(schema.document->values.size());
  return slots[schema.value - &schema.document->root()];
}

const Type* SchemaReader::Unknown(Place place) {
  Type* type = store_.NewType(place);
  type->kinds = kAnything;
  return type;
}

const Type* SchemaReader::TypeOfTarget(Place reference) {
  const std::optional<Place> target = references_.FollowSchema(reference);
  return target ? Intern(*target, true) : Unknown(reference);
}

const Type* SchemaReader::Intern(Place schema, bool is_target) {
  absl::InlinedVector<uint32_t*, 4> chain;
  const Type* type = nullptr;
  while (type == nullptr) {
    uint32_t& slot = SlotOf(schema);
    if (slot == kFollowing) {
      references_.ReportLoop(schema.At(*ReferenceIn(*schema.value)));
      type = Unknown(schema);
      break;
    }
    if (slot != 0) {
      type = store_.type(slot - 1);
      break;
    }
    chain.push_back(&slot);
    slot = kFollowing;
    const Value* reference = ReferenceIn(*schema.value);
    // Since 3.1, keywords beside a `$ref` count.
    if (reference == nullptr || (version_ >= OpenApiVersion::k31 && schema.value->size() > 1)) {
      Type* fresh = queue_.emplace_back(store_.NewType(schema));
      if (is_target) fresh->component = store_.KeepText(naming_.ComponentName(schema));
      type = fresh;
    } else if (const std::optional<Place> target =
                   references_.FollowSchema(schema.At(*reference))) {
      schema = *target;
      is_target = true;
    } else {
      type = Unknown(schema);
    }
  }
  for (uint32_t* slot : chain) *slot = type->index + 1;
  return type;
}

const Type* SchemaReader::WithoutSubtypes(Place schema) {
  if (!subtypes_.MayHave(*schema.value)) return Intern(schema, true);
  const Type*& known = without_subtypes_[schema.value];
  if (known == nullptr) {
    Type* fresh = queue_.emplace_back(store_.NewType(schema));
    fresh->component = store_.KeepText(naming_.ComponentName(schema));
    known = fresh;
  }
  return known;
}

const Type* SchemaReader::TypeOfPart(Place part, bool is_inherited) {
  const std::optional<Place> target = is_inherited ? references_.Peek(part) : std::nullopt;
  return target && subtypes_.MayHave(*target->value) ? WithoutSubtypes(*target) : TypeOf(part);
}

// The subtypes only add optional fields, so the schema's own stay as they are.
bool SchemaReader::ReadWithSubtypes(Type& type) {
  const auto plain = without_subtypes_.find(type.place.value);
  if ((plain != without_subtypes_.end() && plain->second == &type) ||
      !subtypes_.MayHave(*type.place.value)) {
    return false;
  }
  const std::vector<Place> places = subtypes_.Of(type.place);
  if (places.size() > Subtypes::kMostSubtypes) {
    diagnostics_.Warn(
        v1::DIAGNOSTIC_CODE_NOT_MAPPED, type.place,
        absl::StrCat("This schema has more than ", Subtypes::kMostSubtypes,
                     " subtypes, so their fields are left out where it stands for them."));
    return false;
  }
  if (places.empty()) return false;
  std::vector<const Type*> subtypes;
  subtypes.reserve(places.size());
  for (const Place subtype : places) subtypes.push_back(WithoutSubtypes(subtype));
  const Type* base = WithoutSubtypes(type.place);
  type.component = base->component;
  // It has the details, and like an empty schema adds nothing else.
  Type* own = store_.NewType(type.place);
  own->kinds = kAnything;
  if (reads_details_) ReadDetails(SchemaKeywords(*type.place.value), subtypes, *own);
  const Type* const members[] = {own, base, Alternatives(subtypes, type.place)};
  store_.AddRecipe({.type = &type,
                    .members = members,
                    .own = own,
                    .conditional = members[2],
                    .lists_subtypes = true});
  return true;
}

void SchemaReader::ReadDetails(const SchemaKeywords& keywords,
                               std::span<const Type* const> alternatives, Type& type) {
  TypeDetails details = ReadBounds(*type.place.value);
  details.alternatives = store_.Keep<const Type*>(alternatives);
  if (const Value* name = keywords.discriminator) {
    if (name->is_object()) name = name->Find("propertyName");
    if (name != nullptr) details.discriminator = CutText(name->text(), kMaxNameBytes);
    details.mapping = store_.Keep<Subtypes::Mapped>(subtypes_.MappingOf(type.place));
  }
  type.details = store_.Keep(details);
}

void SchemaReader::ReadQueued() {
  while (next_in_queue_ < queue_.size()) Read(*queue_[next_in_queue_++]);
}

void SchemaReader::Read(Type& type) {
  const Value& schema = *type.place.value;
  if (!schema.is_object()) {
    if (schema.kind() != Value::Kind::kBoolean) {
      diagnostics_.Warn(v1::DIAGNOSTIC_CODE_INVALID_VALUE, type.place,
                        "This should be a schema, such as {type: string}. Its type is unknown.");
    }
    // `false` allows nothing, so it adds nothing to a composition.
    type.kinds = schema.text() == "false" ? 0 : kAnything;
    return;
  }
  const SchemaKeywords keywords(schema);
  if ((keywords.discriminator || keywords.all_of) && ReadWithSubtypes(type)) return;
  if (keywords.is_composed()) {
    ReadComposition(keywords, type);
  } else {
    ReadOwnKeywords(keywords, type);
    if (reads_details_) ReadDetails(keywords, {}, type);
  }
}

void SchemaReader::AppendTypes(const Value* container, Value::Kind kind, Place schema,
                               std::vector<const Type*>& types) {
  if (container == nullptr) return;
  if (container->kind() == kind) {
    for (const Value& member : *container) types.push_back(TypeOf(schema.At(member)));
    return;
  }
  diagnostics_.Warn(v1::DIAGNOSTIC_CODE_INVALID_VALUE, schema.At(*container),
                    absl::StrCat("'", container->key(), "' should be ",
                                 kind == Value::Kind::kArray ? "a list" : "a map",
                                 " of schemas, and is left out."));
}

const Type* SchemaReader::Alternatives(std::span<const Type* const> members, Place place) {
  if (members.size() <= 1) return members.empty() ? nullptr : members.front();
  Type* type = store_.NewType(place);
  store_.AddRecipe({.type = type, .composition = Composition::kAlternatives, .members = members});
  return type;
}

void SchemaReader::ReadOwnKeywords(const SchemaKeywords& keywords, Type& type) {
  ReadSchemaFacts(keywords, version_, store_, diagnostics_, type);
  const auto applies = [&](const Value* keyword, Kinds kind) {
    if (keyword == nullptr || (type.kinds & kind)) return keyword != nullptr;
    if (keyword->size() == 0) return false;
    diagnostics_.Warn(v1::DIAGNOSTIC_CODE_IGNORED_KEYWORD, type.place.At(*keyword),
                      absl::StrCat("'", keyword->key(),
                                   "' is left out, because the schema's type "
                                   "is not ",
                                   kind == kArray ? "array" : "object", ". Correct the type."));
    return false;
  };
  if (applies(keywords.properties, kObject) || (keywords.required && !keywords.properties)) {
    ReadFields(keywords, type);
  }

  std::vector<const Type*> members;
  if (applies(keywords.prefix_items, kArray)) {
    AppendTypes(keywords.prefix_items, Value::Kind::kArray, type.place, members);
  }
  if (applies(keywords.items, kArray)) {
    if (keywords.items->is_array()) {
      AppendTypes(keywords.items, Value::Kind::kArray, type.place, members);
    } else if (members.empty()) {
      type.items = TypeOf(type.place.At(*keywords.items));
    } else if (keywords.items->is_object()) {
      members.push_back(TypeOf(type.place.At(*keywords.items)));
    }
  }
  if (!members.empty()) type.items = Alternatives(members, type.place);
  type.array_first = (type.kinds & kArray) && type.object == nullptr;

  if (!(type.kinds & kObject)) return;
  members.clear();
  AppendTypes(keywords.pattern_properties, Value::Kind::kObject, type.place, members);
  if (keywords.additional_properties != nullptr && keywords.additional_properties->is_object()) {
    members.push_back(TypeOf(type.place.At(*keywords.additional_properties)));
  }
  type.map_values = Alternatives(members, type.place);
}

void SchemaReader::ReadFields(const SchemaKeywords& keywords, Type& type) {
  required_.clear();
  if (keywords.required != nullptr && keywords.required->is_array()) {
    for (const Value& name : *keywords.required) required_.insert(name.text());
  }
  fields_.clear();
  const std::optional<Place> properties =
      keywords.properties ? references_.AsObject(type.place.At(*keywords.properties))
                          : std::nullopt;
  if (properties) {
    fields_.reserve(properties->value->size());
    for (const Value& property : *properties->value) {
      const Place place = properties->At(property);
      if (property.key().size() > kMaxNameBytes) {
        diagnostics_.Warn(
            v1::DIAGNOSTIC_CODE_TEXT_CUT, *properties,
            absl::StrCat("The property ", Quoted(property.key()), " is left out: its name exceeds ",
                         kMaxNameBytes, " bytes."));
        continue;
      }
      const bool required = required_.erase(property.key()) > 0;
      fields_.push_back({property.key(), TypeOf(place), place, required});
    }
  }
  if (!fields_.empty()) {
    type.object =
        store_.KeepObject({store_.Keep<Field>(fields_), type.component, type.place, &type});
  }
  if (required_.empty()) return;
  std::vector<std::string_view> undeclared;
  for (const Value& name : *keywords.required) {
    if (required_.erase(name.text()) > 0) undeclared.push_back(name.text());
  }
  type.also_required = store_.Keep<std::string_view>(undeclared);
}

void SchemaReader::ReadComposition(const SchemaKeywords& keywords, Type& type) {
  Type* own = store_.NewType(type.place);
  own->component = type.component;
  ReadOwnKeywords(keywords, *own);

  std::vector<const Type*> members, alternatives, conditions;
  if (keywords.properties == nullptr) members.push_back(own);
  for (const Value& keyword : *type.place.value) {
    if (&keyword == keywords.properties) {
      members.push_back(own);
    } else if (&keyword == keywords.reference && keyword.is_string()) {
      members.push_back(TypeOfTarget(type.place.At(keyword)));
    } else if (&keyword == keywords.reference) {
      diagnostics_.Warn(v1::DIAGNOSTIC_CODE_BROKEN_REFERENCE, type.place.At(keyword),
                        "A $ref should be a string. In YAML, quote one that starts with '#'.");
    } else if (&keyword == keywords.all_of && keyword.is_array()) {
      const bool inherits = !type.component.empty() || Extends(keywords);
      for (const Value& part : keyword)
        members.push_back(TypeOfPart(type.place.At(part), inherits));
    } else if (&keyword == keywords.all_of) {
      AppendTypes(&keyword, Value::Kind::kArray, type.place, members);
    } else if (&keyword == keywords.any_of || &keyword == keywords.one_of) {
      alternatives.clear();
      AppendTypes(&keyword, Value::Kind::kArray, type.place, alternatives);
      if (!alternatives.empty()) members.push_back(Alternatives(alternatives, type.place));
    } else if (&keyword == keywords.then || &keyword == keywords.otherwise) {
      conditions.push_back(TypeOf(type.place.At(keyword)));
    } else if (&keyword == keywords.dependent_schemas) {
      AppendTypes(&keyword, Value::Kind::kObject, type.place, conditions);
    }
  }
  if (reads_details_) ReadDetails(keywords, alternatives, *own);
  const Type* conditional = Alternatives(conditions, type.place);
  if (conditional != nullptr) members.push_back(conditional);
  store_.AddRecipe({.type = &type, .members = members, .own = own, .conditional = conditional});
}

}  // namespace apimeta
