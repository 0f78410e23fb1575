// Splits bytes into pieces, and numbers and counts the distinct ones. It knows nothing of Unicode:
// Python supplies the rules for single bytes, and looks at each new piece that they do not settle.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/ids.h"

namespace lexcontrast {

constexpr unsigned char kPieceEndByte = 0, kLineEndByte = 1;

struct ByteRules {
  std::array<unsigned char, 256> translation;  // may give kPieceEndByte or kLineEndByte
  std::array<unsigned char, 256> trimmed;      // dropped from both ends of a piece
  std::array<unsigned char, 256> plain;        // a piece of these alone is a finished word
};

class WordTable {
 public:
  WordTable();

  // The ids of the pieces of `text`, with kLineEnd for each line end. New pieces are added.
  std::vector<WordId> add(std::string_view text, const ByteRules& rules);
  // The same, but nothing is added or counted: an unknown piece gives kNoWord.
  std::vector<WordId> find(std::string_view text, const ByteRules& rules) const;
  // The pieces, each followed by kPieceEndByte.
  std::string spell(std::span<const WordId> ids) const;
  // The pieces added since the last call that were not plain.
  std::vector<WordId> take_unsettled();
  std::vector<std::uint64_t> hashes() const;

  const std::vector<std::int64_t>& counts() const { return counts_; }
  std::size_t size() const { return counts_.size(); }
  std::size_t letter_count() const { return letters_.size(); }
  std::size_t longest_plain() const { return longest_plain_; }

 private:
  struct Key;
  // A piece of up to eight bytes, as most are, is matched without leaving its slot.
  struct Slot {
    std::uint64_t head = 0;
    std::uint32_t length = 0;
    WordId id = kNoWord;
  };

  template <typename Lookup>
  std::vector<WordId> split(std::string_view text, const ByteRules& rules, Lookup lookup) const;
  Key key_of(WordId id) const;
  std::size_t slot_for(const Key& key) const;
  WordId insert(const Key& key, std::size_t slot, const ByteRules& rules);

  std::vector<Slot> slots_;
  std::string letters_;
  std::vector<std::size_t> starts_;
  std::vector<std::int64_t> counts_;
  std::vector<WordId> unsettled_;
  std::size_t longest_plain_ = 0;
};

// Replaces each id by the ids in words[starts[id] : starts[id + 1]], and keeps line ends.
std::vector<WordId> recode(std::span<const WordId> ids, std::span<const std::uint32_t> starts,
                           std::span<const WordId> words);

}  // namespace lexcontrast
