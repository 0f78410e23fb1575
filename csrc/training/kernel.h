// The arithmetic of training. kernel.cpp is built once for each instruction set, so this header
// holds plain data only: an inline function here could be linked in with the wrong instructions.
#pragma once

#include <cstddef>

namespace lexcontrast {

// Six rows, their six gradients and three scratch values fill AVX2's sixteen registers.
constexpr int kTileWords = 6;
// A column's six values are padded to a power of two.
constexpr int kColumnSlots = 8;
// Rows start on a cache line, and are padded with zeros to a whole number of lines.
constexpr int kLineFloats = 16;
// The most context rows that are scored before any is updated. More would crowd the L1 cache.
constexpr int kMostPanelRows = 40;

// The first contexts of a tile reach only its first words, and the last only its last. Each of
// these columns joins one of each, so that no products are wasted on them.
constexpr int kFoldedColumns = kTileWords - 1;

// A few words against many context rows, the columns.
struct Tile {
  float* words[kTileWords];
  float rates[kColumnSlots];  // the learning rate of each word's pairs
  float* const* columns;
  // For words past word c, folded column c is tails[c] and not columns[c].
  float* tails[kFoldedColumns];
  // For each column and word: +1 for an observed pair, -1 for noise, 0 for no pair, and
  // less than 1 in size for a pair that weighs less. One more column's may be read.
  const float (*signs)[kColumnSlots];
  int column_count;  // the folded ones, then an even number
  int panel_rows;    // even, from 2 * kFoldedColumns to kMostPanelRows
  // Rows that the next tile needs. They are fetched during this one's arithmetic.
  const float* const* upcoming;
  int upcoming_count;
  float* scratch;  // room for kTileWords rows
};

// New values for a word w and one related row x:
//   w += word_from_other * x        x += other_from_word * w + other_from_other * x
struct Mix {
  float word_from_other, other_from_word, other_from_other;
};

struct Kernel {
  const char* name;
  // One step down the negative-sampling loss. Writes the scores too, unless `scores` is null.
  void (*train_tile)(const Tile& tile, int dimensions, float (*scores)[kColumnSlots]);
  // dots[i] = word . others[i] and squares[i] = |others[i]|^2. Returns |word|^2.
  float (*compare)(const float* word, float* const* others, int count, int dimensions, float* dots,
                   float* squares);
  // Applies each Mix, and w += word_from_word * w.
  void (*mix)(float* word, float word_from_word, float* const* others, const Mix* mixes, int count,
              int dimensions);
  // Writes the mean of the rows, or zeros if there are none, to both `mean` and `copy`.
  void (*average)(float* const* rows, int count, int dimensions, float* mean, float* copy);
  // rows[i] += shares[i] * (now - before)
  void (*spread)(const float* now, const float* before, float* const* rows, const float* shares,
                 int count, int dimensions);
};

}  // namespace lexcontrast
