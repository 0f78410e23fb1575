// Random numbers, and drawing from weighted lists in constant time.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace lexcontrast {

// SplitMix64: one word of state, so that each chunk of the corpus can have a stream of its own.
class Random {
 public:
  explicit Random(std::uint64_t seed = 0) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }
  std::uint32_t below(std::uint32_t bound) { return ((next() >> 32) * bound) >> 32; }
  float unit() { return static_cast<float>(static_cast<std::int32_t>(next() >> 40)) * 0x1p-24f; }
  // An unrelated stream for each value of `key`.
  Random fork(std::uint64_t key) const { return Random(Random(Random(*this).next() ^ key).next()); }

 private:
  std::uint64_t state_;
};

// Walker's alias method.
class AliasSampler {
 public:
  explicit AliasSampler(std::span<const double> weights);

  static constexpr std::size_t kCommonest = 4;
  struct Share {
    std::uint32_t index;
    float share;
  };
  // The few that are drawn most often, commonest first.
  std::span<const Share> commonest() const { return commonest_; }

  // A draw has two steps, so that other work can be done while its cell comes from memory.
  std::uint64_t ticket(Random& random) const {
    const std::uint64_t bits = random.next();
    __builtin_prefetch(&cells_[cell_of(bits)]);
    return bits;
  }
  std::uint32_t redeem(std::uint64_t bits) const {
    const std::uint32_t index = cell_of(bits);
    const Cell cell = cells_[index];
    // A mask, since a branch here could not be predicted.
    const std::uint32_t own = -std::uint32_t{static_cast<std::uint32_t>(bits) < cell.threshold};
    return (index & own) | (cell.alias & ~own);
  }

 private:
  struct Cell {
    std::uint32_t threshold, alias;
  };

  std::uint32_t cell_of(std::uint64_t bits) const { return ((bits >> 32) * cells_.size()) >> 32; }

  std::vector<Cell> cells_;
  std::vector<Share> commonest_;
};

}  // namespace lexcontrast
