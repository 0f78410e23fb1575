#include "kernel.h"

#include "lanes.h"

namespace lexcontrast {
namespace {

// 1 / (1 + e^z), to five digits.
ALWAYS_INLINE Floats sigmoid_of_minus(Floats z) {
  // Past this the gradient is nil, and smaller numbers would lead to slow subnormal arithmetic.
  const Floats limit = splat(30.0f);
  Floats exponent = z * 1.44269504f;
  exponent = exponent < limit ? exponent : limit;
  exponent = exponent > -limit ? exponent : -limit;
  // Adding 1.5 * 2^23 rounds to an integer, and leaves it in the low bits.
  const Floats rounded = exponent + 12582912.0f;
  const Floats f = exponent - (rounded - 12582912.0f);
  const Floats power =
      1.0f + f * (0.69312420f + f * (0.24022349f + f * (0.05590643f + f * 0.00967101f)));
  typedef unsigned Bits __attribute__((vector_size(4 * kLanes)));
  return 1.0f / (1.0f + (Floats)((Bits)power + ((Bits)rounded << 23)));
}

// The dot products of the tile's words with two columns.
ALWAYS_INLINE void score_two_columns(float* const* words, const float* first, const float* second,
                                     int dimensions, float* scores) {
  Floats sums[2 * kColumnSlots] = {};
  for (std::ptrdiff_t d = 0; d < dimensions; d += kLanes) {
    const Floats a = load(first + d), b = load(second + d);
    UNROLLED for (int w = 0; w < kTileWords; ++w) {
      Floats word = load(words[w] + d);
#if defined(__AVX2__)
      // Keeps the compiler from loading it once for each product: loads are the scarcer resource.
      asm("" : "+v"(word));
#endif
      sums[w] += word * a;
      sums[kColumnSlots + w] += word * b;
    }
  }
  UNROLLED for (int i = 0; i < 2 * kColumnSlots; i += kLanes) store(scores + i, sum_each(sums + i));
}

// Both gradients in one pass. Each is added to what is in memory now, so that a row which stands
// twice in the tile gets both of its updates.
ALWAYS_INLINE void update_panel(float* const* words, float* const* columns, int count,
                                const float (*steps)[kColumnSlots], int dimensions,
                                const float* const* upcoming, int upcoming_count) {
  for (std::ptrdiff_t d = 0; d < dimensions; d += kLanes) {
    // Spread through the loop, since a burst of prefetches stalls on the miss queue.
    constexpr int kTurns = kLineFloats / kLanes;
    for (int i = d / kLanes % kTurns; i < upcoming_count; i += kTurns) {
      __builtin_prefetch(upcoming[i] + d, 1);
    }
    Floats word[kTileWords], change[kTileWords] = {};
    UNROLLED for (int w = 0; w < kTileWords; ++w) word[w] = load(words[w] + d);
    for (int pair = 0; pair < count; pair += 2) {
      UNROLLED for (int c = pair; c < pair + 2; ++c) {
        float* const place = columns[c] + d;
        const Floats column = load(place);
        // Two short chains of dependent sums keep the multipliers busier than one long one.
        Floats moved[2] = {column};
        UNROLLED for (int w = 0; w < kTileWords; ++w) {
          const Floats step = splat(steps[c][w]);
          change[w] += step * column;
          Floats& chain = moved[w / (kTileWords / 2)];
          chain = w == kTileWords / 2 ? step * word[w] : chain + step * word[w];
        }
        store(place, moved[0] + moved[1]);
      }
    }
    UNROLLED for (int w = 0; w < kTileWords; ++w) {
      store(words[w] + d, load(words[w] + d) + change[w]);
    }
  }
}

// A pair with sign s and score z costs log(1 + e^(-s z)). Its slope in z is -s / (1 + e^(s z)).
void train_tile(const Tile& tile, int dimensions, float rate, float (*scores)[kColumnSlots]) {
  float* words[kTileWords];
  UNROLLED for (int w = 0; w < kTileWords; ++w) words[w] = tile.words[w];
  const int panels = (tile.column_count + kPanelColumns - 1) / kPanelColumns;
  if (panels == 0) return;
  const int share = (tile.upcoming_count + panels - 1) / panels;
  const int size = (tile.column_count / 2 + panels - 1) / panels * 2;
  for (int first = 0, fetched = 0; first < tile.column_count; first += size) {
    const int left = tile.column_count - first, count = left < size ? left : size;
    float* const* columns = tile.columns + first;
    alignas(64) float steps[kPanelColumns][kColumnSlots];
    float* const values = reinterpret_cast<float*>(steps);
    for (int c = 0; c < count; c += 2) {
      score_two_columns(words, columns[c], columns[c + 1], dimensions, values + c * kColumnSlots);
    }
    if (scores) __builtin_memcpy(scores + first, steps, count * sizeof steps[0]);
    for (int i = 0; i < count * kColumnSlots; i += kLanes) {
      const Floats sign = load(reinterpret_cast<const float*>(tile.signs + first) + i);
      store(values + i, rate * sign * sigmoid_of_minus(sign * load(values + i)));
    }
    const int unfetched = tile.upcoming_count - fetched,
              now = unfetched < share ? unfetched : share;
    update_panel(words, columns, count, steps, dimensions, tile.upcoming + fetched, now);
    fetched += now;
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

}  // namespace

#define QUOTE(name) #name
#define NAME_OF(name) QUOTE(name)

namespace screens {
extern const Screen KERNEL_NAME;
}

namespace kernels {
extern const Kernel KERNEL_NAME;
const Kernel KERNEL_NAME = {NAME_OF(KERNEL_NAME), train_tile, compare, mix, &screens::KERNEL_NAME};
}  // namespace kernels

}  // namespace lexcontrast
