// A panel's products in floats, for any instruction set.
#pragma once

#include "training/panel.h"

namespace lexcontrast {
namespace {

// The words as score_columns takes them.
ALWAYS_INLINE float* const* prepare_words(const Tile&, float* const* words, int) { return words; }

// The dot products of the tile's words with one or two columns. From word Fold + c on, column c
// is tails[c].
template <int Count, int Fold = kTileWords>
ALWAYS_INLINE void score_columns(float* const* words, float* const* columns, float* const* tails,
                                 int dimensions, float* scores, Panel&) {
  Floats sums[2 * kColumnSlots] = {};
  for (std::ptrdiff_t d = 0; d < dimensions; d += kLanes) {
    Floats column[Count];
    UNROLLED for (int c = 0; c < Count; ++c) column[c] = load(columns[c] + d);
    UNROLLED for (int w = 0; w < kTileWords; ++w) {
      const Floats word = load_once(words[w] + d);
      UNROLLED for (int c = 0; c < Count; ++c) {
        if (w == Fold + c) column[c] = load(tails[c] + d);
        sums[c * kColumnSlots + w] += word * column[c];
      }
    }
  }
  UNROLLED for (int i = 0; i < Count * kColumnSlots; i += kLanes) {
    store(scores + i, sum_each(sums + i));
  }
}

// Both gradients between one vector of a column and the same vector of words [first, last).
ALWAYS_INLINE void update_column(float* place, const float* steps, int first, int last,
                                 const Floats* word, Floats* change) {
  const Floats column = load(place);
  // Two short chains of dependent sums keep the multipliers busier than one long one.
  const int second_chain = first + kTileWords / 2;
  Floats moved[2] = {column};
  UNROLLED for (int w = 0; w < kTileWords; ++w) {
    if (w < first || w >= last) continue;
    const Floats step = splat(steps[w]);
    change[w] += step * column;
    Floats& chain = moved[w >= second_chain];
    chain = w == second_chain ? step * word[w] : chain + step * word[w];
  }
  store(place, last > second_chain ? moved[0] + moved[1] : moved[0]);
}

// Each gradient is added to what is in memory now, so that a row which stands twice in the tile
// gets both of its updates.
template <int Folded>
ALWAYS_INLINE void update_panel(const Tile& tile, float* const* words, const Panel& panel,
                                const float (*steps)[kColumnSlots], int dimensions) {
  float* const* const columns = tile.columns + panel.first;
  const int count = panel.end - panel.first;
  for (std::ptrdiff_t d = 0; d < dimensions; d += kLanes) {
    if (d % kLineFloats == 0) fetch_line_of_each(panel, d);
    Floats word[kTileWords], change[kTileWords] = {};
    UNROLLED for (int w = 0; w < kTileWords; ++w) word[w] = load(words[w] + d);
    UNROLLED for (int c = 0; c < Folded; ++c) {
      update_column(columns[c] + d, steps[c], 0, c + 1, word, change);
      update_column(tile.tails[c] + d, steps[c], c + 1, kTileWords, word, change);
    }
    for (int c = Folded; c < count; c += 2) {
      update_column(columns[c] + d, steps[c], 0, kTileWords, word, change);
      update_column(columns[c + 1] + d, steps[c + 1], 0, kTileWords, word, change);
    }
    UNROLLED for (int w = 0; w < kTileWords; ++w) {
      store(words[w] + d, load(words[w] + d) + change[w]);
    }
  }
}

}  // namespace
}  // namespace lexcontrast
