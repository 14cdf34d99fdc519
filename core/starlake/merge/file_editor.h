#ifndef APIMETA_CORE_STARLAKE_MERGE_FILE_EDITOR_H_
#define APIMETA_CORE_STARLAKE_MERGE_FILE_EDITOR_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "apimeta/v1/starlake.pb.h"
#include "core/model/diagnostics.h"
#include "core/starlake/yaml/yaml_node.h"

namespace apimeta::starlake {

// Edits the YAML tree of one file, and records each edit. In all methods, `attribute` is a dotted
// path such as "address.zip", or empty for the table itself.
class FileEditor {
 public:
  FileEditor(std::string_view path, bool repair, Diagnostics& diagnostics)
      : path_(path), repair_(repair), diagnostics_(diagnostics) {}

  std::string_view path() const { return path_; }
  bool repairs() const { return repair_; }
  const std::vector<v1::StarlakeEdit>& edits() const { return edits_; }

  // Between these two calls no edits are recorded, since a new table or attribute is a single edit.
  void EnterNew() { ++inside_new_; }
  void LeaveNew() { --inside_new_; }
  bool is_inside_new() const { return inside_new_ > 0; }

  // Records an edit, and returns it for the caller to fill in. Null after EnterNew().
  v1::StarlakeEdit* Edit(v1::StarlakeEditKind kind, std::string_view attribute);

  // Makes `node` a list or a map in block style. Fails unless it is null or of that kind already.
  absl::Status MakeBlock(YamlNode& node, YamlNode::Kind kind) const;

  // Sets the member `key` of `map`, and keeps the member's YAML comments.
  void Set(YamlNode& map, std::string_view attribute, std::string_view key, YamlNode value);
  // These two record no edit if the member has the value already.
  void SetText(YamlNode& map, std::string_view attribute, std::string_view key,
               std::string_view text);
  void AddToList(YamlNode& map, std::string_view attribute, std::string_view key,
                 const google::protobuf::RepeatedPtrField<std::string>& texts);

  // Sets the `comment` key. If the old text differs only in what a sink would refuse, such as its
  // length, it is replaced only in a repair: see Mends().
  void SetComment(YamlNode& map, std::string_view attribute, std::string_view text);

  // Call this on finding a fault that would break a load. Returns true if this is a repair, and the
  // caller should fix it. Otherwise Finish() warns of `fault`, which is a clause for the message.
  bool Mends(std::string fault);

  // Says "'attribute' in 'path' <what>."
  void Warn(v1::DiagnosticCode code, std::string_view attribute, std::string_view what);
  void Inform(v1::DiagnosticCode code, std::string_view attribute, std::string_view what);

  // Warns of the faults that were not fixed, and returns the edits.
  std::vector<v1::StarlakeEdit> Finish();

 private:
  std::string Sentence(std::string_view attribute, std::string_view what) const;

  std::string_view path_;
  bool repair_;
  Diagnostics& diagnostics_;
  std::vector<v1::StarlakeEdit> edits_;
  std::vector<std::string> faults_;
  int inside_new_ = 0;
};

// The member `key` of `map`. If it is missing, it is added before the long `attributes` list.
YamlNode& MemberOf(YamlNode& map, std::string_view key);

// The first few of `clauses`, and how many more there are.
std::string FirstFew(const std::vector<std::string>& clauses);

}  // namespace apimeta::starlake

#endif  // APIMETA_CORE_STARLAKE_MERGE_FILE_EDITOR_H_
