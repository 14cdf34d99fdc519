#ifndef APIMETA_CORE_DIFF_BLAME_H_
#define APIMETA_CORE_DIFF_BLAME_H_

#include <string>
#include <string_view>

#include "core/diff/components.h"
#include "core/diff/findings.h"

namespace apimeta::diff {

// An old record and the new one in its place. Either may be null.
struct RecordPair {
  const Object* before = nullptr;
  const Object* after = nullptr;
  // Set if they are two different classes, as when a field now points elsewhere. What differs is
  // then a change of that field, and not of either class.
  const Subject* holder = nullptr;
  // With `holder`: the names from there to the records, each after a '.'.
  std::string way;
  // Of parameters: what they are, as "query".
  std::string_view carrier;
  // In place of records: the name of a component that lists alternatives.
  std::string_view list;
};

// Says which class a change is one of.
class Blame {
 public:
  Blame(Api& before, Api& after) : before_(before), after_(after), old_(before), new_(after) {}

  // Whether they are different classes, rather than one with two names.
  bool AreDifferent(const Object* before, const Object* after) const;

  // Of a field of `pair`. One of the two may be null.
  Subject OfField(const RecordPair& pair, const Field* before, const Field* after) const;

 private:
  // The component that declares the field, if its other version shows the same change.
  const Object* ChangedDeclarer(const Field* before, const Field* after) const;

  const Api& before_;
  const Api& after_;
  Components old_;
  Components new_;
};

}  // namespace apimeta::diff

#endif  // APIMETA_CORE_DIFF_BLAME_H_
