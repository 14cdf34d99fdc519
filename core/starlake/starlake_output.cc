#include "core/starlake/starlake_output.h"

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/output/batch_queue.h"
#include "core/output/table_parts.h"
#include "core/output/unique_names.h"
#include "core/resource/change_time.h"
#include "core/resource/envelope.h"
#include "core/resource/path_shape.h"
#include "core/starlake/attribute_writer.h"
#include "core/starlake/candidates.h"
#include "core/starlake/common/accepted.h"
#include "core/starlake/config/config_reader.h"
#include "core/starlake/config/rules.h"
#include "core/starlake/merge/output_folder.h"
#include "core/starlake/name_faults.h"
#include "core/starlake/pii_tags.h"
#include "core/starlake/required.h"
#include "core/starlake/table_keys.h"
#include "core/starlake/table_plan.h"
#include "core/starlake/table_reads.h"

namespace apimeta {
namespace starlake {
namespace {

int CountAll(const Attributes& attributes) {
  int count = attributes.size();
  for (const v1::StarlakeAttribute& attribute : attributes)
    count += CountAll(attribute.attributes());
  return count;
}

// Sets what a table says of itself.
void Describe(const Candidate& source, v1::StarlakeTable& table, Diagnostics& diagnostics) {
  const auto inform = [&](std::string_view what) {
    diagnostics.Inform(v1::DIAGNOSTIC_CODE_TEXT_CUT, source.operation->place,
                       absl::StrCat("The table ", Quoted(table.name()), " has only ", what,
                                    ", since BigQuery takes no more."),
                       source.path->name);
  };
  table.set_pattern(FilePattern(table.name()));
  const std::string comment = SqlSafeComment(source.comment);
  table.set_comment(FitComment(comment, kMaxTableCommentCharacters));
  if (table.comment() != comment) inform("the start of its comment");
  if (const Type* schema = source.record->schema; schema && schema->map_values) {
    diagnostics.Inform(v1::DIAGNOSTIC_CODE_WOULD_NOT_LOAD, source.record->place,
                       absl::StrCat("The table ", Quoted(table.name()),
                                    " has no column for the record's additionalProperties."),
                       source.path->name);
  }
  UniqueNames labels;
  for (const std::string_view tag : source.operation->tags) {
    if (table.tags_size() == kMaxTags) return inform("its first tags");
    if (std::string label = AcceptedTag(tag); labels.Claim(label)) table.add_tags(std::move(label));
  }
}

// Each step starts a domain, writes a table or ends a domain.
class StarlakeOutput final : public MessageOutput {
 public:
  StarlakeOutput(v1::ExtractStarlakeRequest request, std::unique_ptr<ReadPlanner> planner,
                 Budget& budget)
      : request_(std::move(request)), planner_(std::move(planner)), budget_(budget) {}

  absl::Status Open() {
    APIMETA_RETURN_IF_ERROR(CheckUnfoldOptions(request_.options().unfold()));
    if (request_.options().write_strategy() && !request_.options().records())
      return Error(v1::ERROR_REASON_INVALID_REQUEST,
                   "options.write_strategy needs options.records.");
    const bool is_configured =
        request_.configuration_case() != v1::ExtractStarlakeRequest::CONFIGURATION_NOT_SET;
    if (request_.has_config_text()) {
      APIMETA_ASSIGN_OR_RETURN(v1::StarlakeConfig config,
                               ReadConfig(request_.config_text(), "The configuration"));
      *request_.mutable_config() = std::move(config);
    }
    APIMETA_ASSIGN_OR_RETURN(classifier_,
                             discovery::Classifier::Create(request_.options().discovery()));
    APIMETA_ASSIGN_OR_RETURN(rules_, CompileRules(request_.config()));
    if (is_configured) {
      renaming_ = request_.config().sanitize_attribute_name() == v1::SANITIZE_ATTRIBUTE_NAME_ON_LOAD
                      ? Renaming::kOnLoad
                      : Renaming::kOnExtract;
    }
    const v1::StarlakeOptions& options = request_.options();
    folder_.emplace(batches_,
                    MergeOptions{.renaming = renaming_,
                                 .repair = options.repair(),
                                 .records = options.records(),
                                 .opens_variants = options.unfold().ByteSizeLong() > 0},
                    budget_);
    for (v1::StarlakeExistingFile& file : *request_.mutable_existing_files()) {
      APIMETA_RETURN_IF_ERROR(folder_->AddExisting(std::move(file)));
    }
    return absl::OkStatus();
  }

  ReadOptions read_options() override {
    const auto methods_of = [this](std::string_view path) {
      MethodSet methods;
      for (DomainRules& domain : rules_) {
        for (Route& route : domain.routes) methods.Add(route.MethodsOf(path));
      }
      return methods;
    };
    const ReadOptions options = {.any_media_type = true,
                                 .links = adds_keys(),
                                 .paging_names = request_.options().records(),
                                 .methods_of = methods_of};
    return planner_ ? planner_->Widen(options) : options;
  }

