// Subsampling: which tokens of a chunk are trained, and how far each one's window may reach.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shared/ids.h"
#include "training/kernel.h"
#include "training/sampling.h"

namespace lexcontrast {

// Rare words stay composed from their n-grams for this many tokens (bags.h).
constexpr int kBatchTokens = 4 * kTileWords;
// Rows are fetched this many tokens before they are needed.
constexpr int kLookAhead = 2 * kTileWords;

struct Token {
  WordId id;
  // How many kept tokens its line has on each side, up to the window's size.
  std::int16_t before, after;
};

class KeptTokens {
 public:
  KeptTokens(std::span<const float> keep_probability, int window);

  // Subsamples corpus[begin : end], and returns how many tokens that had.
  std::size_t draw(std::span<const WordId> corpus, std::size_t begin, std::size_t end,
                   Random& random);

  int size() const { return size_; }
  // A window before the first token can be read too, and after the last a window and all that is
  // looked ahead to. Those serve only as context.
  const Token* data() const { return &tokens_[window_]; }

 private:
  bool keeps(WordId id, Random& random) const;
  int draw_margin(std::span<const WordId> corpus, std::size_t from, int direction, Token* out,
                  Random& random) const;
  void measure_line(Token* first, Token* end) const;

  std::span<const float> keep_probability_;
  // From this word on all are kept, so most of the probabilities need never be fetched.
  WordId last_looked_up_;
  int window_, size_ = 0;
  std::vector<Token> tokens_;
  std::vector<int> line_ends_;
};

}  // namespace lexcontrast
