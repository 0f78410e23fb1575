#pragma once

#include <cstdint>
#include <vector>

#include "training/kernel.h"

namespace lexcontrast {

inline void prefetch_row(const float* row, std::size_t floats) {
  for (std::size_t d = 0; d < floats; d += kLineFloats) __builtin_prefetch(row + d);
}

// Rows of one worker's own, laid out like a table's: zeros at first, and each on a cache line.
class ScratchRows {
 public:
  ScratchRows(std::size_t rows, std::size_t stride)
      : storage_(rows * stride + 2 * kLineFloats), stride_(stride) {
    const auto misalignment = reinterpret_cast<std::uintptr_t>(storage_.data()) / sizeof(float);
    first_ = storage_.data() + -misalignment % kLineFloats;
  }
  ScratchRows(ScratchRows&&) = default;

  float* row(std::size_t index) const { return first_ + index * stride_; }

 private:
  std::vector<float> storage_;
  std::size_t stride_;
  float* first_;
};

}  // namespace lexcontrast