  // All names are settled here, so that a collision fails the call before its first batch.
  absl::Status Start(std::span<Api* const> apis) override {
    api_ = apis.front();
    if (planner_) APIMETA_RETURN_IF_ERROR(planner_->Start(*api_));
    writer_.emplace(request_.config(), request_.options(), renaming_, api_->diagnostics, budget_);
    APIMETA_ASSIGN_OR_RETURN(domains_, FindCandidates(*api_, rules_, request_.options(),
                                                      folder_->record_pointers(), budget_));
    for (DomainCandidates& domain : domains_) {
      if (domain.is_default) domain.name = folder_->NameDomain(domain.name);
      const auto existing = [&](std::string_view table) {
        return folder_->ExistingTable(domain.name, table);
      };
      const auto final_name = [&](const std::string& clean) {
        return renaming_ == Renaming::kAsSent ? folder_->NameTable(domain.name, clean) : clean;
      };
      APIMETA_ASSIGN_OR_RETURN(plans_.emplace_back(), PlanTables(domain, *writer_, existing,
                                                                 final_name, api_->diagnostics));
    }
    if (request_.options().tag_pii()) tagger_.emplace(*classifier_, api_->types);
    if (!adds_keys()) return absl::OkStatus();
    return keys_.emplace(request_.options(), *writer_)
        .Find(domains_, plans_, *api_, [this](std::string_view domain, std::string_view table) {
          return folder_->ExistingTable(domain, table);
        });
  }

  absl::StatusOr<bool> FillBatch(v1::JobBatch& job_batch) override {
    v1::ExtractStarlakeResponse& batch = *job_batch.mutable_starlake();
    APIMETA_ASSIGN_OR_RETURN(const bool is_last,
                             batches_.Next([this] { return Step(); }, api_->diagnostics, batch));
    if (!is_last) return false;
    summary_.set_paths_mapped(mapped_.size());
    summary_.set_domains(domains_.size());
    SetCommonCounts(*api_, *batch.mutable_summary() = summary_);
    return true;
  }

 private:
  bool adds_keys() const {
    const v1::StarlakeOptions& options = request_.options();
    return (options.add_keys() || options.records()) && !options.discovery().skip_keys();
  }

  bool has_files() const {
    return request_.options().include_files() || !request_.existing_files().empty();
  }

  absl::StatusOr<bool> Step() {
    if (next_domain_ == domains_.size()) {
      for (const DomainRules& domain : rules_) ReportUnused(domain, api_->diagnostics);
      if (tagger_) classifier_->ReportUnusedFields("any table", api_->diagnostics);
      ExplainOnExtract();
      return false;
    }
    const std::string& domain = domains_[next_domain_].name;
    const std::vector<PlannedTable>& plan = plans_[next_domain_];
    if (next_table_ == 0) APIMETA_RETURN_IF_ERROR(StartDomain(domains_[next_domain_], plan));
    if (next_table_ < plan.size()) APIMETA_RETURN_IF_ERROR(WriteTable(domain, plan[next_table_]));
    if (++next_table_ >= plan.size()) {
      folder_->ListStale(domain, api_->diagnostics);
      ++next_domain_;
      next_table_ = 0;
    }
    return true;
  }

  absl::Status StartDomain(const DomainCandidates& domain, const std::vector<PlannedTable>& plan) {
    batches_.RoomFor(domain.name.size()).add_domains()->set_name(domain.name);
    CheckDomainName(domain, api_->diagnostics);
    table_names_.clear();
    for (std::string& name : folder_->TablesOf(domain.name)) table_names_.insert(std::move(name));
    if (!table_names_.empty()) {
      for (const PlannedTable& table : plan) table_names_.insert(table.name);
    }
    return has_files() ? folder_->WriteDomain(domain.name, api_->diagnostics) : absl::OkStatus();
  }

  absl::StatusOr<Attributes> AttributesOf(const Candidate& candidate, std::string_view table) {
    APIMETA_ASSIGN_OR_RETURN(const Unfolding tree, writer_->Unfold(candidate));
    Attributes attributes;
    APIMETA_RETURN_IF_ERROR(budget_.CountRecords(writer_->Write(tree, attributes)));
    tree.ReportCut(absl::StrCat("The table ", Quoted(table)), "variant", candidate.operation->place,
                   candidate.path->name, api_->diagnostics);
    if (tagger_) APIMETA_RETURN_IF_ERROR(tagger_->Tag(*candidate.record, attributes));
    return attributes;
  }

  // Those that hold every record of the table's paths.
  absl::StatusOr<Attributes> AttributesOf(const PlannedTable& planned) {
    const Candidate& first = *planned.candidates.front();
    APIMETA_ASSIGN_OR_RETURN(Attributes attributes, AttributesOf(first, planned.name));
    if (attributes.empty()) return attributes;
    absl::flat_hash_set<const Object*> records;
    for (const Candidate* candidate : planned.candidates) {
      if (candidate->other_record == nullptr || !records.insert(candidate->other_record).second)
        continue;
      Candidate other = *candidate;
      other.record = candidate->other_record;
      APIMETA_ASSIGN_OR_RETURN(Attributes more, AttributesOf(other, planned.name));
      writer_->AddMissing(std::move(more), attributes);
    }
    for (const Candidate* candidate : planned.candidates) records.insert(candidate->record);
    for (const Object* record : records) KeepRequiredIfSure(*record, attributes);
    return attributes;
  }

