#include "core/resource/words.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "core/base/work.h"

namespace apimeta {
namespace {

enum Kind : uint8_t { kBreak, kDigit, kSmall, kCapital };

constexpr std::array<Kind, 256> kKinds = [] {
  std::array<Kind, 256> kinds = {};
  for (int c = 0; c < 256; ++c) {
    if (c >= '0' && c <= '9') kinds[c] = kDigit;
    if ((c >= 'a' && c <= 'z') || c >= 0x80) kinds[c] = kSmall;
    if (c >= 'A' && c <= 'Z') kinds[c] = kCapital;
  }
  return kinds;
}();

Kind KindOf(char c) { return kKinds[static_cast<unsigned char>(c)]; }

// The last capital of a run starts a word, unless it only takes a plural's "s", or a "v6".
bool ContinuesCapital(std::string_view next) {
  if (next.empty() || KindOf(next[0]) != kSmall) return false;
  return (next[0] != 's' && next[0] != 'v') || (next.size() > 1 && KindOf(next[1]) == kSmall);
}

}  // namespace

Words::Words(std::string_view name, Numbers numbers) {
  CountSteps();
  if (name.size() > kMostBytes) name = {};
  size_t words = 0;
  uint8_t end = 0;
  Kind previous = kBreak;
  for (size_t i = 0; i < name.size(); ++i) {
    const Kind kind = KindOf(name[i]);
    if (kind != kBreak && (kind != kDigit || numbers == kKeepNumbers)) {
      starts_[words] = end;
      words += kind == previous ? kind == kCapital && ContinuesCapital(name.substr(i + 1))
                                : kind != kSmall || previous != kCapital;
      letters_[end++] = kind == kCapital ? name[i] - 'A' + 'a' : name[i];
    }
    previous = kind;
  }
  starts_[size_ = words] = end;
}

std::string Words::Spaced(size_t first, size_t end) const {
  std::string text;
  for (size_t i = first; i < end; ++i) text.append((*this)[i]).push_back(' ');
  return text;
}

void Words::MakeLastSingular() {
  if (empty()) return;
  const std::string_view word = back();
  if (word == "people")
    std::ranges::copy(std::string_view("person"), letters_ + starts_[size_ - 1]);
  if (!word.ends_with('s') || word.size() < 3 || word.ends_with("ss") || word.ends_with("us") ||
      ListHas("alias has series species gps sms mms dns", word)) {
    return;
  }
  const auto is_ending = [&](std::string_view ending) { return word.ends_with(ending); };
  constexpr std::string_view kTakeEs[] = {"sses", "ches", "shes", "xes", "tuses", "iases"};
  uint8_t& end = starts_[size_];
  if (word.ends_with("ies") && word.size() > 4) {
    end -= 2;
    letters_[end - 1] = 'y';
  } else {
    end -= std::ranges::any_of(kTakeEs, is_ending) ? 2 : 1;
  }
}

std::string NounOf(std::string_view name) {
  Words words(name);
  words.MakeLastSingular();
  return std::string(words.From(0));
}

const std::string_view kClassNoise =
    "response request result dto vo info information detail data list item summary model create "
    "update base v class simple "
    "object resource entity input output full compact short mini basic body payload schema type "
    "record profile attribute "
    "property param ref reference public private nullable get post put patch read write view json "
    "ok entry brief nested lite minimal slim tiny embedded stub overview deleted";

Words WordsOfClass(std::string_view name) {
  Words words(name, Words::kDropNumbers);
  for (words.MakeLastSingular(); words.size() > 1 && ListHas(kClassNoise, words.back());
       words.MakeLastSingular()) {
    words.DropLast();
  }
  return words;
}

std::string_view FindInList(std::string_view list, std::string_view word) {
  const size_t size = word.size();
  if (size == 0 || size > list.size()) return {};
  const auto is_at = [&](size_t at) {
    return list[at + size - 1] == word.back() && (at == 0 || list[at - 1] == ' ') &&
           (at + size == list.size() || list[at + size] == ' ') && list.substr(at, size) == word;
  };
  // Few places have both its first and its last letter, and sixteen are asked at once.
  using Block [[gnu::vector_size(16)]] = char;
  size_t at = 0;
  for (; at + size - 1 + sizeof(Block) <= list.size(); at += sizeof(Block)) {
    Block firsts, lasts;
    std::memcpy(&firsts, list.data() + at, sizeof firsts);
    std::memcpy(&lasts, list.data() + at + size - 1, sizeof lasts);
    const auto both =
        std::bit_cast<std::array<uint64_t, 2>>((firsts == word.front()) & (lasts == word.back()));
    for (size_t half = 0; half < both.size(); ++half) {
      for (uint64_t bits = both[half] & 0x0101010101010101; bits != 0; bits &= bits - 1) {
        const size_t start = at + 8 * half + std::countr_zero(bits) / 8;
        if (is_at(start)) return list.substr(start, size);
      }
    }
  }
  for (; at + size <= list.size(); ++at) {
    if (list[at] == word.front() && is_at(at)) return list.substr(at, size);
  }
  return {};
}

}  // namespace apimeta
