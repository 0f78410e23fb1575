// The arithmetic of searching: rough 16-bit cosines, which run at twice the speed of floats, and
// exact ones. Like kernel.h, this holds plain data only.
#pragma once

#include <cstdint>

namespace lexcontrast {

// A unit vector is rounded to integers at this scale, so a dot product fits in 32 bits.
constexpr int kUnit = 32767;
// Rows screened at once: five tiles of six, with a bit for each in a 32-bit mask.
constexpr int kScreenRows = 30;
// Queries are interleaved in groups of this many, and padded to an even number of groups.
constexpr int kQueryGroup = 16;

// A vector's rounded numbers go two by two, and an odd last one is paired with zero.
struct RoundedBlock {
  int pairs, queries;
  const std::int16_t* row_numbers;    // [row][pair][2]
  const std::int16_t* query_numbers;  // [group][pair][query in the group][2]
};

struct Screen {
  void (*round)(const float* vector, float scale, int dimensions, std::int16_t* rounded);
  // For each query, the rows whose rounded product is over its bar. Row 0 is the highest bit.
  void (*find_rows_over)(const RoundedBlock& block, const std::int32_t* bars, std::uint32_t* masks);
  float (*dot)(const float* first, const float* second, int dimensions);
};

}  // namespace lexcontrast
