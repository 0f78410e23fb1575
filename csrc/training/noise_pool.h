#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "training/hot_rows.h"
#include "training/sampling.h"

namespace lexcontrast {

// The context rows that serve as noise. Fetching a row costs more than using it, so each stays for
// several tiles: after each tile, the oldest few make way for new ones.
class NoisePool {
 public:
  NoisePool(const AliasSampler& sampler, const HotRows& contexts, int size, int renewal)
      : sampler_(sampler),
        contexts_(contexts),
        size_(size),
        renewal_(renewal),
        rows_(size + (kTilesPerDraw + 1) * renewal) {}

  void fill(Random& random) { draw(rows_.begin(), random); }

  void renew(Random& random) {
    oldest_ += renewal_;
    if (oldest_ <= kTilesPerDraw * renewal_) return;
    draw(std::copy(rows_.begin() + oldest_, rows_.end(), rows_.begin()), random);
  }

  // The rows that join at the next renewal. Those in the pool stand just before them, newest last.
  std::span<float* const> upcoming() const {
    return {&rows_[oldest_ + size_], std::size_t(renewal_)};
  }

 private:
  // Noise is drawn for many tiles at once, so that the sampler's cache misses overlap.
  static constexpr int kTilesPerDraw = 32;

  void draw(std::vector<float*>::iterator from, Random& random) {
    std::generate(from, rows_.end(), [&] { return contexts_.row(sampler_.draw(random)); });
    oldest_ = 0;
  }

  const AliasSampler& sampler_;
  const HotRows& contexts_;
  int size_, renewal_, oldest_ = 0;
  std::vector<float*> rows_;
};

}  // namespace lexcontrast
