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

#include "training/hogwild.h"
#include "training/kernel.h"
#include "training/rows.h"
#include "training/tokens.h"

namespace lexcontrast {

constexpr int kBatchTiles = 4;

// Word w's n-grams are members[starts[w] : starts[w + 1]], counted from the row after the words'.
struct Bags {
  std::vector<std::int64_t> starts;
  std::vector<std::int32_t> members;
  std::vector<bool> is_common;
  // For each row of the table, how much it takes of a rare word's change; then the same for a
  // common word's. Words that are composed at the same time do not see each other's changes, so a
  // row that many of them share must take less.
  std::vector<float> shares;

  // Throws std::invalid_argument unless these are bags for that many words and rows.
  void check(std::size_t words, std::size_t rows) const;
};

// One worker's composed words.
class ComposedRows {
 public:
  ComposedRows(const Kernel& kernel, const HogwildTable& table, const Bags& bags);

  float* row(WordId id) {
    if (!rows_[id]) {
      const Token token{id, 0, 0};
      compose({&token, 1});
    }
    return rows_[id];
  }
  // The word's row if it is composed, and otherwise a row that composing it will need.
  const float* place(WordId id) const { return rows_[id] ? rows_[id] : table_.row(id); }

  // Words that are composed together wait less for memory than one by one.
  void compose(std::span<const Token> tokens);
  // Passes on the changes to the rare or to the common words, and forgets those words.
  void spread(bool common);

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

  void add(WordId id);
  void list_bag(WordId id, Group& group, const float* shares) const;

  const Kernel& kernel_;
  const HogwildTable& table_;
  const Bags& bags_;
  std::vector<float*> rows_;  // null for a word that is not composed
  std::array<Group, 2> groups_;
};

}  // namespace lexcontrast
