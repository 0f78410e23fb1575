#include "training/kernel.h"

#include "shared/lanes.h"

#ifdef __AVX512BF16__
#include "training/bfloat_products.h"
#else
#include "training/float_products.h"
#endif

namespace lexcontrast {
namespace {

// Runs job.operator()<n>(d) on stretches of n vectors that start at d, as long as registers allow.
// A job can then take each row's stretch at once, which is how memory delivers it.
template <int Vectors = 8, typename Job>
ALWAYS_INLINE void in_stretches(int dimensions, Job job, int d = 0) {
  for (; d + (Vectors - 1) * kLanes < dimensions; d += Vectors * kLanes) {
    job.template operator()<Vectors>(d);
  }
  if constexpr (Vectors > 1) in_stretches<Vectors - 1>(dimensions, job, d);
}

ALWAYS_INLINE Floats times_sign(Floats value, Floats sign) {
  return (Floats)((Ints)value ^ ((Ints)sign & (Ints)splat(-0.0f)));
}

// Turns scores into steps. A pair with sign s and score z costs log(1 + e^(-s z)), whose slope in z
// is -s / (1 + e^(s z)). Each stage waits long for the last, so several vectors go in step.
template <int Vectors>
ALWAYS_INLINE void scores_to_steps(float* values, const float* signs, const float* rates, int at) {
  // Past this the gradient is nil, and smaller numbers would lead to slow subnormal arithmetic.
  const Floats most = in_register(splat(30.0f)), least = in_register(splat(-30.0f));
  Floats exponents[Vectors], rounded[Vectors], powers[Vectors];
  UNROLLED for (int v = 0; v < Vectors; ++v) {
    const int i = at + v * kLanes;
    const Floats exponent = times_sign(load(values + i), load(signs + i)) * 1.44269504f;
    exponents[v] = exponent < most ? exponent : most;
  }
  UNROLLED for (int v = 0; v < Vectors; ++v) {
    exponents[v] = exponents[v] > least ? exponents[v] : least;
  }
  // Adding 1.5 * 2^23 rounds to an integer, and leaves it in the low bits.
  UNROLLED for (int v = 0; v < Vectors; ++v) rounded[v] = exponents[v] + 12582912.0f;
  UNROLLED for (int v = 0; v < Vectors; ++v) exponents[v] -= rounded[v] - 12582912.0f;
  // 2 to the power of what is left, to five digits.
  constexpr float kTerms[] = {0.05590643f, 0.24022349f, 0.69312420f, 1.0f};
  UNROLLED for (int v = 0; v < Vectors; ++v) powers[v] = splat(0.00967101f);
  UNROLLED for (const float term : kTerms) {
    UNROLLED for (int v = 0; v < Vectors; ++v) powers[v] = powers[v] * exponents[v] + term;
  }
  typedef unsigned Bits __attribute__((vector_size(4 * kLanes)));
  UNROLLED for (int v = 0; v < Vectors; ++v) {
    const int i = at + v * kLanes;
    const auto power = (Floats)((Bits)powers[v] + ((Bits)rounded[v] << 23));
    store(values + i, load(rates + i % kColumnSlots) * load(signs + i) / (1.0f + power));
  }
}

template <int Folded>
ALWAYS_INLINE void train_panel(const Tile& tile, float* const* words, Panel panel, int dimensions,
                               float (*scores)[kColumnSlots]) {
  float* const* const columns = tile.columns + panel.first;
  const int count = panel.end - panel.first;
  alignas(64) float steps[kMostPanelRows][kColumnSlots];
  float* const values = reinterpret_cast<float*>(steps);
  const auto prepared = prepare_words(tile, words, dimensions);
  if constexpr (Folded > 0) {
    static_assert(Folded == 5);
    score_columns<2, 1>(prepared, columns, tile.tails, dimensions, values, panel);
    score_columns<2, 3>(prepared, columns + 2, tile.tails + 2, dimensions,
                        values + 2 * kColumnSlots, panel);
    score_columns<1, 5>(prepared, columns + 4, tile.tails + 4, dimensions,
                        values + 4 * kColumnSlots, panel);
  }
  for (int c = Folded; c < count; c += 2) {
    score_columns<2>(prepared, columns + c, nullptr, dimensions, values + c * kColumnSlots, panel);
  }
  if (scores) __builtin_memcpy(scores + panel.first, steps, count * sizeof steps[0]);
  alignas(64) float rates[2][kColumnSlots];
  UNROLLED for (int c = 0; c < 2; ++c) __builtin_memcpy(rates[c], tile.rates, sizeof tile.rates);
  const auto* const signs = reinterpret_cast<const float*>(tile.signs + panel.first);
  in_stretches<4>(count * kColumnSlots, [&]<int Vectors>(int at) INLINED {
    scores_to_steps<Vectors>(values, signs, rates[0], at);
  });
  update_panel<Folded>(tile, words, panel, steps, dimensions);
}

void train_tile(const Tile& tile, int dimensions, float (*scores)[kColumnSlots]) {
  float* words[kTileWords];
  UNROLLED for (int w = 0; w < kTileWords; ++w) words[w] = tile.words[w];
  // The panels share the rows evenly. A folded column is two.
  const int rows = tile.column_count + kFoldedColumns;
  const int panels = (rows + tile.panel_rows - 1) / tile.panel_rows;
  const int half = (rows / 2 + panels - 1) / panels;
  const int size = 2 * (half > kFoldedColumns ? half : kFoldedColumns);
  const int share = (tile.upcoming_count + panels - 1) / panels;
  const auto at_most = [](int value, int most) { return value < most ? value : most; };
  Panel panel{0, size - kFoldedColumns, tile.upcoming, share};
  train_panel<kFoldedColumns>(tile, words, panel, dimensions, scores);
  for (int fetched = share; panel.end < tile.column_count; fetched += panel.upcoming_count) {
    panel = {panel.end, at_most(panel.end + size, tile.column_count), tile.upcoming + fetched,
             at_most(share, tile.upcoming_count - fetched)};
    train_panel<0>(tile, words, panel, dimensions, scores);
  }
}

float compare(const float* word, float* const* others, int count, int dimensions, float* dots,
              float* squares) {
  Floats own{};
  for (int d = 0; d < dimensions; d += kLanes) own += load(word + d) * load(word + d);
  for (int i = 0; i < count; ++i) {
    Floats dot{}, square{};
    for (int d = 0; d < dimensions; d += kLanes) {
      const Floats other = load(others[i] + d);
      dot += other * load(word + d);
      square += other * other;
    }
    dots[i] = sum(dot);
    squares[i] = sum(square);
  }
  return sum(own);
}

void mix(float* word, float word_from_word, float* const* others, const Mix* mixes, int count,
         int dimensions) {
  for (int d = 0; d < dimensions; d += kLanes) {
    const Floats own = load(word + d);
    Floats change = word_from_word * own;
    for (int i = 0; i < count; ++i) {
      const Mix m = mixes[i];
      const Floats other = load(others[i] + d);
      change += m.word_from_other * other;
      store(others[i] + d, other + m.other_from_word * own + m.other_from_other * other);
    }
    store(word + d, load(word + d) + change);
  }
}

void average(float* const* rows, int count, int dimensions, float* mean, float* copy) {
  const float share = count ? 1.0f / count : 0;
  in_stretches(dimensions, [=]<int Vectors>(int d) INLINED {
    Floats totals[Vectors] = {};
    for (int i = 0; i < count; ++i) {
      UNROLLED for (int v = 0; v < Vectors; ++v) totals[v] += load(rows[i] + d + v * kLanes);
    }
    UNROLLED for (int v = 0; v < Vectors; ++v) {
      store(mean + d + v * kLanes, totals[v] * share);
      store(copy + d + v * kLanes, totals[v] * share);
    }
  });
}

void spread(const float* now, const float* before, float* const* rows, const float* shares,
            int count, int dimensions) {
  in_stretches(dimensions, [=]<int Vectors>(int d) INLINED {
    Floats changes[Vectors];
    UNROLLED for (int v = 0; v < Vectors; ++v) {
      changes[v] = load(now + d + v * kLanes) - load(before + d + v * kLanes);
    }
    for (int i = 0; i < count; ++i) {
      float* const row = rows[i] + d;
      const float share = shares[i];
      UNROLLED for (int v = 0; v < Vectors; ++v) {
        store(row + v * kLanes, load(row + v * kLanes) + share * changes[v]);
      }
    }
  });
}

}  // namespace

#define QUOTE(name) #name
#define NAME_OF(name) QUOTE(name)

namespace kernels {
extern const Kernel KERNEL_NAME;
const Kernel KERNEL_NAME = {NAME_OF(KERNEL_NAME), train_tile, compare, mix, average, spread};
}  // namespace kernels

}  // namespace lexcontrast
