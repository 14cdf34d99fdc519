#include "core/discovery/verdict.h"

#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace apimeta::discovery {

void Verdict::Explain(v1::Guess& guess) const {
  guess.set_score(score);
  switch (sign) {
    case Sign::kRequest:
      return guess.add_evidence("a rule of the request has " + Quoted(found));
    case Sign::kExtension:
      return guess.add_evidence("the document marks it as personal data");
    case Sign::kFormat:
      return guess.add_evidence("its format is " + Quoted(found));
    case Sign::kExample:
      return guess.add_evidence("its example looks like one");
    case Sign::kBlock:
      return guess.add_evidence("it is a part of " + Quoted(context));
    case Sign::kDescription:
      guess.add_evidence("its description says " + Quoted(found));
      break;
    default:
      guess.add_evidence("its name says " + Quoted(found));
  }
  if (context.empty()) return;
  if (sign == Sign::kCompanion) return guess.add_evidence("it stands beside " + Quoted(context));
  guess.add_evidence(sign == Sign::kNeighbour
                         ? absl::StrCat("it stands beside a field of ", context)
                         : "it belongs to " + Quoted(context));
}

}  // namespace apimeta::discovery
