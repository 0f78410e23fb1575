#include "training/skipgram.h"

#include <algorithm>
#include <numeric>

namespace lexcontrast {
namespace {

// The noise that the mean tile needs is renewed over this many tiles.
constexpr int kTilesPerPool = 10;

// Longer layouts would take much memory, and their tiles are slow enough to hide the work.
constexpr int kLongestKeptReach = 16;

int pool_size(const Task& task) { return 2 * task.window * task.negative; }

int pool_renewal(const Task& task) {
  const int mean_pairs = task.shrink_windows ? task.window + 1 : 2 * task.window;
  return (mean_pairs * task.negative + kTilesPerPool - 1) / kTilesPerPool;
}

}  // namespace

SkipGramTiles::SkipGramTiles(const Task& task, Workspace& space)
    : Tiles(task, space, pool_size(task) + 2 * task.window + kTileWords + 1, pool_size(task),
            pool_renewal(task)),
      whole_(kLongestKeptReach + 1),
      masks_(2 * task.window + kTileWords + 1),
      contexts_(masks_.size()) {}

void SkipGramTiles::train(const Run& run, float rate) {
  for (int w = 0; w < kTileWords; ++w) {
    tile_.words[w] = w < run.count ? space_.words.row(run.tokens[w].id) : blank_.row(0);
  }
  look_ahead(run.tokens, run.tokens + task_.window);
  const int span = 2 * run.reach + kTileWords;
  for (int at = 0; at < span; ++at)
    contexts_[at] = space_.contexts.row(run.tokens[at - run.reach].id);
  contexts_[span] = blank_.row(0);

  const Layout& layout = layout_for(run);
  float* const* const origins[] = {contexts_.data(), noise_.upcoming().data()};
  const auto row = [&](int source) { return origins[source < 0][source]; };
  std::transform(layout.sources.begin(), layout.sources.begin() + layout.columns, columns_.begin(),
                 row);
  std::transform(layout.tail_sources, layout.tail_sources + kFoldedColumns, tile_.tails, row);
  tile_.column_count = layout.columns;
  descend(run, layout.signs.data(), layout.pairs, rate);
}

const SkipGramTiles::Layout& SkipGramTiles::layout_for(const Run& run) {
  const int reach = run.reach;
  const bool is_whole = run.count == kTileWords && reach <= kLongestKeptReach &&
                        std::all_of(run.tokens, run.tokens + kTileWords, [&](const Token& token) {
                          return std::min(token.before, token.after) >= reach;
                        });
  Layout& layout = is_whole ? whole_[reach] : cut_;
  if (!is_whole || !layout.columns) lay_out(run, layout);
  return layout;
}

void SkipGramTiles::lay_out(const Run& run, Layout& layout) {
  const int reach = run.reach, negative = task_.negative;
  const int span = 2 * reach + kTileWords, blank = span;
  layout.sources.resize(
      std::max<std::size_t>(layout.sources.size(), 2 * reach * negative + span + 1));
  layout.signs.resize(layout.sources.size() + 1);

  // Bit w of a context's mask is toggled where word w's window starts and ends.
  unsigned* const masks = masks_.data();
  std::fill_n(masks, span + 1, 0);
  int pairs[kTileWords] = {};
  for (int w = 0; w < run.count; ++w) {
    const int centre = w + reach;
    const int low = centre - std::min<int>(run.tokens[w].before, reach);
    const int high = centre + std::min<int>(run.tokens[w].after, reach);
    for (const int edge : {low, centre, centre + 1, high + 1}) masks[edge] ^= 1u << w;
    pairs[w] = high - low;
  }
  for (int at = 1; at < span; ++at) masks[at] ^= masks[at - 1];

  // Context c is in the windows of words 0 to c at most, and its twin in those of the others.
  const int window_size = 2 * reach + 1;
  int* const sources = layout.sources.data();
  Signs* const signs = layout.signs.data();
  for (int c = 0; c < kFoldedColumns; ++c) {
    const int twin = c + window_size;
    const unsigned twin_mask = twin < kFoldedColumns ? 0 : masks[twin];
    sources[c] = masks[c] ? c : blank;
    layout.tail_sources[c] = twin_mask ? twin : blank;
    signs[c] = kObservedSigns[masks[c] | twin_mask];
  }

  // A word with n contexts takes part in the first n groups of noise. The other contexts are dealt
  // among the groups, which keeps each panel's step balanced.
  const int groups = *std::max_element(pairs, pairs + kTileWords);
  int column = kFoldedColumns, noise = 0;
  for (int group = 0, at = kFoldedColumns; group < groups; ++group) {
    for (; at * groups < (group + 1) * window_size; ++at) {
      sources[column] = at;
      signs[column] = kObservedSigns[masks[at]];
      column += masks[at] != 0;
    }
    unsigned mask = 0;
    for (int w = 0; w < kTileWords; ++w) mask |= unsigned{pairs[w] > group} << w;
    for (int k = 0; k < negative; ++k, ++column) {
      sources[column] = --noise;
      signs[column] = kNoiseSigns[mask];
    }
  }
  if ((column - kFoldedColumns) % 2) {
    sources[column] = blank;
    signs[column++] = Signs{};
  }
  layout.columns = column;
  layout.pairs = std::accumulate(pairs, pairs + kTileWords, 0);
}

}  // namespace lexcontrast
