#include "core/catalog/catalog_writer.h"

#include <cstdint>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace apimeta {
namespace {

// Tags, lengths and numbers, generously.
constexpr size_t kNodeOverhead = 64;
constexpr size_t kRelationOverhead = 12;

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

// "STRING", "Collection(Order)" and so on. `class_name` is that of `shape.object`.
void WriteDefinedBy(const FieldShape& shape, std::string_view class_name, std::string& out) {
  out.clear();
  for (int i = 0; i < shape.collections; ++i) out += "Collection(";
  if (shape.object != nullptr && !shape.is_map) {
    out += class_name;
  } else {
    out += shape.value == nullptr ? "UNKNOWN" : ScalarName(*shape.value);
  }
  out.append(shape.collections, ')');
}

size_t BytesOf(const google::protobuf::RepeatedPtrField<std::string>& texts) {
  size_t bytes = 0;
  for (const std::string& text : texts) bytes += kRelationOverhead + text.size();
  return bytes;
}

std::string IdSegment(std::string_view name) { return PercentEscape(name, "/:#"); }

// What the GET says, else the path, else any operation.
std::string_view DescriptionOf(const Path& path) {
  const auto text_of = [](const auto& item) {
    return item.description.empty() ? item.summary : item.description;
  };
  for (const Operation& operation : path.operations) {
    if (operation.method != Method::kGet && !text_of(path).empty()) break;
    if (!text_of(operation).empty()) return text_of(operation);
  }
  return text_of(path);
}

}  // namespace

CatalogWriter::CatalogWriter(Api& api) : api_(api) {
  for (const Tag& tag : api.tags) tags_.try_emplace(tag.name, &tag);
}

void CatalogWriter::StartBatch(v1::ExtractCatalogResponse& batch) {
  batch_ = &batch;
  batch_bytes_ = 0;
}

v1::Node& CatalogWriter::StartNode(v1::NodeType type, std::string_view name,
                                   std::string_view description, Place place) {
  v1::Node& node = *batch_->add_nodes();
  node.set_type(type);
  node.set_name(name);
  if (!description.empty()) node.set_description(description);
  locator_.Locate(place, *node.mutable_location());
  return node;
}

void CatalogWriter::FinishNode(std::string_view parent_id, const v1::Node& node) {
  batch_bytes_ += kNodeOverhead + node.id().size() + node.name().size() +
                  node.description().size() + node.location().document().size() +
                  node.location().pointer().size();
  if (!parent_id.empty()) AddRelation(v1::RELATION_TYPE_CONTAINS, parent_id, node.id());
}

v1::Relation& CatalogWriter::AddRelation(v1::RelationType type, std::string_view from_id,
                                         std::string_view to_id) {
  v1::Relation& relation = *batch_->add_relations();
  relation.set_type(type);
  relation.set_from_id(from_id);
  relation.set_to_id(to_id);
  batch_bytes_ += kRelationOverhead + from_id.size() + to_id.size();
  counts_.set_relations(counts_.relations() + 1);
  return relation;
}

void CatalogWriter::CountDataset(const v1::Node& node) {
  batch_bytes_ += BytesOf(node.exposed_pii()) + BytesOf(node.primary_key()) +
                  BytesOf(node.key_guess().evidence());
  counts_.set_datasets_with_pii(counts_.datasets_with_pii() + node.pii());
  counts_.set_datasets_with_key(counts_.datasets_with_key() + !node.primary_key().empty());
}

void CatalogWriter::CountClassified(const v1::Node& node) {
  batch_bytes_ += node.classification().size() + BytesOf(node.classification_guess().evidence());
  pii_ += node.pii();
}

