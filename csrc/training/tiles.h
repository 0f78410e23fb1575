// What skip-gram and CBOW share: both train six neighbouring tokens at a time, by filling in a
// Tile and handing it to the kernel.
#pragma once

#include <array>
#include <vector>

#include "training/noise_pool.h"
#include "training/task.h"
#include "training/word_rows.h"

namespace lexcontrast {

// All that one thread changes, apart from the weights.
struct Workspace {
  WordRows words;
  HotRows contexts;
  Random random;
  Tally tally;
};

// The tokens of one tile. Only the last of a chunk has fewer than kTileWords.
struct Run {
  const Token* tokens;
  int count;
  int reach;  // the window's size, which they share
};

class Tiles {
 public:
  virtual ~Tiles() = default;

  void begin_chunk();
  virtual void train(const Run& run, float rate) = 0;

 protected:
  struct Signs {
    float values[kColumnSlots];
  };
  // For each set of a tile's words, as bits: -1 or +1 for each of them, and 0 for the others.
  static const std::array<Signs, 1 << kTileWords> kNoiseSigns, kObservedSigns;

  Tiles(const Task& task, Workspace& space, int most_columns, int pool_size, int pool_renewal);

  // Starts a new list of rows to fetch: those that later tiles need as words, as contexts, and as
  // noise. The arguments are this tile's six newest words and contexts.
  void look_ahead(const Token* words, const Token* contexts);
  // Trains the tile as it has been filled in, counts its pairs, and renews the noise.
  void descend(const Run& run, const Signs* signs, int pairs, float rate);

  const Task& task_;
  Workspace& space_;
  NoisePool noise_;
  // Zeros that stand in for a missing word or column.
  ScratchRows blank_;
  std::vector<float*> columns_;
  Tile tile_{};

 private:
  void set_rates(const Run& run, float rate);
  const Signs* lighten(const Signs* signs);
  void add_loss();

  std::vector<const float*> upcoming_;
  ScratchRows scratch_;
  std::vector<Signs> lightened_, scores_;
  int number_ = 0;
};

}  // namespace lexcontrast
