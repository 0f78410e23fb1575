#include "training/skipgram.h"

#include <algorithm>

namespace lexcontrast {
namespace {

// The noise that the mean tile needs is renewed over this many tiles.
constexpr int kTilesPerPool = 10;

int pool_size(const Task& task) { return 2 * task.window * task.negative; }

int pool_renewal(const Task& task) {
  const int mean_pairs = task.shrink_windows ? task.window + 1 : 2 * task.window;
  return (mean_pairs * task.negative + kTilesPerPool - 1) / kTilesPerPool;
}

}  // namespace

SkipGramTiles::SkipGramTiles(const Task& task, Workspace& space)
    : Tiles(task, space, pool_size(task) + 2 * task.window + kTileWords + 1, pool_size(task),
            pool_renewal(task)),
      context_masks_(2 * task.window + kTileWords + 1) {}

void SkipGramTiles::train(const Run& run, float rate) {
  for (int w = 0; w < kTileWords; ++w) {
    tile_.words[w] = w < run.count ? space_.words.row(run.tokens[w].id) : blank_.row(0);
    upcoming_[2 * w] = space_.words.place(run.tokens[kTileWords + w].id);
    upcoming_[2 * w + 1] = space_.contexts.row(run.tokens[kTileWords + task_.window + w].id);
  }
  descend(run, lay_out_columns(run), rate);
}

// Returns the number of observed pairs.
int SkipGramTiles::lay_out_columns(const Run& run) {
  // Bit w of a context's mask is toggled where word w's window starts and ends.
  const int reach = run.reach;
  const Token* const span = run.tokens - reach;
  const int span_size = 2 * reach + kTileWords;
  unsigned* const masks = context_masks_.data();
  std::fill_n(masks, span_size + 1, 0);
  int pairs[kTileWords] = {}, rounds = 0, all_pairs = 0;
  for (int w = 0; w < run.count; ++w) {
    const int centre = w + reach;
    const int low = centre - std::min<int>(run.tokens[w].before, reach);
    const int high = centre + std::min<int>(run.tokens[w].after, reach);
    for (const int edge : {low, centre, centre + 1, high + 1}) masks[edge] ^= 1u << w;
    all_pairs += pairs[w] = high - low;
    rounds = std::max(rounds, pairs[w]);
  }

  for (int at = 1; at < span_size; ++at) masks[at] ^= masks[at - 1];
  const HotRows& contexts = space_.contexts;
  const auto context = [&](int at, unsigned mask) {
    return mask ? contexts.row(span[at].id) : blank_.row(0);
  };

  // Context c is in the windows of words 0 to c at most, and its twin in those of the others.
  const int window_size = 2 * reach + 1;
  for (int c = 0; c < kFoldedColumns; ++c) {
    const int twin = c + window_size;
    const unsigned twin_mask = twin < kFoldedColumns ? 0 : masks[twin];
    columns_[c] = context(c, masks[c]);
    tile_.tails[c] = context(twin, twin_mask);
    signs_[c] = kObservedSigns[masks[c] | twin_mask];
  }

  // The other contexts are dealt among the rounds of noise, which keeps each panel's step balanced.
  float** column = &columns_[kFoldedColumns];
  Signs* sign = &signs_[kFoldedColumns];
  float* const* noise = noise_.upcoming().data();
  const int negative = task_.negative;
  for (int round = 0, at = kFoldedColumns; round < rounds; ++round) {
    for (; at * rounds < (round + 1) * window_size; ++at) {
      const unsigned context_mask = masks[at];
      *column = contexts.row(span[at].id);
      *sign = kObservedSigns[context_mask];
      column += context_mask != 0;
      sign += context_mask != 0;
    }
    unsigned mask = 0;
    for (int w = 0; w < kTileWords; ++w) mask |= unsigned{pairs[w] > round} << w;
    noise -= negative;
    for (int k = 0; k < negative; ++k) {
      *column++ = noise[k];
      *sign++ = kNoiseSigns[mask];
    }
  }
  if ((column - &columns_[kFoldedColumns]) % 2) {
    *column++ = blank_.row(0);
    *sign = Signs{};
  }
  tile_.column_count = static_cast<int>(column - columns_.data());
  return all_pairs;
}

}  // namespace lexcontrast
