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
        rows_(8 * (size + renewal)),
        tickets_(renewal) {}

  void fill(Random& random) {
    end_ = size_ + tickets_.size();
    for (std::size_t i = 0; i < end_; ++i)
      rows_[i] = contexts_.row(sampler_.redeem(sampler_.ticket(random)));
    for (std::uint64_t& ticket : tickets_) ticket = sampler_.ticket(random);
  }

  void renew(Random& random) {
    if (end_ + tickets_.size() > rows_.size()) {
      std::copy_n(&rows_[end_ - size_], size_, rows_.begin());
      end_ = size_;
    }
    for (std::uint64_t& ticket : tickets_) {
      rows_[end_++] = contexts_.row(sampler_.redeem(ticket));
      ticket = sampler_.ticket(random);
    }
  }

  // The rows that join at the next renewal. Those in the pool stand just before them, newest last.
  std::span<float* const> upcoming() const {
    return {&rows_[end_ - tickets_.size()], tickets_.size()};
  }

 private:
  const AliasSampler& sampler_;
  const HotRows& contexts_;
  std::size_t size_, end_ = 0;
  // The pool slides along this, and moves back to the start now and then.
  std::vector<float*> rows_;
  std::vector<std::uint64_t> tickets_;
};

}  // namespace lexcontrast
