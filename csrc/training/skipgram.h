// Skip-gram's policy: which tokens are kept, which pairs they form, and which noise they meet.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "training/contrast.h"
#include "training/hogwild.h"
#include "training/hot_rows.h"
#include "training/kernel.h"
#include "training/sampling.h"

namespace lexcontrast {

// What all workers share. Only the two tables change.
struct SkipGram {
  const Kernel* kernel;
  HogwildTable word_vectors, context_vectors;
  int dimensions, window, negative;
  std::vector<float> keep_probability;
  AliasSampler noise;
  const Contrast* contrast;  // null for plain skip-gram
  std::size_t hot_rows;      // how many leading rows each worker keeps a copy of
};

// A stretch of the corpus. Its windows may reach past its ends.
struct Chunk {
  std::span<const WordId> corpus;
  std::size_t begin, end;
  float first_rate, last_rate;
  Random random;
};

struct Tally {
  std::uint64_t tokens = 0, kept_tokens = 0, pairs = 0, noise_pairs = 0;
  // The logarithms would cost more than the training, so the loss comes from a sample of pairs.
  std::uint64_t scored_pairs = 0;
  double skipgram_loss = 0;
  std::uint64_t contrast_steps = 0;
  double contrast_loss = 0;

  Tally& operator+=(const Tally& other);
};

// Everything that one thread changes, apart from the weights.
class alignas(128) Worker {
 public:
  Worker(const SkipGram& model, int workers);
  void train(const Chunk& chunk);
  const Tally& tally() const { return tally_; }

 private:
  struct Token {
    WordId id;
    std::int32_t line;
  };
  struct Column {
    float values[kColumnSlots];
  };

  bool keeps(WordId id);
  void subsample(const Chunk& chunk);
  void gather_margin(const Chunk& chunk, int direction, std::int32_t line, Token* out);
  void lay_out_columns(int first, int reach, Tile& tile);
  int list_upcoming(int first);
  void add_loss(int column_count);

  const SkipGram& model_;
  HotRows words_, contexts_;
  Random random_;
  Tally tally_;
  // Kept tokens. Those in [margin_, end_) are trained; the rest serve only as context.
  std::vector<Token> tokens_;
  int margin_, end_ = 0;
  // The noise rows in use, oldest first from noise_first_, and how many are renewed for each tile.
  std::vector<float*> noise_;
  int noise_first_ = 0, noise_pool_, noise_renewal_;
  std::vector<float*> columns_;
  std::vector<Column> signs_, scores_;
  std::vector<const float*> upcoming_;
  std::vector<unsigned> context_masks_;
  // Zeros that stand in for a missing word or column.
  std::vector<float> blank_;
};

}  // namespace lexcontrast
