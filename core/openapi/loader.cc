#include "core/openapi/loader.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/memory/memory.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/uri.h"
#include "core/document/parse.h"
#include "core/model/locator.h"

namespace apimeta {
namespace {

absl::Status InvalidRequest(std::string_view message) {
  return Error(v1::ERROR_REASON_INVALID_REQUEST, Printable(message));
}

// `Message` is a Source or a Document.
template <typename Message>
std::optional<std::string> TakeBody(Message& message) {
  if (!message.has_text() && !message.has_content()) return std::nullopt;
  std::string body =
      std::move(*(message.has_text() ? message.mutable_text() : message.mutable_content()));
  message.clear_body();
  return body;
}

std::string FileName(std::string_view uri) {
  const std::string_view path = WithoutQuery(uri);
  const size_t name = path.rfind('/') + 1;
  // A URL with no path is named after its host.
  if (!path.substr(0, name).ends_with("://")) return std::string(path.substr(name));
  return WithoutSecrets(path).substr(name);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Loader>> Loader::Create(v1::Source source, ReadOptions options,
                                                       Budget& budget) {
  auto loader = absl::WrapUnique(new Loader(std::move(source), std::move(options), budget));
  APIMETA_RETURN_IF_ERROR(loader->TakeDocuments());
  return loader;
}

absl::Status Loader::TakeDocuments() {
  const std::optional<std::string> base =
      ResolveUri("", source_.has_url() ? source_.url() : source_.uri());
  if (!base) return InvalidRequest("The source's url or uri is not a URI. Correct it.");
  base_uri_ = *base;
  main_content_ = TakeBody(source_);

  const bool base_is_relative = ResolveUri("elsewhere/", base_uri_) != base_uri_;
  for (v1::Document& document : *source_.mutable_documents()) {
    const std::optional<std::string> uri =
        ResolveUri(base_is_relative ? "" : base_uri_, document.uri());
    std::optional<std::string> body = TakeBody(document);
    if (!uri || document.uri().empty() || !body) {
      return InvalidRequest(absl::StrCat("The entry ", QuotedReference(document.uri()),
                                         " of source.documents needs a uri, and text or content."));
    }
    const auto [sent, is_new] = sent_up_front_.try_emplace(*uri);
    if (!is_new && sent->second != *body) {
      return InvalidRequest(absl::StrCat("source.documents has two different documents called ",
                                         QuotedReference(*uri), ". Send one."));
    }
    sent->second = *std::move(body);
  }
  source_.clear_documents();
  return absl::OkStatus();
}

absl::Status Loader::AddMain(std::string content, std::string_view final_uri) {
  const std::string uri = ResolveUri(base_uri_, final_uri).value_or(base_uri_);
  APIMETA_RETURN_IF_ERROR(budget_.CountDocument());
  APIMETA_ASSIGN_OR_RETURN(std::unique_ptr<Document> document,
                           ParseDocument(uri, FileName(uri), std::move(content), budget_));
  APIMETA_ASSIGN_OR_RETURN(version_, VersionOf(*document, source_.lenient()));
  using Identifiers = DocumentSet::Identifiers;
  documents_ = std::make_unique<DocumentSet>(
      std::move(document), version_ == OpenApiVersion::k32   ? Identifiers::kIdAndSelf
                           : version_ == OpenApiVersion::k31 ? Identifiers::kId
                                                             : Identifiers::kNone);
  for (const auto& [sent, body] : sent_up_front_) documents_->Expect(sent);
  documents_->AliasMain(base_uri_);
  return absl::OkStatus();
}

absl::Status Loader::AddReferenced(const std::string& uri, std::string content,
                                   std::string_view final_uri) {
  const std::string found_at = ResolveUri(uri, final_uri).value_or(uri);
  // The query of a redirect's target is often a signature, which no result should repeat.
  const std::string_view shown = found_at == uri ? uri : WithoutQuery(found_at);
  absl::StatusOr<std::unique_ptr<Document>> document = ParseDocument(
      found_at, RelativeUri(documents_->main().uri, shown), std::move(content), budget_);
  if (document.ok()) {
    documents_->Add(uri, *std::move(document));
  } else if (absl::IsInvalidArgument(document.status())) {
    // Like a missing document, a malformed one may turn out not to be needed.
    asked_[uri] = document.status();
  } else {
    return document.status();
  }
  return absl::OkStatus();
}

absl::Status Loader::Supply(const v1::DocumentRequest& request, std::string content,
                            std::string_view final_uri) {
  if (documents_ == nullptr) return AddMain(std::move(content), final_uri);
  return AddReferenced(request.uri(), std::move(content), final_uri);
}

void Loader::Decline(const v1::DocumentRequest& request, absl::Status why) {
  (documents_ == nullptr ? main_failure_ : asked_[request.uri()]) = std::move(why);
}

void Loader::ReadFromStart() {
  reader_.reset();
  api_.reset();
  api_ = std::make_unique<Api>(*documents_, budget_);
  api_->lenient = source_.lenient();
  reader_ = std::make_unique<ApiReader>(*documents_, version_, options_, budget_, *api_);
  reader_->Read();
}

absl::StatusOr<bool> Loader::AskForWaiting(std::vector<v1::DocumentRequest>& requests) {
  bool any = false;
  Locator locator;
  for (const AbsentReference& absent : waiting_) {
    if (!asked_.try_emplace(absent.uri).second) continue;
    any = true;
    APIMETA_RETURN_IF_ERROR(budget_.CountDocument());
    if (auto sent = sent_up_front_.extract(absent.uri)) {
      APIMETA_RETURN_IF_ERROR(AddReferenced(absent.uri, std::move(sent.mapped()), ""));
    } else {
      requests.emplace_back().set_uri(absent.uri);
      locator.Locate(absent.reference, *requests.back().mutable_referenced_from());
    }
  }
  return any;
}

// While documents arrive, one reader explores onwards from the references that waited for them.
// When it finds nothing new, a fresh reader makes the Api in one go, so that nothing in the
// result depends on what arrived when.
absl::StatusOr<std::vector<v1::DocumentRequest>> Loader::Advance() {
  std::vector<v1::DocumentRequest> requests;
  APIMETA_RETURN_IF_ERROR(main_failure_);
  if (main_content_) APIMETA_RETURN_IF_ERROR(AddMain(*std::exchange(main_content_, {}), ""));
  if (documents_ == nullptr) {
    requests.emplace_back().set_uri(source_.has_url() ? source_.url() : source_.uri());
  }
  while (requests.empty() && !finished_) {
    std::erase_if(waiting_, [&](const auto& absent) { return !asked_[absent.uri].ok(); });
    const bool from_start = waiting_.empty();
    if (from_start) {
      ReadFromStart();
    } else {
      reader_->Explore(waiting_);
    }
    waiting_ = reader_->TakeAbsent();
    APIMETA_ASSIGN_OR_RETURN(const bool asked, AskForWaiting(requests));
    if (asked) continue;
    if (from_start) APIMETA_RETURN_IF_ERROR(Finish());
    waiting_.clear();
  }
  return requests;
}

std::string Loader::HintsFor(const AbsentReference& missing) const {
  constexpr size_t kMostListed = 3;
  std::string hints;
  if (absl::StripPrefix(missing.reference.value->text(), "/").starts_with("components/") &&
      !absl::StrContains(missing.reference.value->text(), '.')) {
    hints = " A $ref into its own document starts with '#/'.";
  }
  if (!sent_up_front_.empty()) {
    const auto unused =
        std::ranges::min_element(sent_up_front_, {}, [](auto& d) { return d.first; });
    absl::StrAppend(&hints, " Its uri in source.documents must be ", QuotedReference(missing.uri),
                    "; ", QuotedReference(unused->first), " was sent and not used.");
  }
  std::set<std::string> others;
  for (const AbsentReference& absent : waiting_) {
    if (absent.uri != missing.uri)
      others.insert(QuotedReference(RelativeUri(documents_->main().uri, absent.uri)));
  }
  if (others.empty()) return hints;
  const size_t listed = std::min(others.size(), kMostListed);
  return absl::StrCat(
      hints,
      " Also missing: ", absl::StrJoin(others.begin(), std::next(others.begin(), listed), ", "),
      others.size() > listed ? absl::StrCat(" and ", others.size() - listed, " more.") : ".");
}

absl::Status Loader::Finish() {
  for (const AbsentReference& absent : waiting_) {
    const absl::Status& why = asked_[absent.uri];
    const bool malformed = ReasonOf(why) == v1::ERROR_REASON_SYNTAX_ERROR;
    const bool may_lack = source_.allow_unresolved() || absent.is_optional;
    if (malformed && !may_lack) return why;
    const std::string cause = absl::StrCat(
        "Cannot read ", QuotedReference(RelativeUri(documents_->main().uri, absent.uri)),
        ", which the $ref in ", Describe(absent.reference),
        " needs: ", absl::StripSuffix(CutText(why.message(), 600), "."), ".");
    if (!may_lack) {
      return Error(v1::ERROR_REASON_DOCUMENT_MISSING,
                   Printable(absl::StrCat(
                       cause, HintsFor(absent),
                       " To go on without it, set allow_unresolved (--allow-unresolved).")));
    }
    api_->diagnostics.Warn(v1::DIAGNOSTIC_CODE_UNRESOLVED_DOCUMENT, absent.reference,
                           Printable(cause));
  }
  finished_ = true;
  reader_.reset();
  sent_up_front_.clear();
  return api_->types.Settle();
}

}  // namespace apimeta
