#pragma once

#include <cstdint>
#include <vector>

#include "training/kernel.h"

namespace lexcontrast {

// Starts to fetch every cache line of an array.
template <typename T>
void prefetch(const T* first, std::size_t count) {
  const char* const end = reinterpret_cast<const char*>(first + count);
  for (const char* at = reinterpret_cast<const char*>(first); at < end; at += 64)
    __builtin_prefetch(at);
  __builtin_prefetch(end - 1);
  // GCC takes a function that only prefetches for one with no effect, and drops its calls.
  asm volatile("");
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
