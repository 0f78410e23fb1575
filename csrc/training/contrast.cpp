#include "training/contrast.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace lexcontrast {
namespace {

// Of each relation, as in the code of mLCM's authors.
constexpr int kMostDrawn = 5;
// A step grows as 1 / |w|, so it is capped while a row is still near its tiny starting value.
constexpr float kLargestTurn = 0.5f;
constexpr float kSmallestSquare = 1e-20f;

// The partners drawn for one step, synonyms first, and the loss's slope in each cosine.
struct Sample {
  int count = 0, synonyms = 0;
  float* rows[2 * kMostDrawn];
  float weights[2 * kMostDrawn], targets[2 * kMostDrawn];
  float cosines[2 * kMostDrawn], slopes[2 * kMostDrawn] = {};

  // A run from a random start: every partner is as likely as any other, and none comes twice.
  void draw(const Partners& partners, WordId word, WordRows& vectors, int dimensions,
            Random& random) {
    const std::uint32_t first = partners.starts[word], size = partners.starts[word + 1] - first;
    std::uint32_t at = size > kMostDrawn ? random.below(size) : 0;
    for (std::uint32_t i = 0; i < std::min<std::uint32_t>(size, kMostDrawn); ++i, ++count) {
      rows[count] = vectors.row(partners.words[first + at]);
      prefetch(rows[count], dimensions);
      weights[count] = partners.weights[first + at];
      targets[count] = partners.targets[first + at];
      if (++at == size) at = 0;
    }
  }

  // Equation 4, as a mean: max(0, margin - cos(w, s) + cos(w, a)) over synonyms s and antonyms a.
  float margin_loss(float margin) {
    const float share = 1.0f / std::max(synonyms * (count - synonyms), 1);
    float loss = 0;
    for (int s = 0; s < synonyms; ++s) {
      for (int a = synonyms; a < count; ++a) {
        const float violation = margin - cosines[s] + cosines[a];
        const float slope = violation > 0 ? share : 0;
        loss += slope * violation;
        slopes[s] -= slope;
        slopes[a] += slope;
      }
    }
    return loss;
  }

  // Half the weighted square by which a synonym is under its target, or an antonym over it.
  float target_loss() {
    float loss = 0;
    for (int i = 0; i < count; ++i) {
      const float excess = cosines[i] - targets[i];
      const float miss = i < synonyms ? std::min(excess, 0.0f) : std::max(excess, 0.0f);
      slopes[i] = weights[i] * miss;
      loss += 0.5f * slopes[i] * miss;
    }
    return loss;
  }
};

void check(const Partners& partners, std::size_t rows) {
  if (partners.starts.size() != rows + 1 || partners.starts.back() != partners.words.size() ||
      !std::is_sorted(partners.starts.begin(), partners.starts.end()) ||
      partners.weights.size() != partners.words.size() ||
      partners.targets.size() != partners.words.size() ||
      std::any_of(partners.words.begin(), partners.words.end(),
                  [&](WordId id) { return id >= rows; })) {
    throw std::invalid_argument("the links do not fit the vocabulary");
  }
}

}  // namespace

Contrast::Contrast(const Kernel& kernel, HogwildTable vectors, Partners synonyms, Partners antonyms,
                   std::vector<float> chances, ContrastSettings settings)
    : kernel_(kernel),
      vectors_(vectors),
      synonyms_(std::move(synonyms)),
      antonyms_(std::move(antonyms)),
      chances_(std::move(chances)),
      settings_(settings) {
  check(synonyms_, vectors.rows);
  check(antonyms_, vectors.rows);
  if (chances_.size() != vectors.rows) throw std::invalid_argument("each word needs a chance");
  tile_chance_ = std::min(*std::max_element(chances_.begin(), chances_.end()), 1.0f);
  if (settings.dimensions < 1 || std::cmp_greater(settings.dimensions, vectors.stride)) {
    throw std::invalid_argument("the dimensions do not fit the table");
  }
}

float Contrast::step(WordRows& rows, WordId word, float rate, Random& random) const {
  const int dimensions = settings_.dimensions;
  Sample sample;
  sample.draw(synonyms_, word, rows, dimensions, random);
  sample.synonyms = sample.count;
  sample.draw(antonyms_, word, rows, dimensions, random);

  float* const row = rows.row(word);
  float squares[2 * kMostDrawn], norms[2 * kMostDrawn];
  const float square =
      kernel_.compare(row, sample.rows, sample.count, dimensions, sample.cosines, squares) +
      kSmallestSquare;
  const float norm = std::sqrt(square);
  for (int i = 0; i < sample.count; ++i) {
    squares[i] += kSmallestSquare;
    norms[i] = std::sqrt(squares[i]);
    sample.cosines[i] /= norm * norms[i];
  }
  const float loss =
      settings_.margin > 0 ? sample.margin_loss(settings_.margin) : sample.target_loss();

  // d cos(w, x) / dw = x / (|w||x|) - cos(w, x) w / |w|^2, and the same with w and x exchanged.
  rate *= settings_.strength;
  const float turn = std::min(rate / square, kLargestTurn);
  Mix mixes[2 * kMostDrawn];
  float word_from_word = 0;
  int moving = 0;
  for (int i = 0; i < sample.count; ++i) {
    const float slope = sample.slopes[i];
    if (slope == 0) continue;
    const float other_turn = std::min(rate / squares[i], kLargestTurn);
    word_from_word += turn * slope * sample.cosines[i];
    mixes[moving] = {-turn * slope * norm / norms[i], -other_turn * slope * norms[i] / norm,
                     other_turn * slope * sample.cosines[i]};
    sample.rows[moving++] = sample.rows[i];
  }
  if (moving) kernel_.mix(row, word_from_word, sample.rows, mixes, moving, dimensions);
  return loss;
}

}  // namespace lexcontrast
