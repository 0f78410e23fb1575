// Subwords: a word's vector is the mean of a bag of rows, its own and its n-grams'. A worker
// composes that mean, trains it like any row, and then spreads its change over the bag.
//
// Reading and writing some twenty rows costs several times as much as training a token. So a common
// word stays composed for a whole round, and any other for a batch of a few tiles.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "training/hot_rows.h"
#include "training/kernel.h"
#include "training/rows.h"
#include "training/tokens.h"

namespace lexcontrast {

class Bags {
 public:
  struct Member {
    WordId row;
    // How much it takes of the word's change. Words that are composed at the same time do not see
    // each other's changes, so a row that many of them share must take less.
    float share;
  };

  // Word w's n-grams are ngrams[starts[w] : starts[w + 1]], counted from the row after the words'.
  // `shares` has one for each row of the table in a rare word's bag, then the same in a common's.
  Bags(std::span<const std::int64_t> starts, std::span<const std::int32_t> ngrams,
       std::span<const bool> is_common, std::span<const float> shares);

  std::size_t words() const { return is_common_.size(); }
  std::size_t rows() const { return rows_; }
  bool is_common(WordId word) const { return is_common_[word]; }
  std::span<const Member> of(WordId word) const {
    return {members_.data() + starts_[word], members_.data() + starts_[word + 1]};
  }
  void prefetch_start(WordId word) const { prefetch(&starts_[word], 2); }

 private:
  std::size_t rows_;
  std::vector<bool> is_common_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<Member> members_;
};

// One worker's composed words.
class ComposedRows {
 public:
  ComposedRows(const Kernel& kernel, const HotRows& table, std::size_t stride, const Bags& bags);

  float* row(WordId id) {
    if (!rows_[id]) compose(id);
    return rows_[id];
  }
  // Passes on the changes to the rare or to the common words, and forgets those words.
  void spread(bool common);
  // Adds the rows that the tokens at tile + kLookAhead will need.
  void list_upcoming(const Token* tile, std::vector<const float*>& upcoming) const;

 private:
  struct Group {
    std::vector<WordId> words;
    // For each word its row, and after that the row as it was composed.
    std::vector<ScratchRows> blocks;
    // The rows of each word's bag and their shares, up to that word's entry in `ends`.
    std::vector<float*> members;
    std::vector<float> shares;
    std::vector<int> ends{0};
  };

  void compose(WordId id);

  const Kernel& kernel_;
  const HotRows& table_;
  int stride_;
  const Bags& bags_;
  std::vector<float*> rows_;  // null for a word that is not composed
  std::array<Group, 2> groups_;
};

}  // namespace lexcontrast
