#include "core/diff/blame.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/model/field_index.h"

namespace apimeta::diff {
namespace {

const Object* NamedPart(const Object* record) {
  return record->component.empty() && !record->parts.empty() ? record->parts.front() : record;
}

std::string_view ComponentOf(const Object* record) {
  return record == nullptr ? "" : record->component;
}

bool TravelsAlike(const Field& a, const Field& b) {
  return a.type->read_only == b.type->read_only && a.type->write_only == b.type->write_only;
}

}  // namespace

bool Blame::AreDifferent(const Object* before, const Object* after) const {
  const std::string_view was = ComponentOf(before), is = ComponentOf(after);
  return was != is && ((!was.empty() && new_.Declares(was)) || (!is.empty() && old_.Declares(is)));
}

const Object* Blame::ChangedDeclarer(const Field* before, const Field* after) const {
  const Field& field = after ? *after : *before;
  const Object* declarer = (after ? new_ : old_).Around(field.place);
  const Field* declared = FindField(declarer, field.name);
  // One of a record inside the component is that record's.
  if (declared == nullptr || declared->place.value != field.place.value) return nullptr;
  if (before && after)
    return ComponentOf(old_.Around(before->place)) == declarer->component ? declarer : nullptr;
  const Object* other = (after ? old_ : new_).Named(declarer->component);
  const Field* kept = FindField(other, field.name);
  return other && (kept == nullptr || !TravelsAlike(*kept, field)) ? declarer : nullptr;
}

Subject Blame::OfField(const RecordPair& pair, const Field* before, const Field* after) const {
  const std::string name((after ? after : before)->name);
  Subject subject = {.field = name,
                     .old_place = before ? before->place : Place(),
                     .new_place = after ? after->place : Place()};
  const Object& record = *NamedPart(pair.after ? pair.after : pair.before);
  if (const Object* declarer = ChangedDeclarer(before, after)) {
    subject.id = subject.class_name = declarer->component;
  } else if (pair.holder != nullptr) {
    subject.class_name = pair.holder->class_name;
    subject.field = absl::StripPrefix(absl::StrCat(pair.holder->field, pair.way, ".", name), ".");
    subject.id = pair.holder->id + pair.way;
    subject.scope = pair.holder;
  } else if (!record.component.empty()) {
    subject.id = subject.class_name = record.component;
    subject.scope = record.place.value;
  } else {
    subject.class_name = pair.carrier.empty() ? HolderName(record.place) : pair.carrier;
    subject.id = absl::StrCat((pair.after ? after_ : before_).naming.StableName(record),
                              pair.carrier.empty() ? "" : ":", pair.carrier);
  }
  absl::StrAppend(&subject.id, ".", name);
  return subject;
}

}  // namespace apimeta::diff
