// CBOW: the mean of the word vectors in a token's window is scored against that token's context
// row, and against `negative` noise words.
#pragma once

#include <vector>

#include "training/tiles.h"

namespace lexcontrast {

class CbowTiles final : public Tiles {
 public:
  CbowTiles(const Task& task, Workspace& space);
  void train(const Run& run, float rate) override;

 private:
  void lay_out_columns(const Run& run, unsigned trained);

  // Each token's mean, and then each as it was before the step.
  ScratchRows means_;
  // The rows of all the tile's windows, and for each token those of its own.
  std::vector<float*> span_, windows_;
  std::vector<float> shares_;
  std::vector<Signs> signs_;
};

}  // namespace lexcontrast
