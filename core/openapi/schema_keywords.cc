#include "core/openapi/schema_keywords.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace apimeta {
namespace {

using K = SchemaKeywords;

struct Keyword {
  std::string_view name;
  const Value* K::* slot = nullptr;
  bool restricts = true;
};

constexpr Keyword kKeywords[] = {
    {"type", &K::type},
    {"format", &K::format},
    {"nullable", &K::nullable},
    {"enum", &K::enumeration},
    {"const", &K::constant},
    {"properties", &K::properties},
    {"required", &K::required},
    {"additionalProperties", &K::additional_properties},
    {"patternProperties", &K::pattern_properties},
    {"items", &K::items},
    {"prefixItems", &K::prefix_items},
    {"$ref", &K::reference},
    {"$dynamicRef", &K::reference},
    {"allOf", &K::all_of},
    {"anyOf", &K::any_of},
    {"oneOf", &K::one_of},
    {"then", &K::then},
    {"else", &K::otherwise},
    {"dependentSchemas", &K::dependent_schemas},
    {"contentEncoding", &K::content_encoding},
    {"discriminator", &K::discriminator},
    {"x-nullable", &K::x_nullable, false},
    {"description", &K::description, false},
    {"deprecated", &K::deprecated, false},
    {"readOnly", &K::read_only, false},
    {"writeOnly", &K::write_only, false},
    {"example", &K::example, false},
    {"examples", &K::examples, false},
    {"x-pii", &K::pii_mark, false},
    {"x-is-pii", &K::pii_mark, false},
    {"x-contains-pii", &K::pii_mark, false},
    {"x-personal-data", &K::pii_mark, false},
    {"x-sensitive", &K::pii_mark, false},
    {"title", nullptr, false},
    {"default", nullptr, false},
    {"$comment", nullptr, false},
};

// An open-addressed table of indexes into kKeywords, built at compile time.
constexpr size_t kTableSize = 128;
constexpr uint8_t kEmpty = 0xFF;

constexpr size_t Hash(std::string_view key) {
  return (key.size() * 11 + key.front() * 5 + key.back()) % kTableSize;
}

constexpr std::array<uint8_t, kTableSize> kTable = [] {
  std::array<uint8_t, kTableSize> table{};
  table.fill(kEmpty);
  for (size_t index = 0; index < std::size(kKeywords); ++index) {
    size_t at = Hash(kKeywords[index].name);
    while (table[at] != kEmpty) at = (at + 1) % kTableSize;
    table[at] = index;
  }
  return table;
}();

// `x-acme-pii`, or `pii` inside `x-acme`.
const Value* VendorsPiiMark(const Value& member) {
  if (!member.key().starts_with("x-")) return nullptr;
  return member.key().ends_with("-pii") ? &member : member.Find("pii");
}

const Keyword* FindKeyword(std::string_view key) {
  if (key.empty()) return nullptr;
  for (size_t at = Hash(key); kTable[at] != kEmpty; at = (at + 1) % kTableSize) {
    if (kKeywords[kTable[at]].name == key) return &kKeywords[kTable[at]];
  }
  return nullptr;
}

}  // namespace

std::string_view SchemaKeywords::PiiMark() const {
  if (pii_mark == nullptr || pii_mark->kind() == Value::Kind::kNull) return {};
  return pii_mark->is_container() ? "true" : pii_mark->text();
}

SchemaKeywords::SchemaKeywords(const Value& schema) {
  for (const Value& member : schema) {
    const Keyword* keyword = FindKeyword(member.key());
    restricts |= keyword == nullptr ? !member.key().starts_with("x-") : keyword->restricts;
    if (keyword != nullptr && keyword->slot != nullptr) this->*keyword->slot = &member;
    if (keyword == nullptr && pii_mark == nullptr) pii_mark = VendorsPiiMark(member);
  }
}

}  // namespace apimeta
