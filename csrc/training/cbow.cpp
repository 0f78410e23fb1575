#include "training/cbow.h"

#include <algorithm>
#include <bit>

namespace lexcontrast {
namespace {

// The noise is renewed over this many tiles.
constexpr int kTilesPerPool = 3;
// The word vectors' learning rate, as a multiple of the contexts'. A word gets only its share of a
// mean's step, and at the rates that suit skip-gram would be left half trained.
constexpr float kWordPace = 10;

}  // namespace

CbowTiles::CbowTiles(const Task& task, Workspace& space)
    : Tiles(task, space, kFoldedColumns + task.negative + 1, task.negative,
            (task.negative + kTilesPerPool - 1) / kTilesPerPool),
      means_(2 * kTileWords, task.word_vectors.stride),
      span_(2 * task.window + kTileWords),
      windows_(kTileWords * 2 * task.window),
      shares_(2 * task.window),
      signs_(columns_.size() + 1) {
  for (int w = 0; w < kTileWords; ++w) tile_.words[w] = means_.row(w);
}

void CbowTiles::train(const Run& run, float rate) {
  const int reach = run.reach, room = 2 * task_.window;
  for (int at = 0; at < 2 * reach + kTileWords; ++at) {
    span_[at] = space_.words.row(run.tokens[at - reach].id);
  }
  look_ahead(run.tokens + task_.window, run.tokens);

  int sizes[kTileWords] = {};
  unsigned trained = 0;
  for (int w = 0; w < kTileWords; ++w) {
    float** const window = &windows_[w * room];
    if (w < run.count) {
      const int before = std::min<int>(run.tokens[w].before, reach);
      sizes[w] = before + std::min<int>(run.tokens[w].after, reach);
      for (int i = 0; i < sizes[w]; ++i) window[i] = span_[reach + w - before + i + (i >= before)];
    }
    trained |= unsigned{sizes[w] > 0} << w;
    task_.kernel.average(window, sizes[w], task_.dimensions, means_.row(w),
                         means_.row(kTileWords + w));
  }

  lay_out_columns(run, trained);
  descend(run, signs_.data(), std::popcount(trained), rate);

  // The slope of a mean of n rows in each of them is 1 / n (Irsoy and others 2020).
  for (int w = 0; w < kTileWords; ++w) {
    if (!sizes[w]) continue;
    std::fill_n(shares_.begin(), sizes[w], kWordPace / sizes[w]);
    task_.kernel.spread(means_.row(w), means_.row(kTileWords + w), &windows_[w * room],
                        shares_.data(), sizes[w], task_.dimensions);
  }
}

// `trained` has a bit for each token that has a window.
void CbowTiles::lay_out_columns(const Run& run, unsigned trained) {
  // A token's own context row meets only its own mean, so folded columns 0, 2 and 4 hold two each.
  for (int c = 0; c < kFoldedColumns; c += 2) {
    columns_[c] = space_.contexts.row(run.tokens[c].id);
    tile_.tails[c] = space_.contexts.row(run.tokens[c + 1].id);
    signs_[c] = kObservedSigns[trained & 3u << c];
  }
  // Noise takes columns 1 and 3, and those from 5 on.
  float* const* const noise = noise_.upcoming().data() - task_.negative;
  const int places = std::max(task_.negative + task_.negative % 2, 2);
  for (int k = 0; k < places; ++k) {
    const int c = k < 2 ? 2 * k + 1 : k + 3;
    const bool is_needed = k < task_.negative;
    columns_[c] = is_needed ? noise[k] : blank_.row(0);
    signs_[c] = kNoiseSigns[is_needed ? trained : 0];
    if (k < 2) tile_.tails[c] = columns_[c];
  }
  tile_.column_count = places + 3;
}

}  // namespace lexcontrast
