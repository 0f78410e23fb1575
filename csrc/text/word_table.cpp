#include "text/word_table.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>
#include <utility>

namespace lexcontrast {
namespace {

static_assert(std::endian::native == std::endian::little);

// Pieces are read eight bytes at a time, so every buffer of them ends with this much slack.
constexpr std::size_t kSlack = 8;

std::uint64_t read_up_to_eight(const char* from, std::size_t length) {
  std::uint64_t bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes & (~std::uint64_t{0} >> (64 - 8 * std::min<std::size_t>(length, 8)));
}

std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 32)) * 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 29)) * 0xBF58476D1CE4E5B9;
  return bits ^ (bits >> 32);
}

}  // namespace

struct WordTable::Key {
  const char* letters = nullptr;  // null for a line end
  std::size_t length = 0;
  std::uint64_t head = 0, hash = 0;

  Key() = default;
  Key(const char* from, std::size_t size)
      : letters(from), length(size), head(read_up_to_eight(from, size)), hash(scramble(head)) {
    for (std::size_t i = 8; i < size; i += 8) {
      hash = scramble(hash + read_up_to_eight(from + i, size - i));
    }
  }
};

WordTable::WordTable() : slots_(1024), letters_(kSlack, '\0'), starts_{0} {}

WordTable::Key WordTable::key_of(WordId id) const {
  return Key(letters_.data() + starts_[id], starts_[id + 1] - starts_[id]);
}

inline std::size_t WordTable::slot_for(const Key& key) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t i = key.hash & mask;; i = (i + 1) & mask) {
    const Slot& slot = slots_[i];
    if (slot.head == key.head && slot.length == key.length &&
        (key.length <= 8 || !std::memcmp(&letters_[starts_[slot.id]], key.letters, key.length))) {
      return i;
    }
    if (slot.id == kNoWord) return i;
  }
}

WordId WordTable::insert(const Key& key, std::size_t slot, const ByteRules& rules) {
  if (size() >= kNoWord) throw std::length_error("too many distinct words");
  const auto id = static_cast<WordId>(size());
  letters_.insert(letters_.size() - kSlack, key.letters, key.length);
  starts_.push_back(letters_.size() - kSlack);
  counts_.push_back(0);
  slots_[slot] = {key.head, static_cast<std::uint32_t>(key.length), id};
  if (std::all_of(key.letters, key.letters + key.length,
                  [&](unsigned char byte) { return rules.plain[byte]; })) {
    longest_plain_ = std::max(longest_plain_, key.length);
  } else {
    unsettled_.push_back(id);
  }
  if (size() * 2 > slots_.size()) {
    slots_.assign(slots_.size() * 2, Slot{});
    for (WordId old = 0; old < size(); ++old) {
      const Key moved = key_of(old);
      slots_[slot_for(moved)] = {moved.head, static_cast<std::uint32_t>(moved.length), old};
    }
  }
  return id;
}

// Works a stretch at a time, in three passes: finding the ends needs no branch that way, and the
// cache misses of a stretch's look-ups overlap.
template <typename Lookup>
std::vector<WordId> WordTable::split(std::string_view text, const ByteRules& rules,
                                     Lookup lookup) const {
  if (text.size() >= kNoWord) throw std::length_error("a block of text must be under 4 GB");
  constexpr std::size_t kStretch = 512;
  std::string buffer(text.size() + 1 + kSlack, kPieceEndByte);
  auto* const bytes = reinterpret_cast<unsigned char*>(buffer.data());
  std::vector<WordId> ids;
  ids.reserve(text.size() / 4);
  std::size_t ends[kStretch + 1];
  std::vector<Key> keys(2 * (kStretch + 1));
  std::size_t start = 0;
  for (std::size_t from = 0; from < text.size(); from += kStretch) {
    const std::size_t to = std::min(from + kStretch, text.size());
    std::size_t end_count = 0, key_count = 0;
    for (std::size_t first = from; first < to; first += 64) {
      std::uint64_t are_ends = 0;
      for (std::size_t i = std::min(first + 64, to); i-- > first;) {
        bytes[i] = rules.translation[static_cast<unsigned char>(text[i])];
        are_ends = 2 * are_ends + (bytes[i] <= kLineEndByte);
      }
      for (; are_ends; are_ends &= are_ends - 1) {
        ends[end_count++] = first + std::countr_zero(are_ends);
      }
    }
    if (to == text.size()) ends[end_count++] = to;

    for (const std::size_t end : std::span(ends, end_count)) {
      std::size_t first = std::exchange(start, end + 1), last = end;
      while (first < last && rules.trimmed[bytes[last - 1]]) --last;
      while (first < last && rules.trimmed[bytes[first]]) ++first;
      if (first < last) {
        const Key& key = keys[key_count++] = Key(buffer.data() + first, last - first);
        __builtin_prefetch(&slots_[key.hash & (slots_.size() - 1)]);
      }
      if (bytes[end] == kLineEndByte) keys[key_count++] = Key();
    }
    for (const Key& key : std::span(keys.data(), key_count)) {
      ids.push_back(key.letters ? lookup(key, slot_for(key)) : kLineEnd);
    }
  }
  return ids;
}

std::vector<WordId> WordTable::add(std::string_view text, const ByteRules& rules) {
  std::vector<WordId> ids = split(text, rules, [&](const Key& key, std::size_t slot) {
    return slots_[slot].id == kNoWord ? insert(key, slot, rules) : slots_[slot].id;
  });
  for (const WordId id : ids) {
    if (id != kLineEnd) ++counts_[id];
  }
  return ids;
}

std::vector<WordId> WordTable::find(std::string_view text, const ByteRules& rules) const {
  return split(text, rules, [&](const Key&, std::size_t slot) { return slots_[slot].id; });
}

std::string WordTable::spell(std::span<const WordId> ids) const {
  std::string text;
  for (const WordId id : ids) {
    if (id >= size()) throw std::invalid_argument("an id is outside the table");
    text.append(letters_, starts_[id], starts_[id + 1] - starts_[id]).push_back(kPieceEndByte);
  }
  return text;
}

std::vector<WordId> WordTable::take_unsettled() { return std::exchange(unsettled_, {}); }

std::vector<std::uint64_t> WordTable::hashes() const {
  std::vector<std::uint64_t> all(size());
  for (WordId id = 0; id < size(); ++id) all[id] = key_of(id).hash;
  return all;
}

std::vector<WordId> recode(std::span<const WordId> ids, std::span<const std::uint32_t> starts,
                           std::span<const WordId> words) {
  std::vector<WordId> recoded;
  recoded.reserve(ids.size() + ids.size() / 16);
  for (const std::size_t id : ids) {
    if (id == kLineEnd) {
      recoded.push_back(kLineEnd);
      continue;
    }
    if (id + 1 >= starts.size()) throw std::invalid_argument("an id is outside the table");
    const std::size_t first = starts[id], last = starts[id + 1];
    if (last > words.size()) throw std::invalid_argument("a start is outside the words");
    for (std::size_t i = first; i < last; ++i) recoded.push_back(words[i]);
  }
  return recoded;
}

}  // namespace lexcontrast
