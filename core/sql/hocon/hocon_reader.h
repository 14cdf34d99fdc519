#ifndef APIMETA_CORE_SQL_HOCON_HOCON_READER_H_
#define APIMETA_CORE_SQL_HOCON_HOCON_READER_H_

#include <initializer_list>
#include <limits>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "core/base/config_checker.h"
#include "core/sql/hocon/hocon_value.h"

namespace apimeta::sql {

// Reads the values of a HOCON file by their types, and keeps the first error. A value that is
// absent or wrong reads as empty. No error quotes a value.
class HoconReader {
 public:
  using Names = std::initializer_list<std::string_view>;

  // `file` starts each message.
  explicit HoconReader(std::string_view file) : checker_(file) {}

  const absl::Status& status() const { return checker_.status(); }
  void Fail(const HoconValue& value, std::string_view problem);

  static bool Has(const HoconValue& block, std::string_view key);

  // Fails if `block` is not an object, or has a key outside `names`. Empty `names` allow any key.
  void CheckKeys(const HoconValue& block, Names names, std::string_view unnamed = "this entry");
  const HoconValue& Block(const HoconValue& parent, std::string_view key, Names names = {});
  std::span<const HoconValue> List(const HoconValue& block, std::string_view key);
  std::string Text(const HoconValue& value);
  std::string Text(const HoconValue& block, std::string_view key);
  // The position of the value among `choices`, from 1. It is 0 if the key is absent.
  int Choice(const HoconValue& block, std::string_view key, Names choices);
  bool Flag(const HoconValue& block, std::string_view key);
  int Number(const HoconValue& block, std::string_view key,
             int most = std::numeric_limits<int>::max());
  // Such as "30s" or "5 minutes".
  double Seconds(const HoconValue& block, std::string_view key);

 private:
  bool Is(HoconValue::Kind kind, const HoconValue& value, std::string_view what);

  const HoconValue empty_;
  ConfigChecker checker_;
};

}  // namespace apimeta::sql

#endif  // APIMETA_CORE_SQL_HOCON_HOCON_READER_H_
