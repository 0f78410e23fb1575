// Six neighbouring tokens form a tile, and share one dynamic window size and one pool of noise
// words. A token with n context words meets n * negative different draws from the pool, so each
// pair has noise of its own, as in word2vec. Sharing turns the work into small matrix products.
#include "training/skipgram.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

namespace lexcontrast {
namespace {

// The pool is renewed over this many tiles: fetching a row costs more than using it.
constexpr int kTilesPerPool = 10;
constexpr int kTilesPerLossSample = 256;
// Noise is drawn for many tiles at once, so that the sampler's cache misses overlap.
constexpr int kTilesPerDraw = 32;
constexpr std::int32_t kNoLine = INT32_MIN;
// How far a window looks outside its chunk for tokens that survive subsampling.
constexpr std::size_t kLongestMarginSearch = 1 << 14;

// A word that stands many times in a panel takes all those steps at once, and can diverge. So a
// panel is cut to hold the commonest word about once.
int panel_rows(const AliasSampler& noise) {
  return 2 * std::clamp(static_cast<int>(0.5 / noise.largest_share()), kFoldedColumns,
                        kMostPanelRows / 2);
}

}  // namespace

Tally& Tally::operator+=(const Tally& other) {
  tokens += other.tokens;
  kept_tokens += other.kept_tokens;
  pairs += other.pairs;
  noise_pairs += other.noise_pairs;
  scored_pairs += other.scored_pairs;
  skipgram_loss += other.skipgram_loss;
  contrast_steps += other.contrast_steps;
  contrast_loss += other.contrast_loss;
  return *this;
}

Worker::Worker(const SkipGram& model, int workers)
    : model_(model),
      words_(model.word_vectors, model.hot_rows, workers),
      contexts_(model.context_vectors, model.hot_rows, workers),
      margin_(model.window),
      noise_pool_(2 * model.window * model.negative),
      // The mean window holds window + 1 pairs.
      noise_renewal_(((model.window + 1) * model.negative + kTilesPerPool - 1) / kTilesPerPool),
      columns_(noise_pool_ + 2 * model.window + kTileWords + 1),
      signs_(columns_.size()),
      scores_(columns_.size()),
      upcoming_(noise_renewal_ + 2 * kTileWords),
      context_masks_(2 * model.window + kTileWords + 1),
      blank_(model.word_vectors.stride) {
  noise_.resize(noise_pool_ + (kTilesPerDraw + 1) * noise_renewal_);
}

inline bool Worker::keeps(WordId id) {
  if (id >= model_.keep_probability.size()) {
    throw std::invalid_argument("a corpus id is outside the vocabulary");
  }
  return random_.unit() < model_.keep_probability[id];
}

void Worker::gather_margin(const Chunk& chunk, int direction, std::int32_t line, Token* out) {
  // Stepping back from zero wraps around, which the bound catches too.
  std::size_t at = direction < 0 ? chunk.begin - 1 : chunk.end;
  for (std::size_t searched = 0, found = 0;
       at < chunk.corpus.size() && searched < kLongestMarginSearch && found < std::size_t(margin_);
       at += direction, ++searched) {
    const WordId id = chunk.corpus[at];
    if (id == kLineEnd) break;
    if (keeps(id)) out[direction * static_cast<int>(found++)] = {id, line};
  }
}

void Worker::subsample(const Chunk& chunk) {
  // The slack covers the last tile and the look-ahead past it.
  const int slack = margin_ + 3 * kTileWords;
  tokens_.resize(margin_ + (chunk.end - chunk.begin) + slack);
  int end = margin_;
  std::int32_t line = 0;
  for (const WordId id : chunk.corpus.subspan(chunk.begin, chunk.end - chunk.begin)) {
    if (id == kLineEnd) {
      ++line;
    } else {
      tokens_[end] = {id, line};
      end += keeps(id);
    }
  }
  end_ = end;
  std::fill_n(tokens_.begin(), margin_, Token{0, kNoLine});
  std::fill_n(tokens_.begin() + end_, slack, Token{0, kNoLine});
  gather_margin(chunk, -1, 0, &tokens_[margin_ - 1]);
  gather_margin(chunk, +1, line, &tokens_[end_]);
  tally_.tokens += chunk.end - chunk.begin - line;
  tally_.kept_tokens += end_ - margin_;
}

// Gives its columns and signs to the tile that starts at token `first`.
void Worker::lay_out_columns(int first, int reach, Tile& tile) {
  // For each set of the tile's words, as bits: the signs of noise, then those of observed pairs.
  static constexpr auto kSigns = [] {
    std::array<std::array<Column, 1 << kTileWords>, 2> table{};
    for (int mask = 0; mask < 1 << kTileWords; ++mask) {
      for (int w = 0; w < kTileWords; ++w) {
        table[0][mask].values[w] = -(mask >> w & 1);
        table[1][mask].values[w] = mask >> w & 1;
      }
    }
    return table;
  }();

  // Bit w of a context's mask is toggled where word w's window starts and ends.
  const Token* const span = &tokens_[first - reach];
  const int span_size = 2 * reach + kTileWords;
  unsigned* const masks = context_masks_.data();
  std::fill_n(masks, span_size + 1, 0);
  int pairs[kTileWords] = {}, rounds = 0;
  for (int w = 0; w < std::min(kTileWords, end_ - first); ++w) {
    const int centre = w + reach;
    int low = w, high = centre + reach;
    while (span[low].line != span[centre].line) ++low;
    while (span[high].line != span[centre].line) --high;
    for (const int edge : {low, centre, centre + 1, high + 1}) masks[edge] ^= 1u << w;
    pairs[w] = high - low;
    rounds = std::max(rounds, pairs[w]);
    tally_.pairs += pairs[w];
  }

  for (int at = 1; at < span_size; ++at) masks[at] ^= masks[at - 1];
  const auto context = [&](int at, unsigned mask) {
    return mask ? contexts_.row(span[at].id) : blank_.data();
  };

  // Context c is in the windows of words 0 to c at most, and its twin in those of the others.
  const int window_size = 2 * reach + 1;
  for (int c = 0; c < kFoldedColumns; ++c) {
    const int twin = c + window_size;
    const unsigned twin_mask = twin < kFoldedColumns ? 0 : masks[twin];
    columns_[c] = context(c, masks[c]);
    tile.tails[c] = context(twin, twin_mask);
    signs_[c] = kSigns[1][masks[c] | twin_mask];
  }

  // The other contexts are dealt among the rounds of noise, which keeps each panel's step balanced.
  float** column = &columns_[kFoldedColumns];
  Column* sign = &signs_[kFoldedColumns];
  float* const* noise = &noise_[noise_first_ + noise_pool_];
  const int negative = model_.negative;
  for (int round = 0, at = kFoldedColumns; round < rounds; ++round) {
    for (; at * rounds < (round + 1) * window_size; ++at) {
      const unsigned context_mask = masks[at];
      *column = contexts_.row(span[at].id);
      *sign = kSigns[1][context_mask];
      column += context_mask != 0;
      sign += context_mask != 0;
    }
    unsigned mask = 0;
    for (int w = 0; w < kTileWords; ++w) mask |= unsigned{pairs[w] > round} << w;
    noise -= negative;
    for (int k = 0; k < negative; ++k) {
      *column++ = noise[k];
      *sign++ = kSigns[0][mask];
    }
  }
  for (const int count : pairs) tally_.noise_pairs += count * negative;
  if ((column - &columns_[kFoldedColumns]) % 2) {
    *column++ = blank_.data();
    *sign = Column{};
  }
  tile.column_count = static_cast<int>(column - columns_.data());
}

int Worker::list_upcoming(int first) {
  const float** out = upcoming_.data();
  for (int w = 0; w < kTileWords; ++w) {
    *out++ = words_.row(tokens_[first + kTileWords + w].id);
    *out++ = contexts_.row(tokens_[first + kTileWords + margin_ + w].id);
  }
  std::copy_n(&noise_[noise_first_ + noise_pool_], noise_renewal_, out);
  return static_cast<int>(upcoming_.size());
}

void Worker::add_loss(int column_count) {
  for (int c = 0; c < column_count; ++c) {
    // One logarithm serves a column: its six factors are each at most 2.
    float product = 1;
    for (int w = 0; w < kTileWords; ++w) {
      const float sign = signs_[c].values[w], agreement = sign * scores_[c].values[w];
      if (sign == 0) continue;
      product *= 1 + std::exp(-std::abs(agreement));
      tally_.skipgram_loss += std::max(-agreement, 0.0f);
      tally_.scored_pairs += sign > 0;
    }
    tally_.skipgram_loss += std::log(product);
  }
}

void Worker::train(const Chunk& chunk) {
  random_ = chunk.random;
  subsample(chunk);
  const auto draw_noise = [&](auto from) {
    std::generate(from, noise_.end(), [&] { return contexts_.row(model_.noise.draw(random_)); });
    noise_first_ = 0;
  };
  draw_noise(noise_.begin());

  Tile tile{
      {}, columns_.data(), {}, &signs_[0].values, 0, panel_rows(model_.noise), upcoming_.data(), 0};
  const float rate_slope = (chunk.last_rate - chunk.first_rate) / std::max(end_ - margin_, 1);
  for (int first = margin_, number = 0; first < end_; first += kTileWords, ++number) {
    if (noise_first_ > kTilesPerDraw * noise_renewal_) {
      draw_noise(std::copy(noise_.begin() + noise_first_, noise_.end(), noise_.begin()));
    }
    const float rate = chunk.first_rate + rate_slope * (first - margin_);
    const int words = std::min(kTileWords, end_ - first);
    for (int w = 0; w < kTileWords; ++w) {
      tile.words[w] = w < words ? words_.row(tokens_[first + w].id) : blank_.data();
    }
    lay_out_columns(first, 1 + random_.below(model_.window), tile);
    tile.upcoming_count = list_upcoming(first);
    const bool scored = number % kTilesPerLossSample == 0;
    model_.kernel->train_tile(tile, model_.dimensions, rate, scored ? &scores_[0].values : nullptr);
    if (scored) add_loss(tile.column_count);
    noise_first_ += noise_renewal_;

    if (!model_.contrast) continue;
    for (int w = 0; w < words; ++w) {
      const WordId id = tokens_[first + w].id;
      if (!model_.contrast->is_due(id, random_)) continue;
      tally_.contrast_loss += model_.contrast->step(words_, id, rate, random_);
      ++tally_.contrast_steps;
    }
  }
  words_.merge();
  contexts_.merge();
}

}  // namespace lexcontrast
