#ifndef APIMETA_CORE_SQL_HOCON_HOCON_GRAPH_H_
#define APIMETA_CORE_SQL_HOCON_HOCON_GRAPH_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "core/base/list.h"

namespace apimeta::sql {

// A value, or a rule that computes one, such as a merge or a substitution. Rules are evaluated
// lazily: the children of a value may still be rules, so one member of an object can refer to
// another. A null pointer stands for no value.
struct HoconNode {
  enum class Kind : uint8_t {
    kAbsent,
    kText,
    // Whitespace in a concatenation. It is kept between texts, and dropped between lists or
    // objects.
    kSpace,
    kNull,
    // The result of a substitution that has no value. `text` is its path.
    kUnset,
    // The result of a rule that depends on itself.
    kCycle,
    kList,
    // The concatenation of the lists that are its children, so that appending copies nothing.
    kLists,
    kObject,

    // The kinds from here on are rules. This one merges its second child over its first.
    kMerge,
    // The member `text` of its child.
    kSelect,
    // The first child that has a value, else the variable `text`.
    kSubstitution,
    kConcatenation,
  };

  struct Keys {
    // By the position of the child.
    List<std::string_view> names;
    absl::flat_hash_map<std::string_view, size_t> positions;
  };

  bool is_rule() const { return kind >= Kind::kMerge; }
  bool is_list() const { return kind == Kind::kList || kind == Kind::kLists; }

  // For an object.
  HoconNode* Find(std::string_view key) const;
  // Adds the member if it is new. The reference holds until another is added.
  HoconNode*& Member(std::string_view key);

  Kind kind = Kind::kAbsent;
  // An object that replaced something else hides whatever it is merged over.
  bool is_sealed = false;
  // Of a substitution.
  bool is_optional = false;
  bool needs_earlier_value = false;
  // The resolver's marks.
  bool is_busy = false;
  bool is_written = false;
  int line = 1;
  std::string_view text;
  List<HoconNode*> children;
  std::unique_ptr<Keys> keys;
  // What a rule gave.
  HoconNode* value = nullptr;
};

// Owns all nodes in one flat container, so that freeing a long chain does not recurse.
class HoconGraph {
 public:
  HoconNode* Add(HoconNode node);
  // Either may be null.
  HoconNode* Merge(HoconNode* earlier, HoconNode* later);
  std::string_view Keep(std::string text);

 private:
  std::deque<HoconNode> nodes_;
  std::deque<std::string> texts_;
};

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_HOCON_HOCON_GRAPH_H_
