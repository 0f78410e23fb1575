#include "search/screen.h"

#include "shared/lanes.h"

#if defined(__SSE2__)
#include <immintrin.h>
#endif

namespace lexcontrast {
namespace {

constexpr int kTileRows = 6;
// Unsigned, so that vectors longer than their scales say give wrong sums and nothing worse.
typedef unsigned Sums __attribute__((vector_size(4 * kLanes), aligned(2), may_alias));
typedef std::uint32_t Pair __attribute__((aligned(2), may_alias));

// Each lane holds two 16-bit numbers, and becomes the sum of their two products.
ALWAYS_INLINE Sums multiply_pairs(Sums a, Sums b) {
#if KERNEL_LANES == 16 && defined(__AVX512BW__)
  return (Sums)_mm512_madd_epi16((__m512i)a, (__m512i)b);
#elif KERNEL_LANES == 8 && defined(__AVX2__)
  return (Sums)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#elif KERNEL_LANES == 4 && defined(__SSE2__)
  return (Sums)_mm_madd_epi16((__m128i)a, (__m128i)b);
#else
  return (Sums)((Ints)(a << 16) >> 16) * (Sums)((Ints)(b << 16) >> 16) +
         (Sums)((Ints)a >> 16) * (Sums)((Ints)b >> 16);
#endif
}

void round_vector(const float* vector, float scale, int dimensions, std::int16_t* rounded) {
  for (int d = 0; d < dimensions; ++d) {
    // Adding 1.5 * 2^23 rounds to an integer, and leaves it in the low bits.
    const float shifted = vector[d] * scale * kUnit + 12582912.0f;
    rounded[d] = static_cast<std::int16_t>(__builtin_bit_cast(std::int32_t, shifted));
  }
}

void find_rows_over(const RoundedBlock& block, const std::int32_t* bars, std::uint32_t* masks) {
  const std::ptrdiff_t pairs = block.pairs;
  const auto* const queries = reinterpret_cast<const Pair*>(block.query_numbers);
  for (int first = 0; first < block.queries; first += 2 * kLanes) {
    const Pair* halves[2];
    Sums over[2] = {};
    UNROLLED for (int h = 0; h < 2; ++h) {
      const int query = first + h * kLanes;
      halves[h] = queries + query / kQueryGroup * kQueryGroup * pairs + query % kQueryGroup;
    }
    for (int tile = 0; tile < kScreenRows; tile += kTileRows) {
      const Pair* const rows = reinterpret_cast<const Pair*>(block.row_numbers) + tile * pairs;
      Sums sums[kTileRows][2] = {};
      for (std::ptrdiff_t p = 0; p < pairs; ++p) {
        const Sums asked[2] = {*reinterpret_cast<const Sums*>(halves[0] + p * kQueryGroup),
                               *reinterpret_cast<const Sums*>(halves[1] + p * kQueryGroup)};
        UNROLLED for (int r = 0; r < kTileRows; ++r) {
          const Sums row = rows[r * pairs + p] + Sums{};
          UNROLLED for (int h = 0; h < 2; ++h) sums[r][h] += multiply_pairs(row, asked[h]);
        }
      }
      UNROLLED for (int h = 0; h < 2; ++h) {
        const auto bar = (Ints) * reinterpret_cast<const Sums*>(bars + first + h * kLanes);
        // A true comparison is -1.
        UNROLLED for (int r = 0; r < kTileRows; ++r) {
          over[h] += over[h] - (Sums)((Ints)sums[r][h] > bar);
        }
      }
    }
    UNROLLED for (int h = 0; h < 2; ++h) {
      *reinterpret_cast<Sums*>(masks + first + h * kLanes) = over[h] << (32 - kScreenRows);
    }
  }
}

float dot(const float* first, const float* second, int dimensions) {
  Floats even{}, odd{};
  int d = 0;
  for (; d + 2 * kLanes <= dimensions; d += 2 * kLanes) {
    even += load(first + d) * load(second + d);
    odd += load(first + d + kLanes) * load(second + d + kLanes);
  }
  float rest = 0;
  for (; d < dimensions; ++d) rest += first[d] * second[d];
  return sum(even + odd) + rest;
}

}  // namespace

namespace screens {
extern const Screen KERNEL_NAME;
const Screen KERNEL_NAME = {round_vector, find_rows_over, dot};
}  // namespace screens

}  // namespace lexcontrast