  absl::Status WriteTable(const std::string& domain, const PlannedTable& planned) {
    const Candidate& first = *planned.candidates.front();
    v1::StarlakeTable table;
    APIMETA_ASSIGN_OR_RETURN(*table.mutable_attributes(), AttributesOf(planned));
    if (table.attributes().empty()) {
      for (const Candidate* candidate : planned.candidates) ReportAllExcluded(*candidate);
      return absl::OkStatus();
    }
    absl::flat_hash_set<std::string_view> paths;
    for (const Candidate* candidate : planned.candidates) {
      mapped_.insert(candidate->path);
      if (!paths.insert(candidate->path->name).second) continue;
      table.add_paths(candidate->path->name);
      if (request_.options().records()) table.add_records_pointers(PointerAlong(candidate->way));
    }
    if (keys_) keys_->Mark(planned, table, api_->diagnostics);
    table.set_domain(domain);
    table.set_name(planned.name);
    Describe(first, table, api_->diagnostics);
    summary_.set_tables(summary_.tables() + 1);
    summary_.set_attributes(summary_.attributes() + CountAll(table.attributes()));

    YamlNode file;
    if (planner_) {
      APIMETA_ASSIGN_OR_RETURN(file, folder_->ExistingTable(domain, planned.name));
    }
    if (has_files()) {
      TableOrigin origin = {first.record, first.way, LongerName(planned.name)};
      // Records of two lists may share a key.
      const auto lists = std::ranges::count_if(table.paths(), [](std::string_view path) {
        return PathShape(path).own_parameter.empty();
      });
      origin.keeps_latest = request_.options().write_strategy() && lists < 2;
      if (origin.keeps_latest) origin.change_time = FindChangeTime(*first.record);
      APIMETA_RETURN_IF_ERROR(folder_->WriteTable(table, origin, api_->diagnostics));
    }
    CheckNames(table, first, renaming_, api_->diagnostics);
    if (planner_) AddReads(planned, *planner_, file, table);
    if (!request_.options().skip_tables()) {
      QueueInParts(std::move(table), &v1::StarlakeTable::mutable_attributes, batches_);
    }
    return absl::OkStatus();
  }

  // Another table of the domain in hand whose name starts with `name`, or nothing.
  std::string_view LongerName(const std::string& name) const {
    const auto next = table_names_.upper_bound(name);
    return next != table_names_.end() && next->starts_with(name) ? *next : std::string_view();
  }

  void ExplainOnExtract() {
    if (planner_ || renaming_ != Renaming::kOnExtract || writer_->first_renamed() == nullptr)
      return;
    api_->diagnostics.Inform(
        v1::DIAGNOSTIC_CODE_ADVICE, {},
        absl::StrCat(
            "With sanitizeAttributeName: ON_EXTRACT, which is the default, your extraction "
            "must give keys such as ",
            Quoted(writer_->first_renamed()->name),
            " the names of their attributes, as 'apimeta extract-data' does, or they load as null. "
            "With ON_LOAD, Starlake "
            "takes the API's own JSON."));
  }

  void ReportAllExcluded(const Candidate& candidate) {
    api_->diagnostics.Warn(
        v1::DIAGNOSTIC_CODE_NOT_SELECTED, candidate.operation->place,
        absl::StrCat(candidate.Describe(), " gives no table: 'excludeFields' leaves it no field."),
        candidate.path->name);
  }

  v1::ExtractStarlakeRequest request_;
  const std::unique_ptr<ReadPlanner> planner_;
  Budget& budget_;
  std::vector<DomainRules> rules_;
  BatchQueue<v1::ExtractStarlakeResponse> batches_;
  Renaming renaming_ = Renaming::kAsSent;
  std::optional<OutputFolder> folder_;

  Api* api_ = nullptr;
  std::optional<AttributeWriter> writer_;
  std::unique_ptr<discovery::Classifier> classifier_;
  std::optional<PiiTagger> tagger_;
  std::optional<TableKeys> keys_;
  std::vector<DomainCandidates> domains_;
  // One for each domain.
  std::vector<std::vector<PlannedTable>> plans_;
  size_t next_domain_ = 0;
  size_t next_table_ = 0;
  // Of the domain in hand, if it has files: its tables and those of its files.
  std::set<std::string> table_names_;
  absl::flat_hash_set<const Path*> mapped_;
  v1::StarlakeSummary summary_;
};

}  // namespace
}  // namespace starlake

absl::StatusOr<std::unique_ptr<Output>> NewStarlakeOutput(v1::ExtractStarlakeRequest request,
                                                          std::unique_ptr<ReadPlanner> planner,
                                                          Budget& budget) {
  auto output =
      std::make_unique<starlake::StarlakeOutput>(std::move(request), std::move(planner), budget);
  APIMETA_RETURN_IF_ERROR(output->Open());
  return output;
}

}  // namespace apimeta
