#include "text/phrases.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace lexcontrast {
namespace {

WordPair pair_of(std::uint32_t first, std::uint32_t second) {
  return WordPair{first} << 32 | second;
}

}  // namespace

std::vector<WordPair> neighbours(std::span<const WordId> ids, std::span<const std::int64_t> counts,
                                 std::span<const std::int64_t> least_partner) {
  if (counts.size() != least_partner.size()) throw std::invalid_argument("the arrays must match");
  std::vector<WordPair> pairs(ids.size());
  std::size_t found = 0;
  for (std::size_t i = 1; i < ids.size(); ++i) {
    const WordId first = ids[i - 1], second = ids[i];
    if (std::max(first, second) >= counts.size()) continue;
    pairs[found] = pair_of(first, second);
    found += std::min(counts[first], counts[second]) >=
             std::max(least_partner[first], least_partner[second]);
  }
  return {pairs.begin(), pairs.begin() + found};
}

PhraseTable::PhraseTable(std::span<const std::uint32_t> starts, std::span<const WordId> words,
                         std::span<const WordId> tokens)
    : edges_(std::bit_ceil(2 * words.size() + 1)), tokens_{kNoWord} {
  if (starts.size() != tokens.size() + 1) throw std::invalid_argument("a phrase has no token");
  for (std::size_t phrase = 0; phrase < tokens.size(); ++phrase) {
    const std::size_t first = starts[phrase], last = starts[phrase + 1];
    if (first + 2 > last || last > words.size()) {
      throw std::invalid_argument("a phrase must be two or more of the words");
    }
    Node node = kRoot;
    for (const WordId word : words.subspan(first, last - first)) {
      if (word >= kNoWord) throw std::invalid_argument("a phrase cannot hold a line end");
      Node* child;
      if (node == kRoot) {
        if (word >= openings_.size()) openings_.resize(word + 1, kRoot);
        child = &openings_[word];
      } else {
        Edge& edge = edges_[slot_for(node, word)];
        edge.node_and_word = pair_of(node, word);
        child = &edge.child;
      }
      if (*child == kRoot) {
        *child = static_cast<Node>(tokens_.size());
        tokens_.push_back(kNoWord);
      }
      node = *child;
    }
    tokens_[node] = tokens[phrase];
  }
}

std::size_t PhraseTable::slot_for(Node node, WordId word) const {
  const WordPair key = pair_of(node, word);
  const std::size_t mask = edges_.size() - 1;
  std::size_t slot = (key * 0x9E3779B97F4A7C15) >> 32 & mask;
  while (edges_[slot].child != kRoot && edges_[slot].node_and_word != key) slot = (slot + 1) & mask;
  return slot;
}

PhraseTable::Joined PhraseTable::join(std::span<const WordId> ids) const {
  Joined joined{{}, 0};
  joined.ids.reserve(ids.size());
  while (joined.consumed < ids.size()) {
    WordId token = ids[joined.consumed];
    std::size_t end = joined.consumed + 1;
    Node node = token < openings_.size() ? openings_[token] : kRoot;
    for (std::size_t next = end; node != kRoot; ++next) {
      if (next == ids.size()) return joined;
      node = edges_[slot_for(node, ids[next])].child;
      if (tokens_[node] != kNoWord) token = tokens_[node], end = next + 1;
    }
    joined.ids.push_back(token);
    joined.consumed = end;
  }
  return joined;
}

}  // namespace lexcontrast
