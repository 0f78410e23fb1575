// A panel's products with bfloat16 factors, which AVX-512 BF16 multiplies two to a lane. A factor
// is the upper half of a float. Weights and sums stay floats, so no step is too small to count, and
// each is off by under 2%, which is nothing beside the noise of sampling.
#pragma once

#include <immintrin.h>

#include "training/panel.h"

namespace lexcontrast {
namespace {

// Each lane holds two factors.
typedef __m512i Pairs;

ALWAYS_INLINE Pairs pair_up(Floats low, Floats high) {
  const __m512i upper_halves = _mm512_set4_epi32(0x0F0E, 0x0B0A, 0x0706, 0x0302);
  return _mm512_mask_shuffle_epi8((__m512i)high, 0x3333333333333333, (__m512i)low, upper_halves);
}

ALWAYS_INLINE Floats add_products(Floats sum, Pairs a, Pairs b) {
  return (Floats)_mm512_dpbf16_ps((__m512)sum, (__m512bh)a, (__m512bh)b);
}

// For a score, a row's vector is paired with its next, or with zeros if it is the last.
template <bool IsLast>
ALWAYS_INLINE Pairs pair_along(const float* row) {
  return pair_up(load(row), IsLast ? Floats{} : load(row + kLanes));
}

// Runs job.operator()<false>(d) on each two vectors of a row, and <true> on one that is left over.
template <typename Job>
ALWAYS_INLINE void two_by_two(int dimensions, Job job) {
  std::ptrdiff_t d = 0;
  for (; d + kLanes < dimensions; d += 2 * kLanes) job.template operator()<false>(d);
  if (d < dimensions) job.template operator()<true>(d);
}

// The dot products of the tile's words with one or two columns. From word Fold + c on, column c
// is tails[c]. One of the panel's upcoming rows is taken, and fetched meanwhile.
template <int Count, int Fold = kTileWords>
ALWAYS_INLINE void score_columns(const float* words, float* const* columns, float* const* tails,
                                 int dimensions, float* scores, Panel& panel) {
  const float* upcoming = words;
  if (panel.upcoming_count) {
    upcoming = *panel.upcoming++;
    --panel.upcoming_count;
  }
  Floats sums[2 * kColumnSlots] = {};
  two_by_two(dimensions, [&]<bool IsLast>(std::ptrdiff_t d) INLINED {
    Pairs column[Count];
    __builtin_prefetch(upcoming + d, 1);
    if (!IsLast) __builtin_prefetch(upcoming + d + kLanes, 1);
    UNROLLED for (int c = 0; c < Count; ++c) column[c] = pair_along<IsLast>(columns[c] + d);
    UNROLLED for (int w = 0; w < kTileWords; ++w) {
      const auto word = (Pairs)load_once(words + d * (kTileWords / 2) + w * kLanes);
      UNROLLED for (int c = 0; c < Count; ++c) {
        if (w == Fold + c) column[c] = pair_along<IsLast>(tails[c] + d);
        sums[c * kColumnSlots + w] = add_products(sums[c * kColumnSlots + w], word, column[c]);
      }
    }
  });
  store(scores, sum_each(sums));
}

// The words as score_columns takes them.
ALWAYS_INLINE const float* prepare_words(const Tile& tile, float* const* words, int dimensions) {
  float* const paired = tile.scratch;
  two_by_two(dimensions, [&]<bool IsLast>(std::ptrdiff_t d) INLINED {
    UNROLLED for (int w = 0; w < kTileWords; ++w) {
      store(paired + d * (kTileWords / 2) + w * kLanes, (Floats)pair_along<IsLast>(words[w] + d));
    }
  });
  return paired;
}

// The steps of two rows, paired both ways.
struct alignas(64) PairedSteps {
  int by_word[kColumnSlots];        // a word's steps with the first row and the second
  int by_row[2][kColumnSlots / 2];  // a row's steps with words 0 and 1, 2 and 3, 4 and 5
};

// `steps` has the first row's, then the second's.
ALWAYS_INLINE void pair_steps(__m512 steps, PairedSteps& paired) {
  // Number 2 i + 1 is the upper half of float i.
  typedef short Halves __attribute__((vector_size(64)));
  constexpr Halves kOrder = {1, 17, 3, 19, 5, 21, 7,  23, 9,  25, 11, 27, 13, 29, 15, 31,
                             1, 3,  5, 7,  9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31};
  _mm512_store_si512(&paired, _mm512_permutexvar_epi16((__m512i)kOrder, (__m512i)steps));
}

// Both gradients between `Vectors` vectors of two rows, and of words [First, End).
template <int Vectors, int First = 0, int End = kTileWords>
ALWAYS_INLINE void update_rows(float* first_row, float* second_row, const PairedSteps& steps,
                               const Pairs (*words)[kTileWords / 2],
                               Floats (*changes)[kTileWords]) {
  Floats before[2][Vectors];
  // One after the other, since they may be the same row.
  UNROLLED for (int r = 0; r < 2; ++r) {
    float* const row = r ? second_row : first_row;
    Floats moved[Vectors];
    UNROLLED for (int v = 0; v < Vectors; ++v) moved[v] = before[r][v] =
        load_once(row + v * kLanes);
    UNROLLED for (int two = First / 2; two < (End + 1) / 2; ++two) {
      const Pairs step = _mm512_set1_epi32(steps.by_row[r][two]);
      UNROLLED for (int v = 0; v < Vectors; ++v) moved[v] =
          add_products(moved[v], step, words[v][two]);
    }
    UNROLLED for (int v = 0; v < Vectors; ++v) store(row + v * kLanes, moved[v]);
  }
  Pairs rows[Vectors];
  UNROLLED for (int v = 0; v < Vectors; ++v) rows[v] = pair_up(before[0][v], before[1][v]);
  UNROLLED for (int w = First; w < End; ++w) {
    const Pairs step = _mm512_set1_epi32(steps.by_word[w]);
    UNROLLED for (int v = 0; v < Vectors; ++v) changes[v][w] =
        add_products(changes[v][w], step, rows[v]);
  }
}

template <int Folded>
ALWAYS_INLINE void update_panel(const Tile& tile, float* const* words, const Panel& panel,
                                const float (*steps)[kColumnSlots], int dimensions) {
  float* const* const columns = tile.columns + panel.first;
  float* const* const tails = tile.tails;
  const int count = panel.end - panel.first;
  PairedSteps folded[kFoldedColumns], paired[kMostPanelRows / 2];
  if constexpr (Folded > 0) {
    // A bit for each step of two columns. Column c keeps words 0 to c, and its tail the others.
    pair_steps(_mm512_maskz_loadu_ps(0x0301, steps[0]), folded[0]);
    pair_steps(_mm512_maskz_loadu_ps(0x3C3E, steps[0]), folded[1]);
    pair_steps(_mm512_maskz_loadu_ps(0x0F07, steps[2]), folded[2]);
    pair_steps(_mm512_maskz_loadu_ps(0x3038, steps[2]), folded[3]);
    const __m512 last = _mm512_loadu_ps(steps[4]);
    pair_steps(_mm512_maskz_shuffle_f32x4(0x201F, last, last, 0x44), folded[4]);
  }
  for (int c = Folded, p = 0; c < count; c += 2) pair_steps(_mm512_loadu_ps(steps[c]), paired[p++]);

  two_by_two(dimensions, [&]<bool IsLast>(std::ptrdiff_t d) INLINED {
    constexpr int kVectors = IsLast ? 1 : 2;
    UNROLLED for (int v = 0; v < kVectors; ++v) fetch_line_of_each(panel, d + v * kLanes);
    Pairs word[kVectors][kTileWords / 2];
    Floats change[kVectors][kTileWords] = {};
    UNROLLED for (int v = 0; v < kVectors; ++v) {
      const std::ptrdiff_t at = d + v * kLanes;
      UNROLLED for (int w = 0; w < kTileWords; w += 2) {
        word[v][w / 2] = pair_up(load(words[w] + at), load(words[w + 1] + at));
      }
    }
    if constexpr (Folded > 0) {
      update_rows<kVectors, 0, 2>(columns[0] + d, columns[1] + d, folded[0], word, change);
      update_rows<kVectors, 1, 6>(tails[0] + d, tails[1] + d, folded[1], word, change);
      update_rows<kVectors, 0, 4>(columns[2] + d, columns[3] + d, folded[2], word, change);
      update_rows<kVectors, 3, 6>(tails[2] + d, tails[3] + d, folded[3], word, change);
      update_rows<kVectors, 0, 6>(columns[4] + d, tails[4] + d, folded[4], word, change);
    }
    const PairedSteps* step = paired;
    for (int c = Folded; c < count; c += 2) {
      update_rows<kVectors>(columns[c] + d, columns[c + 1] + d, *step++, word, change);
    }
    UNROLLED for (int w = 0; w < kTileWords; ++w) {
      UNROLLED for (int v = 0; v < kVectors; ++v) {
        float* const place = words[w] + d + v * kLanes;
        store(place, load(place) + change[v][w]);
      }
    }
  });
}

}  // namespace
}  // namespace lexcontrast
