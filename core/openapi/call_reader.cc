#include "core/openapi/call_reader.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "core/base/text.h"
#include "core/openapi/media_type.h"
#include "core/openapi/schema_keywords.h"

namespace apimeta {
namespace {

// Any number of operations may share one list.
constexpr size_t kMostQueryNames = 1000;

// In the order of Parameter::Location.
constexpr std::string_view kLocations[] = {"path", "query", "header", "cookie"};

// Its own, or else that of its one media type.
const Value* SchemaOf(const Value& parameter) {
  const Value* content = parameter.Find("content");
  const Value* schema = parameter.Find("schema");
  return schema != nullptr || content == nullptr || content->size() == 0
             ? schema
             : (*content->begin()).Find("schema");
}

void ReadValueHints(const Value& schema, Parameter& parameter) {
  for (const Value& keyword : schema) {
    if (keyword.kind() == Value::Kind::kNull || keyword.text().size() > kMaxNameBytes) continue;
    if (keyword.key() == "default") parameter.default_value = keyword.text();
    if (keyword.key() == "minimum") parameter.minimum = keyword.text();
    if (keyword.key() == "maximum") parameter.maximum = keyword.text();
  }
}

void ReadStyle(const Value& value, OpenApiVersion version, Parameter& parameter) {
  const bool is_named = parameter.location == Parameter::Location::kQuery ||
                        parameter.location == Parameter::Location::kCookie;
  parameter.style = is_named ? "form" : "simple";
  if (version == OpenApiVersion::k20) {
    const std::string_view format = TextOf(value, "collectionFormat");
    if (format == "ssv") parameter.style = "spaceDelimited";
    if (format == "tsv") parameter.style = "tabDelimited";
    if (format == "pipes") parameter.style = "pipeDelimited";
    parameter.explodes = is_named && (format == "multi" || TextOf(value, "type") != "array");
    return;
  }
  if (const std::string_view style = TextOf(value, "style"); !style.empty())
    parameter.style = style;
  if (value.Find("content") != nullptr) parameter.style = "content";
  const Value* explode = value.Find("explode");
  parameter.explodes = explode != nullptr ? explode->is_true() : parameter.style == "form";
}

}  // namespace

std::optional<Place> CallReader::QueryProperties(Place parameter) {
  const Value* content = parameter.value->Find("content");
  if (content == nullptr || content->size() == 0) return std::nullopt;
  const Value& first = *content->begin();
  if (RankOf(first.key()) != MediaRank::kForm) return std::nullopt;
  std::optional<Place> at = references_.Peek(parameter.At(first));
  for (const std::string_view key : {"schema", "properties"}) {
    const Value* member = at ? at->value->Find(key) : nullptr;
    at = member ? references_.Peek(at->At(*member)) : std::nullopt;
  }
  return at;
}

void CallReader::AppendParameter(Place place, std::vector<Parameter>& parameters) {
  const Value& value = *place.value;
  const bool is_swagger = version_ == OpenApiVersion::k20;
  const std::string_view in = TextOf(value, "in");
  if (is_swagger && (in == "body" || in == "formData")) return;
  const bool is_whole_query = version_ == OpenApiVersion::k32 && in == "querystring";
  const Value* name = value.Find("name");
  const auto* location = std::ranges::find(kLocations, is_whole_query ? "query" : in);
  if (name == nullptr || name->text().empty() || location == std::end(kLocations)) {
    return diagnostics_.Warn(v1::DIAGNOSTIC_CODE_INVALID_VALUE, place,
                             "This parameter is left out. It needs a 'name', and an 'in' of path, "
                             "query, header or cookie.");
  }
  Parameter parameter = {.location = static_cast<Parameter::Location>(location - kLocations)};
  const Value* schema = SchemaOf(value);
  if (schema == nullptr && is_swagger) schema = &value;
  const Type* type = schema ? schemas_.TypeOf(place.At(*schema)) : schemas_.Unknown(place);
  if (const std::optional<Place> properties =
          is_whole_query ? QueryProperties(place) : std::nullopt) {
    absl::flat_hash_set<std::string_view> required;
    if (const Value* names =
            properties->value->parent() ? properties->value->parent()->Find("required") : nullptr) {
      for (const Value& listed : *names) required.insert(listed.text());
    }
    for (const Value& property : *properties->value) {
      const Place at = properties->At(property);
      parameters.push_back({.field = {diagnostics_.FitKey(at), schemas_.TypeOf(at), at,
                                      required.contains(property.key())},
                            .description = CutText(TextOf(property, "description"), kMaxTextBytes),
                            .style = "form",
                            .explodes = true});
    }
    return;
  }
  const Value* required = value.Find("required");
  parameter.field = {
      diagnostics_.Fit(place.At(*name), kMaxNameBytes), type, place,
      parameter.location == Parameter::Location::kPath || (required && required->is_true())};
  if (const Value* text = value.Find("description"); text && text->is_string())
    parameter.description = diagnostics_.Fit(place.At(*text));
  if (const std::optional<Place> own = schema ? references_.Peek(place.At(*schema)) : std::nullopt)
    ReadValueHints(*own->value, parameter);
  parameter.pii_mark = SchemaKeywords(value).PiiMark();
  ReadStyle(value, version_, parameter);
  if (is_whole_query) parameter.style = "querystring";
  parameters.push_back(parameter);
}

void CallReader::ReadParameters(Place holder, std::vector<Parameter>& parameters) {
  const Value* member = holder.value->Find("parameters");
  const std::optional<Place> list =
      member ? references_.Dereference(holder.At(*member)) : std::nullopt;
  if (!list) return;
  std::vector<Parameter> added;
  for (const Value& element : *list->value) {
    if (const std::optional<Place> place = references_.AsObject(list->At(element)))
      AppendParameter(*place, added);
  }
  absl::flat_hash_set<std::pair<std::string_view, Parameter::Location>> keys;
  std::erase_if(added,
                [&](const Parameter& p) { return !keys.emplace(p.field.name, p.location).second; });
  std::erase_if(parameters,
                [&](const Parameter& p) { return keys.contains({p.field.name, p.location}); });
  parameters.insert(parameters.end(), added.begin(), added.end());
}

std::vector<std::string_view> CallReader::ReadQueryNames(Place list) {
  std::vector<std::string_view> names;
  size_t seen = 0;
  for (const Value& element : *list.value) {
    if (++seen > kMostQueryNames) break;
    const std::optional<Place> place = references_.Peek(list.At(element));
    const Value* in = place ? place->value->Find("in") : nullptr;
    const Value* name = in && in->text() == "query" ? place->value->Find("name") : nullptr;
    if (name != nullptr) names.push_back(CutText(name->text(), kMaxNameBytes));
    const std::optional<Place> properties =
        in && in->text() == "querystring" ? QueryProperties(*place) : std::nullopt;
    if (!properties) continue;
    for (const Value& property : *properties->value) {
      if (++seen > kMostQueryNames) break;
      names.push_back(CutText(property.key(), kMaxNameBytes));
    }
  }
  return names;
}

void CallReader::ReadLinks(Place response, std::vector<Link>& links) {
  const Value* map = response.value->Find("links");
  if (map == nullptr) return;
  for (const Value& member : *map) {
    const Value* reference = ReferenceIn(member);
    if (reference != nullptr && !reference->text().starts_with('#')) continue;
    const std::optional<Place> place = references_.Dereference(response.At(member));
    if (!place) continue;
    Link& link = links.emplace_back(member.key(), TextOf(*place->value, "operationId"),
                                    TextOf(*place->value, "operationRef"));
    const Value* parameters = place->value->Find("parameters");
    if (parameters == nullptr) continue;
    for (const Value& parameter : *parameters) {
      if (parameter.key().size() + parameter.text().size() > kMaxNameBytes) continue;
      link.parameters.emplace_back(parameter.key(), parameter.text());
    }
  }
}

std::vector<Field> CallReader::ReadHeaders(Place headers) {
  std::vector<Field> fields;
  for (const Value& member : *headers.value) {
    const std::optional<Place> header = references_.AsObject(headers.At(member));
    if (!header) continue;
    const Value* schema =
        version_ == OpenApiVersion::k20 ? header->value : SchemaOf(*header->value);
    fields.push_back({diagnostics_.FitKey(headers.At(member)),
                      schema ? schemas_.TypeOf(header->At(*schema)) : schemas_.Unknown(*header),
                      *header});
  }
  return fields;
}

void CallReader::ReadExtensions(Operation& operation) {
  for (const Value& member : *operation.place.value) {
    if (!member.key().starts_with("x-") || !member.is_object()) continue;
    Extension& extension =
        operation.extensions.emplace_back(member.key(), operation.place.At(member));
    for (const Value& entry : member) {
      if (entry.is_container() || entry.kind() == Value::Kind::kNull ||
          entry.text().size() > kMaxNameBytes)
        continue;
      extension.texts.emplace_back(entry.key(), entry.text());
    }
  }
}

}  // namespace apimeta
