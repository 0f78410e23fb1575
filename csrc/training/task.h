// What the workers of a run are given, and what they give back.
#pragma once

#include <cstdint>
#include <vector>

#include "training/bags.h"
#include "training/contrast.h"
#include "training/hot_rows.h"
#include "training/kernel.h"
#include "training/sampling.h"

namespace lexcontrast {

enum class Algorithm { kSkipGram, kCbow };

// Only the two tables change.
struct Task {
  const Kernel& kernel;
  GuardedTable word_vectors, context_vectors;
  Algorithm algorithm;
  int dimensions, window, negative;
  bool shrink_windows;
  std::vector<float> keep_probability;
  AliasSampler noise;
  const Bags* bags;          // or null
  const Contrast* contrast;  // or null
  // A worker passes on its changes to the common words after a round of this many batches.
  int round_batches;
};

// Rounds a loss to a multiple of 2^-20. Sums of those are exact, and so are the same wherever a
// checkpoint breaks an epoch.
inline double summable(double loss) { return (loss + 0x1p32) - 0x1p32; }

struct Tally {
  std::uint64_t tokens = 0, kept_tokens = 0, pairs = 0, noise_pairs = 0;
  // The logarithms would cost more than the training, so the loss comes from a sample of pairs.
  std::uint64_t scored_pairs = 0;
  double skipgram_loss = 0;
  std::uint64_t contrast_steps = 0;
  double contrast_loss = 0;

  Tally& operator+=(const Tally& other) {
    tokens += other.tokens;
    kept_tokens += other.kept_tokens;
    pairs += other.pairs;
    noise_pairs += other.noise_pairs;
    scored_pairs += other.scored_pairs;
    skipgram_loss += other.skipgram_loss;
    contrast_steps += other.contrast_steps;
    contrast_loss += other.contrast_loss;
    return *this;
  }
};

}  // namespace lexcontrast
