// Skip-gram: each token's vector is scored against each word of its window. A token with n context
// words meets n * negative different draws from the pool, so each pair has noise of its own.
#pragma once

#include <vector>

#include "training/tiles.h"

namespace lexcontrast {

class SkipGramTiles final : public Tiles {
 public:
  SkipGramTiles(const Task& task, Workspace& space);
  void train(const Run& run, float rate) override;

 private:
  int lay_out_columns(const Run& run);

  std::vector<unsigned> context_masks_;
};

}  // namespace lexcontrast
