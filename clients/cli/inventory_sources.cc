#include "clients/cli/inventory_sources.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "clients/cli/api_folder.h"
#include "clients/cli/message_file.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/uri.h"

namespace apimeta::cli {
namespace fs = std::filesystem;

absl::Status InventorySources::AddManifest(const std::string& path) {
  v1::InventoryManifest manifest;
  APIMETA_RETURN_IF_ERROR(ReadMessageFile(
      path, "a list 'apis', each with a 'spec', and perhaps a 'name', an 'owner' and a 'system'",
      manifest));
  if (request_.options().title().empty()) request_.mutable_options()->set_title(manifest.title());
  // A folder gives its owner only to the APIs that have no entry of their own.
  std::vector<std::pair<std::string, v1::InventorySource>> folders;
  for (const v1::InventoryManifest::Entry& entry : manifest.apis()) {
    if (entry.spec().empty())
      return absl::InvalidArgumentError(absl::StrCat(path, " has an entry without a 'spec'."));
    const std::string spec = absl::StrContains(entry.spec(), "://")
                                 ? entry.spec()
                                 : (fs::path(path).parent_path() / entry.spec()).native();
    v1::InventorySource about;
    about.set_name(entry.name());
    about.set_system(entry.system());
    if (std::string_view owner = entry.owner();
        !owner.empty() || !entry.openmetadata_id().empty()) {
      about.mutable_owner()->set_person(absl::ConsumePrefix(&owner, "user:"));
      about.mutable_owner()->set_name(owner);
      about.mutable_owner()->set_openmetadata_id(entry.openmetadata_id());
    }
    if (std::error_code ignored; !fs::is_directory(spec, ignored)) {
      AddDocument(spec, WithRootAt(fs::absolute(path, ignored).parent_path(), options_), about);
    } else if (entry.name().empty()) {
      folders.emplace_back(spec, about);
    } else {
      return absl::InvalidArgumentError(absl::StrCat(path, " gives a 'name' to the folder ",
                                                     Quoted(entry.spec()),
                                                     ". Only one API can have a name."));
    }
  }
  for (const auto& [folder, about] : folders) APIMETA_RETURN_IF_ERROR(Add(folder, about));
  return absl::OkStatus();
}

absl::Status InventorySources::Add(const std::string& spec, const v1::InventorySource& about) {
  if (std::error_code ignored; !fs::is_directory(spec, ignored)) {
    AddDocument(spec, options_, about);
    return absl::OkStatus();
  }
  APIMETA_ASSIGN_OR_RETURN(const std::vector<std::string> files, ListDocuments(spec));
  v1::InventorySource of_folder = about;
  of_folder.set_skip_other_documents(true);
  const CommonOptions options = WithRootAt(spec, options_);
  for (const std::string& file : files) AddDocument(fs::path(spec) / file, options, of_folder);
  return absl::OkStatus();
}

void InventorySources::AddDocument(const std::string& spec, const CommonOptions& options,
                                   const v1::InventorySource& about) {
  absl::StatusOr<Input> input = OpenInput(spec, options);
  v1::Source source = input.ok() ? std::move(input->source) : SourceWith(options);
  if (!input.ok()) source.set_uri(PercentEncode(InputName(spec)));
  std::error_code ignored;
  const bool is_file = input.ok() && spec != "-" && fs::is_regular_file(spec, ignored);
  if ((is_file || source.has_url()) && !uris_.insert(source.uri() + source.url()).second) return;

  const int index = request_.apis_size();
  v1::InventorySource& added = *request_.add_apis() = about;
  *added.mutable_source() = std::move(source);
  names_.push_back(InputName(spec));
  if (!input.ok()) {
    resolvers_.emplace_back(
        [why = input.status()](const v1::DocumentRequest&) -> absl::StatusOr<Resolution> {
          return why;
        });
  } else if (!is_file) {
    resolvers_.push_back(std::move(input->resolver));
  } else {
    resolvers_.emplace_back([this, index, spec, root = options.root](
                                const v1::DocumentRequest& request) -> absl::StatusOr<Resolution> {
      if (open_index_ != index) {
        CommonOptions rooted = options_;
        rooted.root = root;
        APIMETA_ASSIGN_OR_RETURN(Input again, OpenInput(spec, rooted));
        open_ = std::move(again.resolver);
        open_index_ = index;
      }
      return open_(request);
    });
  }
}

}  // namespace apimeta::cli
