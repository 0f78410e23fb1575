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
  // Which row stands in each column, and whom it meets. A source of 0 or more is a place in the
  // stretch of tokens that the windows cover, and one below 0 counts back in the noise pool.
  struct Layout {
    std::vector<int> sources;
    std::vector<Signs> signs;
    int tail_sources[kFoldedColumns];
    int columns = 0, pairs = 0;
  };

  const Layout& layout_for(const Run& run);
  void lay_out(const Run& run, Layout& layout);

  // For each reach, the layout of a tile whose windows no line's end cuts short. Most are such.
  std::vector<Layout> whole_;
  Layout cut_;
  std::vector<unsigned> masks_;
  std::vector<float*> contexts_;
};

}  // namespace lexcontrast
