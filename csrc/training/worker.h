// One thread's work: a chunk of the corpus at a time, in rounds, each of many tiles.
#pragma once

#include <memory>
#include <span>

#include "training/task.h"
#include "training/tiles.h"
#include "training/tokens.h"

namespace lexcontrast {

// A stretch of the corpus. Its windows may reach past its ends.
struct Chunk {
  std::span<const WordId> corpus;
  std::size_t begin, end;
  float first_rate, last_rate;
  Random random;
};

class alignas(128) Worker {
 public:
  explicit Worker(const Task& task);

  // Starts a new tally, from the tables as they are now.
  void begin();
  void train(const Chunk& chunk);
  // Leaves all of its work in the tables.
  const Tally& finish();

 private:
  void end_round();
  void step_contrast(const Run& run, float rate);

  const Task& task_;
  Workspace space_;
  KeptTokens tokens_;
  std::unique_ptr<Tiles> tiles_;
  int batches_ = 0;  // in this round
};

}  // namespace lexcontrast
