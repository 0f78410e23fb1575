#include "training/tiles.h"

#include <algorithm>
#include <cmath>

namespace lexcontrast {
namespace {

constexpr int kTilesPerLossSample = 256;

template <typename Signs>
constexpr std::array<Signs, 1 << kTileWords> signs_of_masks(float sign) {
  std::array<Signs, 1 << kTileWords> table{};
  for (int mask = 0; mask < 1 << kTileWords; ++mask) {
    for (int w = 0; w < kTileWords; ++w) table[mask].values[w] = mask >> w & 1 ? sign : 0;
  }
  return table;
}

// A row that stands many times in a panel takes all those steps at once, and can diverge. Three
// things prevent that. A panel is cut to hold the commonest noise word about once. Past this share
// of the noise even the shortest panel holds a word twice, so its pairs weigh less. And a word that
// fills half of a tile shares one learning rate among its places.
constexpr float kLargestNoiseShare = 1.0f / (AliasSampler::kCommonest + 1);

int panel_rows(const AliasSampler& noise) {
  return 2 * std::clamp(static_cast<int>(0.5f / noise.commonest()[0].share), kFoldedColumns,
                        kMostPanelRows / 2);
}

}  // namespace

const std::array<Tiles::Signs, 1 << kTileWords> Tiles::kNoiseSigns = signs_of_masks<Signs>(-1);
const std::array<Tiles::Signs, 1 << kTileWords> Tiles::kObservedSigns = signs_of_masks<Signs>(+1);

Tiles::Tiles(const Task& task, Workspace& space, int most_columns, int pool_size, int pool_renewal)
    : task_(task),
      space_(space),
      noise_(task.noise, space.contexts, pool_size, pool_renewal),
      blank_(1, task.context_vectors.stride),
      columns_(most_columns),
      scratch_(kTileWords, task.context_vectors.stride),
      lightened_(most_columns + 1),
      scores_(most_columns) {
  tile_.columns = columns_.data();
  tile_.panel_rows = panel_rows(task.noise);
  tile_.scratch = scratch_.row(0);
}

void Tiles::begin_chunk() {
  noise_.fill(space_.random);
  number_ = 0;
}

void Tiles::look_ahead(const Token* words, const Token* contexts) {
  upcoming_.assign(noise_.upcoming().begin(), noise_.upcoming().end());
  for (int w = 0; w < kTileWords; ++w)
    upcoming_.push_back(space_.contexts.row(contexts[kLookAhead + w].id));
  space_.words.list_upcoming(words, upcoming_);
  tile_.upcoming = upcoming_.data();
  tile_.upcoming_count = static_cast<int>(upcoming_.size());
}

void Tiles::descend(const Run& run, const Signs* signs, int pairs, float rate) {
  set_rates(run, rate);
  if (task_.noise.commonest()[0].share > kLargestNoiseShare) signs = lighten(signs);
  tile_.signs = &signs->values;
  const bool is_scored = number_++ % kTilesPerLossSample == 0;
  task_.kernel.train_tile(tile_, task_.dimensions, is_scored ? &scores_[0].values : nullptr);
  if (is_scored) add_loss();
  space_.tally.pairs += pairs;
  space_.tally.noise_pairs += pairs * task_.negative;
  noise_.renew(space_.random);
}

void Tiles::set_rates(const Run& run, float rate) {
  std::fill_n(tile_.rates, kColumnSlots, rate);
  // Of three places in six, two are at most two apart. That is rare, and quick to rule out.
  bool is_crowded = false;
  for (int w = 0; w < kTileWords - 1; ++w) {
    const WordId id = run.tokens[w].id;
    is_crowded |= (id == run.tokens[w + 1].id) | (id == run.tokens[w + 2].id);
  }
  if (!is_crowded) return;
  for (int w = 0; w < run.count; ++w) {
    int places = 0;
    for (int other = 0; other < run.count; ++other) {
      places += run.tokens[other].id == run.tokens[w].id;
    }
    if (2 * places >= kTileWords) tile_.rates[w] /= places;
  }
}

// Observed and noise pairs alike, so the best score for each stays the same.
const Tiles::Signs* Tiles::lighten(const Signs* signs) {
  std::copy_n(signs, tile_.column_count, lightened_.begin());
  for (const auto& [id, share] : task_.noise.commonest()) {
    if (share <= kLargestNoiseShare) break;
    const float* const context = space_.contexts.row(id);
    const float weight = kLargestNoiseShare / share;
    for (int c = 0; c < tile_.column_count; ++c) {
      const float head = columns_[c] == context ? weight : 1;
      const float tail = c >= kFoldedColumns ? head : tile_.tails[c] == context ? weight : 1;
      for (int w = 0; w < kTileWords; ++w) lightened_[c].values[w] *= w > c ? tail : head;
    }
  }
  return lightened_.data();
}

void Tiles::add_loss() {
  Tally& tally = space_.tally;
  for (int c = 0; c < tile_.column_count; ++c) {
    // One logarithm serves a column: its six factors are each at most 2.
    float product = 1;
    for (int w = 0; w < kTileWords; ++w) {
      const float sign = tile_.signs[c][w], score = scores_[c].values[w];
      const float agreement = sign > 0 ? score : -score;
      if (sign == 0) continue;
      product *= 1 + std::exp(-std::abs(agreement));
      tally.skipgram_loss += summable(std::max(-agreement, 0.0f));
      tally.scored_pairs += sign > 0;
    }
    tally.skipgram_loss += summable(std::log(product));
  }
}

}  // namespace lexcontrast
