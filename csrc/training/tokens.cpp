#include "training/tokens.h"

#include <algorithm>
#include <stdexcept>

namespace lexcontrast {
namespace {

// How far a window looks outside its chunk for tokens that survive subsampling.
constexpr std::size_t kLongestMarginSearch = 1 << 14;

}  // namespace

KeptTokens::KeptTokens(std::span<const float> keep_probability, int window)
    : keep_probability_(keep_probability),
      last_looked_up_(keep_probability.size() - 1),
      window_(window) {
  if (keep_probability.back() < 1) return;
  while (last_looked_up_ > 0 && keep_probability[last_looked_up_ - 1] >= 1) --last_looked_up_;
}

inline bool KeptTokens::keeps(WordId id, Random& random) const {
  if (id >= keep_probability_.size()) {
    throw std::invalid_argument("a corpus id is outside the vocabulary");
  }
  return random.unit() < keep_probability_[std::min(id, last_looked_up_)];
}

int KeptTokens::draw_margin(std::span<const WordId> corpus, std::size_t from, int direction,
                            Token* out, Random& random) const {
  int found = 0;
  // Stepping back from zero wraps around, which the bound catches too.
  for (std::size_t at = from, searched = 0; at < corpus.size() && corpus[at] != kLineEnd &&
                                            searched < kLongestMarginSearch && found < window_;
       at += direction, ++searched) {
    if (keeps(corpus[at], random)) out[direction * found++].id = corpus[at];
  }
  return found;
}

void KeptTokens::measure_line(Token* first, Token* end) const {
  const int length = static_cast<int>(end - first), window = window_;
  for (int at = 0; at < length; ++at) {
    first[at].before = static_cast<std::int16_t>(std::min(at, window));
    first[at].after = static_cast<std::int16_t>(std::min(length - 1 - at, window));
  }
}

std::size_t KeptTokens::draw(std::span<const WordId> corpus, std::size_t begin, std::size_t end,
                             Random& random) {
  const int slack = window_ + kLookAhead + 3 * kTileWords;
  tokens_.resize(std::max(tokens_.size(), window_ + (end - begin) + slack));
  line_ends_.clear();
  Token* const kept = &tokens_[window_];
  int size = 0;
  // A local copy stays in a register.
  Random stream = random;
  for (const WordId id : corpus.subspan(begin, end - begin)) {
    if (id == kLineEnd) {
      line_ends_.push_back(int{size});
    } else {
      kept[size].id = id;
      size += keeps(id, stream);
    }
  }
  random = stream;
  size_ = size;
  const std::size_t tokens = end - begin - line_ends_.size();

  std::fill(tokens_.data(), kept, Token{});
  std::fill_n(kept + size, slack, Token{});
  int line_start = -draw_margin(corpus, begin - 1, -1, kept - 1, random);
  line_ends_.push_back(size + draw_margin(corpus, end, +1, kept + size, random));
  for (const int line_end : line_ends_) {
    measure_line(kept + line_start, kept + line_end);
    line_start = line_end;
  }
  return tokens;
}

}  // namespace lexcontrast