void CatalogWriter::CountReference(const v1::Relation& relation) {
  batch_bytes_ += BytesOf(relation.from_fields()) + BytesOf(relation.to_fields()) +
                  BytesOf(relation.guess().evidence());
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

const v1::Node& CatalogWriter::AddPlatform(std::string_view name) {
  v1::Node& node = StartNode(v1::NODE_TYPE_DATA_PLATFORM, name, api_.description, api_.place);
  node.set_id(IdSegment(name));
  node.set_version(api_.version);
  FinishNode("", node);
  return node;
}

const v1::Node& CatalogWriter::AddSchema(std::string_view platform_id, std::string_view name,
                                         const Dataset& first) {
  const auto tag = tags_.find(name);
  v1::Node& node =
      tag == tags_.end()
          ? StartNode(v1::NODE_TYPE_SCHEMA, name, "", first.paths.front()->place)
          : StartNode(v1::NODE_TYPE_SCHEMA, name, tag->second->description, tag->second->place);
  node.set_id(absl::StrCat(platform_id, "/", IdSegment(name)));
  FinishNode(platform_id, node);
  counts_.set_schemas(counts_.schemas() + 1);
  return node;
}

v1::Node& CatalogWriter::AddDataset(std::string_view schema_id, const Dataset& dataset) {
  const Path& first = *dataset.paths.front();
  v1::Node& node =
      StartNode(v1::NODE_TYPE_DATASET, dataset.name, DescriptionOf(first), first.place);
  node.set_id(absl::StrCat(schema_id, "/dataset:", PercentEscape(dataset.name, "#")));
  node.set_version(dataset.version);
  node.set_deprecated(true);
  MethodSet methods;
  for (const Path* path : dataset.paths) {
    node.add_paths(path->name);
    batch_bytes_ += path->name.size();
    for (const Operation& operation : path->operations) {
      if (!operation.deprecated) node.set_deprecated(false);
      if (!methods.contains(operation.method)) node.add_methods(MethodName(operation.method));
      methods.Add(operation.method);
    }
  }
  FinishNode(schema_id, node);
  counts_.set_datasets(counts_.datasets() + 1);
  counts_.set_paths_mapped(counts_.paths_mapped() + dataset.paths.size());
  return node;
}

void CatalogWriter::AddClass(std::string_view parent_id, const CatalogClass& added) {
  const Object& object = *added.object;
  const std::string_view description = object.schema == nullptr ? "" : object.schema->description;
  v1::Node& node = StartNode(v1::NODE_TYPE_CLASS, added.name, description, object.place);
  node.set_id(added.id);
  FinishNode(parent_id, node);
  counts_.set_classes(counts_.classes() + 1);
}

v1::Node& CatalogWriter::AddField(const CatalogClass& owner, size_t position,
                                  const FieldShape& shape, const CatalogClass* target) {
  const Field& field = owner.object->fields[position];
  const Type& type = *field.type;
  v1::Node& node = StartNode(v1::NODE_TYPE_FIELD, field.name, type.description, field.place);
  node.mutable_id()->assign(owner.id).append(1, '#').append(field.name);
  WriteDefinedBy(shape,
                 target != nullptr         ? target->name
                 : shape.object != nullptr ? "UNKNOWN"
                                           : std::string_view(),
                 *node.mutable_defined_by());
  for (const auto& [kind, name] : kKindNames) {
    if (type.kinds & kind) node.add_source_types(name);
  }
  node.set_position(position + 1);
  node.set_required(field.required);
  node.set_nullable(type.is_nullable());
  node.set_deprecated(type.deprecated);
  if (type.read_only != type.write_only) {
    node.set_access(type.read_only ? v1::ACCESS_READ : v1::ACCESS_WRITE);
  }
  if (shape.value != nullptr) {
    if (!shape.value->format.empty()) node.set_source_format(shape.value->format);
    for (const std::string_view value :
         api_.diagnostics.Fit(shape.value->enum_values, shape.value->place)) {
      node.add_enum_values(value);
      batch_bytes_ += value.size() + 3;
    }
  }
  batch_bytes_ += node.defined_by().size() + node.source_format().size();
  FinishNode(owner.id, node);
  if (target != nullptr) AddRelation(v1::RELATION_TYPE_DEFINED_BY, node.id(), target->id);
  counts_.set_fields(counts_.fields() + 1);
  described_ += !type.description.empty();
  typed_ += (shape.object != nullptr && !shape.is_map) ||
            (shape.value != nullptr && ScalarName(*shape.value) != "UNKNOWN");
  return node;
}

}  // namespace apimeta
