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
  // If a field now points to a different class, as from Person to Company: that field. The records'
  // differences are then reported as changes of the field, and not of either class.
  const Subject* holder = nullptr;
  // With `holder`: the field names from the holder down to the records, such as ".owner.address".
  std::string way;
  // If the records are lists of parameters: where those are sent, such as "query".
  std::string_view carrier;
  // Set instead of the records when a named list of alternatives is compared: its component's name.
  std::string_view list;
};

// Decides which class a change is attributed to.
class Blame {
 public:
  Blame(Api& before, Api& after) : before_(before), after_(after), old_(before), new_(after) {}

  // Whether the records are different classes, rather than one class that was renamed.
  bool AreDifferent(const Object* before, const Object* after) const;

  // The subject of a change to a field of `pair`. Either `before` or `after` may be null.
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
