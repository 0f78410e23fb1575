#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "training/hogwild.h"
#include "training/kernel.h"

namespace lexcontrast {

// One worker's view of a table, with its own copy of the commonest words' rows. Nearly every tile
// writes some of those, and passing them between cores would cost as much as the arithmetic.
class HotRows {
 public:
  HotRows(const HogwildTable& shared, std::size_t rows, int workers)
      : shared_(shared),
        rows_(workers > 1 ? std::min(rows, shared.rows) : 0),
        // Within a chunk, every worker makes much the same correction to such a row, and their sum
        // would overshoot. Merging is stable up to a share of about (pi / 2) / (workers - 1 / 2).
        share_(1.4f / (workers - 0.5f)),
        // That alone would slow the row's steady drift. With this, the drift is the full sum.
        momentum_((1 - share_) / (share_ * workers)),
        merged_(shared.data, shared.data + rows_ * shared.stride),
        storage_(merged_.size() + kLineFloats) {
    const auto misalignment = reinterpret_cast<std::uintptr_t>(storage_.data()) / sizeof(float);
    own_ = storage_.data() + -misalignment % kLineFloats;
    std::copy(merged_.begin(), merged_.end(), own_);
  }
  HotRows(const HotRows&) = delete;

  float* row(WordId id) const {
    float* const tables[] = {shared_.data, own_};  // a branch here could not be predicted
    return tables[id < rows_] + id * shared_.stride;
  }

  // Passes on this worker's changes, and takes up the others'.
  void merge() {
    for (std::size_t i = 0; i < merged_.size(); ++i) {
      const float value = shared_.data[i] + share_ * (own_[i] - merged_[i]);
      own_[i] = value + momentum_ * (value - merged_[i]);
      shared_.data[i] = merged_[i] = value;
    }
  }

 private:
  HogwildTable shared_;
  std::size_t rows_;
  float share_, momentum_;
  std::vector<float> merged_, storage_;
  float* own_;
};

}  // namespace lexcontrast
