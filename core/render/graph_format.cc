#include "core/render/graph_format.h"

#include <algorithm>
#include <iterator>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/text.h"
#include "core/base/work.h"

namespace apimeta::render {
namespace {

// "EMAIL, PHONE; by expanding an id: ADDRESS".
std::string PiiOfDataset(const v1::Node& dataset) {
  std::vector<std::string_view> own;
  std::ranges::set_difference(dataset.exposed_pii(), dataset.expandable_pii(),
                              std::back_inserter(own));
  if (dataset.expandable_pii().empty()) return absl::StrJoin(own, ", ");
  return absl::StrCat(absl::StrJoin(own, ", "), own.empty() ? "" : "; ",
                      "by expanding an id: ", absl::StrJoin(dataset.expandable_pii(), ", "));
}

bool IsReference(const v1::Relation& relation) {
  return relation.type() == v1::RELATION_TYPE_REFERS_TO;
}

}  // namespace

absl::Status GraphFormat::Plan(const v1::JobBatch& job_batch) {
  const v1::ExtractCatalogResponse& batch = job_batch.catalog();
  APIMETA_RETURN_IF_ERROR(AddToGraph(batch));
  if (!share_classes_ && !batch.has_summary()) APIMETA_RETURN_IF_ERROR(PlanCompleteSchemas(false));
  // References come after all nodes.
  if (!batch.has_summary() && std::ranges::none_of(batch.relations(), IsReference)) {
    return absl::OkStatus();
  }
  APIMETA_RETURN_IF_ERROR(PlanCompleteSchemas(true));
  for (const v1::Relation& relation : batch.relations()) {
    if (!IsReference(relation)) continue;
    Then([this, &relation] {
      const DatasetLabel from = datasets_[relation.from_id()];
      WriteReference(from, datasets_[relation.to_id()], relation);
    });
  }
  if (batch.has_summary()) Then([this] { WriteEnd(); });
  return absl::OkStatus();
}

absl::Status GraphFormat::AddToGraph(const v1::ExtractCatalogResponse& batch) {
  CountSteps(batch.nodes_size() + batch.relations_size());
  new_fields_.clear();
  new_field_by_id_.clear();
  new_field_by_id_.reserve(batch.nodes_size());
  for (const v1::Node& node : batch.nodes()) {
    if (node.type() == v1::NODE_TYPE_FIELD) {
      new_field_by_id_[node.id()] = new_fields_.size();
      new_fields_.push_back({&node, serial_++});
    } else {
      AddElement(node);
    }
  }
  for (const v1::Relation& relation : batch.relations()) {
    APIMETA_RETURN_IF_ERROR(AddRelation(relation));
  }
  for (const NewField& field : new_fields_) APIMETA_RETURN_IF_ERROR(SpoolField(field));
  return absl::OkStatus();
}

void GraphFormat::AddElement(const v1::Node& node) {
  const bool is_platform = node.type() == v1::NODE_TYPE_DATA_PLATFORM;
  if (is_platform) {
    Release(nullptr);
    by_id_.clear();
    datasets_.clear();
    unwritten_schemas_.clear();
  }
  CatalogElement& element = is_platform ? platform_ : elements_.emplace_back();
  element.type = node.type();
  element.id = node.id();
  element.name = node.name();
  element.details = Describe(node);
  element.serial = serial_++;
  by_id_[element.id] = &element;
  if (node.type() == v1::NODE_TYPE_DATASET) {
    element.pii = PiiOfDataset(node);
    element.primary_key.assign(node.primary_key().begin(), node.primary_key().end());
    datasets_[element.id] = {element.serial, element.name};
  }
  if (is_platform) WritePlatform(element);
  if (node.type() == v1::NODE_TYPE_SCHEMA) unwritten_schemas_.push_back(&element);
}

absl::Status GraphFormat::AddRelation(const v1::Relation& relation) {
  const bool contains = relation.type() == v1::RELATION_TYPE_CONTAINS;
  if (!contains && relation.type() != v1::RELATION_TYPE_DEFINED_BY) return absl::OkStatus();
  // Seen from the end that may be a field: the other is its parent, or the class that defines it.
  const std::string_view id = contains ? relation.to_id() : relation.from_id();
  const auto other = by_id_.find(contains ? relation.from_id() : relation.to_id());
  const auto field = new_field_by_id_.find(id);
  const auto element = field == new_field_by_id_.end() ? by_id_.find(id) : by_id_.end();
  if (other == by_id_.end() || (field == new_field_by_id_.end() && element == by_id_.end())) {
    return absl::DataLossError(absl::StrCat("The server sent a relation from ",
                                            Quoted(relation.from_id()), " to ",
                                            Quoted(relation.to_id()), " without its nodes."));
  }
  if (field != new_field_by_id_.end()) {
    NewField& found = new_fields_[field->second];
    (contains ? found.owner : found.target) = other->second;
  } else if (contains) {
    element->second->parent = other->second;
    // The platform outlives its schemas.
    if (other->second != &platform_) other->second->children.push_back(element->second);
  } else {
    element->second->defined_by.push_back(other->second);
  }
  return absl::OkStatus();
}

absl::Status GraphFormat::SpoolField(const NewField& field) {
  const v1::Node& node = *field.node;
  CatalogElement* const owner = field.owner;
  if (owner == nullptr || (owner->field_count > 0 && owner->serial != spooled_class_)) {
    return absl::DataLossError(absl::StrCat("The server sent the field ", Quoted(node.id()),
                                            " apart from the rest of its class."));
  }
  const std::string details = Describe(node);
  const Spool::Position position =
      AddField({.serial = field.serial,
                .target = field.target,
                .name = node.name(),
                .type_name = node.defined_by(),
                .pii = node.pii() ? std::string_view(node.classification()) : "",
                .details = details},
               spool_);
  if (owner->field_count++ == 0) owner->first_field = position;
  spooled_class_ = owner->serial;
  if (field.target != nullptr &&
      std::exchange(field.target->last_nested_in, owner->serial) != owner->serial) {
    owner->nested.push_back(field.target);
  }
  return absl::OkStatus();
}

absl::Status GraphFormat::PlanCompleteSchemas(bool last) {
  if (unwritten_schemas_.size() < (last ? 1 : 2)) return absl::OkStatus();
  CatalogElements complete = std::exchange(unwritten_schemas_, {});
  const CatalogElement* const open_schema = last ? nullptr : complete.back();
  if (!last) {
    complete.pop_back();
    unwritten_schemas_.push_back(open_schema);
  }

  absl::flat_hash_map<std::pair<const CatalogElement*, std::string_view>, int> namesakes;
  // Components, whose ids end in their names, are numbered before the names that we make up.
  for (const bool components : {true, false}) {
    for (CatalogElement& element : elements_) {
      if (&element == open_schema) break;
      if (element.type == v1::NODE_TYPE_CLASS && element.id.ends_with(element.name) == components) {
        element.namesake = ++namesakes[{element.parent, element.name}];
      }
    }
  }
  APIMETA_RETURN_IF_ERROR(PlanSchemas(complete, last));
  Then([this, open_schema] { Release(open_schema); });
  return absl::OkStatus();
}

void GraphFormat::Release(const CatalogElement* open_schema) {
  while (!elements_.empty() && &elements_.front() != open_schema) {
    CountSteps();
    by_id_.erase(elements_.front().id);
    elements_.pop_front();
  }
  std::optional<Spool::Position> first_kept;
  for (const CatalogElement& element : elements_) {
    if (element.field_count > 0 && (!first_kept || element.first_field < *first_kept)) {
      first_kept = element.first_field;
    }
  }
  if (first_kept) {
    spool_.DropBefore(*first_kept);
  } else {
    spool_.Clear();
  }
}

}  // namespace apimeta::render
