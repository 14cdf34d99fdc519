#ifndef APIMETA_CORE_ROWS_VALUE_WRITER_H_
#define APIMETA_CORE_ROWS_VALUE_WRITER_H_

#include <string>
#include <string_view>
#include <vector>

#include "apimeta/v1/plan.pb.h"
#include "core/base/json_text.h"
#include "core/document/value.h"
#include "core/rows/findings.h"
#include "core/rows/key_index.h"
#include "core/rows/scalars.h"

namespace apimeta::rows {

// Writes values as JSON of one type, and counts those that differ from it.
class ValueWriter {
 public:
  // `field` is the name under which differences are counted. `is_typed` asks for ROW_FORM_TYPED.
  ValueWriter(const v1::ValueType& type, std::string field, bool is_typed);

  // Whether Write() would give just the value's text, in quotes if it is a string.
  bool Keeps(const Value& value) const {
    switch (value.kind()) {
      case Value::Kind::kString:
        return kind_ == v1::VALUE_KIND_STRING && !NeedsJsonEscapes(value.text());
      case Value::Kind::kInteger:
        return kind_ == v1::VALUE_KIND_INTEGER || kind_ == v1::VALUE_KIND_NUMBER;
      case Value::Kind::kReal:
        return kind_ == v1::VALUE_KIND_NUMBER;
      case Value::Kind::kBoolean:
        return kind_ == v1::VALUE_KIND_BOOLEAN;
      default:
        return false;
    }
  }

  void Write(const Value& value, Findings& findings, std::string& out);
  // For a value that comes from a predicate or a parent. A list's elements have commas between
  // them.
  void WriteText(std::string_view text, Findings& findings, std::string& out);

 private:
  Fit WriteAny(const Value& value, std::string& out) const;
  Fit WriteList(const Value& value, Findings& findings, std::string& out);
  Fit WriteMap(const Value& value, Findings& findings, std::string& out);
  Fit WriteStruct(const Value& value, Findings& findings, std::string& out);
  void Settle(Fit fit, Findings& findings, std::string& out) const;

  v1::ValueKind kind_;
  std::string field_;
  bool is_typed_;
  bool is_required_;
  // Of a struct's member: its name as a JSON key with a colon, and its key in the API's JSON.
  std::string label_;
  std::string key_;
  std::vector<ValueWriter> members_;
  KeyIndex index_;
  int required_members_ = 0;
};

}  // namespace apimeta::rows

#endif  // APIMETA_CORE_ROWS_VALUE_WRITER_H_
