#include "core/catalog/catalog_writer.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "apimeta/v1/job.pb.h"
#include "core/base/text.h"
#include "core/base/work.h"
#include "core/catalog/node_ids.h"

namespace apimeta {
namespace {

using v1::Node;
using v1::Relation;

constexpr std::pair<Kinds, std::string_view> kKindNames[] = {
    {kString, "string"},   {kInteger, "integer"}, {kNumber, "number"},
    {kBoolean, "boolean"}, {kArray, "array"},     {kObject, "object"}};

std::string_view ScalarName(const Type& type) {
  switch (type.kinds) {
    case kInteger:
      return "INTEGER";
    case kNumber:
      return "REAL";
    case kBoolean:
      return "BOOLEAN";
    case kString:
      if (type.format.empty()) return "STRING";
      if (type.format == "date-time") return "DATETIME";
      if (type.format == "date") return "DATE";
      if (type.format == "time") return "TIME";
      return type.format == "byte" || type.format == "binary" ? "BYTES" : "STRING";
    default:
      return "UNKNOWN";
  }
}

// "STRING", "Order" and so on, for what is inside any collections.
std::string_view ElementName(const FieldShape& shape, const CatalogClass* target) {
  if (shape.object != nullptr && !shape.is_map) {
    return target == nullptr ? std::string_view("UNKNOWN") : target->name;
  }
  return shape.value == nullptr ? "UNKNOWN" : ScalarName(*shape.value);
}

}  // namespace

CatalogWriter::CatalogWriter(Api& api) : api_(api) {
  for (const Tag& tag : api.tags) tags_.try_emplace(tag.name, &tag);
}

void CatalogWriter::TakeBatch(const v1::ExtractCatalogResponse& rest, std::string& bytes) {
  const std::string tail = rest.SerializeAsString();
  bytes.clear();
  absl::StrAppend(&bytes,
                  WireHeader(v1::JobBatch::kCatalogFieldNumber, batch_bytes() + tail.size()),
                  nodes_.bytes(), relations_.bytes(), tail);
  nodes_.Clear();
  relations_.Clear();
  batch_records_ = 0;
}

// These are flattened so that the tags of their fields become constants.
[[gnu::flatten]] size_t CatalogWriter::OpenNode(v1::NodeType type, std::string_view parent_id,
                                                std::string_view id, std::string_view name,
                                                std::string_view description, Place place) {
  if (!parent_id.empty()) AddRelation(v1::RELATION_TYPE_CONTAINS, parent_id, id);
  ++batch_records_;
  const size_t node = nodes_.Open(v1::ExtractCatalogResponse::kNodesFieldNumber);
  nodes_.Text(Node::kIdFieldNumber, id);
  nodes_.Number(Node::kTypeFieldNumber, type);
  nodes_.Text(Node::kNameFieldNumber, name);
  nodes_.Text(Node::kDescriptionFieldNumber, description);
  const size_t location = nodes_.Open(Node::kLocationFieldNumber);
  nodes_.Text(v1::Location::kDocumentFieldNumber, place.document->name);
  nodes_.Text(v1::Location::kPointerFieldNumber, locator_.PointerOf(*place.value));
  nodes_.Close(location);
  return node;
}

[[gnu::flatten]] size_t CatalogWriter::OpenRelation(v1::RelationType type, std::string_view from_id,
                                                    std::string_view to_id) {
  ++batch_records_;
  counts_.set_relations(counts_.relations() + 1);
  const size_t relation = relations_.Open(v1::ExtractCatalogResponse::kRelationsFieldNumber);
  relations_.Number(Relation::kTypeFieldNumber, type);
  relations_.Text(Relation::kFromIdFieldNumber, from_id);
  relations_.Text(Relation::kToIdFieldNumber, to_id);
  return relation;
}

void CatalogWriter::AddReference(std::string_view from_id, std::string_view to_id,
                                 const discovery::Reference& reference) {
  const size_t relation = OpenRelation(v1::RELATION_TYPE_REFERS_TO, from_id, to_id);
  relations_.Elements(Relation::kFromFieldsFieldNumber, reference.from_fields);
  relations_.Elements(Relation::kToFieldsFieldNumber, reference.to_fields);
  relations_.Message(Relation::kGuessFieldNumber, reference.guess);
  relations_.Close(relation);
  counts_.set_references(counts_.references() + 1);
}

v1::CatalogSummary CatalogWriter::Counts() const {
  v1::CatalogSummary summary = counts_;
  const auto set = [&](v1::FieldShare& part, int fields) {
    part.set_fields(fields);
    if (fields > 0) part.set_share(static_cast<double>(fields) / counts_.fields());
  };
  set(*summary.mutable_described(), described_);
  set(*summary.mutable_typed(), typed_);
  set(*summary.mutable_pii(), pii_);
  return summary;
}

std::string CatalogWriter::AddPlatform(std::string_view name) {
  std::string id = PlatformId(name);
  const size_t node =
      OpenNode(v1::NODE_TYPE_DATA_PLATFORM, "", id, name, api_.description, api_.place);
  nodes_.Text(Node::kVersionFieldNumber, api_.version);
  nodes_.Close(node);
  return id;
}

std::string CatalogWriter::AddSchema(std::string_view platform_id, std::string_view name,
                                     const Dataset& first) {
  std::string id = SchemaId(platform_id, name);
  const auto found = tags_.find(name);
  const Tag* tag = found == tags_.end() ? nullptr : found->second;
  nodes_.Close(OpenNode(v1::NODE_TYPE_SCHEMA, platform_id, id, name, tag ? tag->description : "",
                        tag ? tag->place : first.paths.front()->place));
  counts_.set_schemas(counts_.schemas() + 1);
  return id;
}

std::string CatalogWriter::AddDataset(std::string_view schema_id, const Dataset& dataset,
                                      std::span<const std::string_view> exposed_pii,
                                      std::span<const std::string_view> expandable_pii,
                                      const Entity* keys) {
  std::string id = DatasetId(schema_id, dataset.name);
  bool deprecated = true;
  absl::InlinedVector<std::string_view, 8> methods;
  for (const Path* path : dataset.paths) {
    for (const Operation& operation : path->operations) {
      deprecated &= operation.deprecated;
      const std::string_view method = operation.method_name;
      CountSteps(methods.size());
      if (!std::ranges::count(methods, method)) methods.push_back(method);
    }
  }
  const Path& first = *dataset.paths.front();
  const size_t node = OpenNode(v1::NODE_TYPE_DATASET, schema_id, id, dataset.name,
                               DescriptionOf(first), first.place);
  nodes_.Number(Node::kDeprecatedFieldNumber, deprecated);
  nodes_.Text(Node::kVersionFieldNumber, dataset.version);
  for (const Path* path : dataset.paths) nodes_.Element(Node::kPathsFieldNumber, path->name);
  nodes_.Elements(Node::kMethodsFieldNumber, methods);
  nodes_.Number(Node::kPiiFieldNumber, !exposed_pii.empty());
  nodes_.Elements(Node::kExposedPiiFieldNumber, exposed_pii);
  if (keys != nullptr && !keys->primary_key.empty()) {
    nodes_.Elements(Node::kPrimaryKeyFieldNumber, keys->primary_key);
    nodes_.Message(Node::kPrimaryKeyGuessFieldNumber, GuessOf(keys->key_score, keys->key_evidence));
    counts_.set_datasets_with_key(counts_.datasets_with_key() + 1);
  }
  nodes_.Elements(Node::kExpandablePiiFieldNumber, expandable_pii);
  nodes_.Close(node);
  counts_.set_datasets(counts_.datasets() + 1);
  counts_.set_datasets_with_pii(counts_.datasets_with_pii() + !exposed_pii.empty());
  counts_.set_paths_mapped(counts_.paths_mapped() + dataset.paths.size());
  return id;
}

const v1::Guess& CatalogWriter::GuessOf(double score, std::string_view evidence) {
  guess_.Clear();
  guess_.set_score(score);
  guess_.add_evidence(evidence);
  return guess_;
}

void CatalogWriter::AddClass(std::string_view parent_id, const CatalogClass& added) {
  const Object& object = *added.object;
  const std::string_view description = object.schema == nullptr ? "" : object.schema->description;
  nodes_.Close(
      OpenNode(v1::NODE_TYPE_CLASS, parent_id, added.id, added.name, description, object.place));
  counts_.set_classes(counts_.classes() + 1);
}

std::string_view CatalogWriter::InCollections(std::string_view element, int collections) {
  if (collections == 0) return element;
  collection_.clear();
  for (int i = 0; i < collections; ++i) collection_ += "Collection(";
  return collection_.append(element).append(collections, ')');
}

[[gnu::flatten]] void CatalogWriter::AddField(const CatalogClass& owner, const FieldShape& shape,
                                              const FieldRole& role) {
  const Field& field = owner.object->fields[role.position];
  const Type& type = *field.type;
  field_id_.assign(owner.id).push_back('#');
  field_id_ += field.name;
  const size_t node =
      OpenNode(v1::NODE_TYPE_FIELD, owner.id, field_id_, field.name, type.description, field.place);
  const std::string_view element = ElementName(shape, role.target);
  nodes_.Text(Node::kDefinedByFieldNumber, InCollections(element, shape.collections));
  for (const auto& [kind, name] : kKindNames) {
    if (type.kinds & kind) nodes_.Element(Node::kSourceTypesFieldNumber, name);
  }
  if (shape.value != nullptr) nodes_.Text(Node::kSourceFormatFieldNumber, shape.value->format);
  nodes_.Number(Node::kPositionFieldNumber, role.position + 1);
  nodes_.Number(Node::kRequiredFieldNumber, role.required);
  nodes_.Number(Node::kNullableFieldNumber, type.is_nullable());
  nodes_.Number(Node::kDeprecatedFieldNumber, type.deprecated);
  if (shape.value != nullptr && !shape.value->enum_values.empty()) {
    nodes_.Elements(Node::kEnumValuesFieldNumber,
                    api_.diagnostics.Fit(shape.value->enum_values, shape.value->place));
  }
  nodes_.Number(Node::kAccessFieldNumber, role.access);
  nodes_.Text(Node::kVersionFieldNumber, role.version);
  if (role.verdict != nullptr) {
    nodes_.Text(Node::kClassificationFieldNumber, role.verdict->classification);
    nodes_.Number(Node::kPiiFieldNumber, role.verdict->pii != 0);
    guess_.Clear();
    role.verdict->Explain(guess_);
    nodes_.Message(Node::kClassificationGuessFieldNumber, guess_);
    pii_ += role.verdict->pii != 0;
  }
  nodes_.Number(Node::kGuessedFieldNumber, type.guessed);
  nodes_.Close(node);
  if (role.target != nullptr) AddRelation(v1::RELATION_TYPE_DEFINED_BY, field_id_, role.target->id);
  counts_.set_fields(counts_.fields() + 1);
  described_ += !type.description.empty();
  typed_ += (shape.object != nullptr && !shape.is_map) || element != "UNKNOWN";
}

}  // namespace apimeta
