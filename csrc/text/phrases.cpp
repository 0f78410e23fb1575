#include "text/phrases.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace lexcontrast {
namespace {

WordPair pair_of(std::uint32_t first, std::uint32_t second) {
  return WordPair{first} << 32 | second;
}

std::size_t hash(WordPair pair) { return (pair * 0x9E3779B97F4A7C15) >> 32; }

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
    : edges_(std::bit_ceil(2 * words.size() + 1)),
      tokens_{kNoWord},
      openings_(std::bit_ceil(64 * tokens.size() + 1)) {
  if (starts.size() != tokens.size() + 1) throw std::invalid_argument("a phrase has no token");
  for (std::size_t phrase = 0; phrase < tokens.size(); ++phrase) {
    const std::size_t first = starts[phrase], last = starts[phrase + 1];
    if (first + 2 > last || last > words.size()) {
      throw std::invalid_argument("a phrase must be two or more of the words");
    }
    openings_[opening_of(words[first], words[first + 1])] = true;
    Node node = kRoot;
    for (const WordId word : words.subspan(first, last - first)) {
      if (word >= kNoWord) throw std::invalid_argument("a phrase cannot hold a line end");
      Edge& edge = edges_[slot_for(node, word)];
      if (edge.child == kRoot) {
        edge = {pair_of(node, word), static_cast<Node>(tokens_.size())};
        tokens_.push_back(kNoWord);
      }
      node = edge.child;
    }
    tokens_[node] = tokens[phrase];
  }
}

std::size_t PhraseTable::slot_for(Node node, WordId word) const {
  const WordPair key = pair_of(node, word);
  const std::size_t mask = edges_.size() - 1;
  std::size_t slot = hash(key) & mask;
  while (edges_[slot].child != kRoot && edges_[slot].node_and_word != key) slot = (slot + 1) & mask;
  return slot;
}

std::size_t PhraseTable::opening_of(WordId first, WordId second) const {
  return hash(pair_of(first, second)) & (openings_.size() - 1);
}

PhraseTable::Joined PhraseTable::join(std::span<const WordId> ids) const {
  std::vector<WordId> joined(ids.size());
  std::size_t at = 0, count = 0;
  while (at < ids.size()) {
    WordId token = ids[at];
    std::size_t end = at + 1;
    if (end == ids.size() || openings_[opening_of(token, ids[end])]) {
      Node node = edges_[slot_for(kRoot, token)].child;
      for (std::size_t next = end; node != kRoot && next < ids.size(); ++next) {
        node = edges_[slot_for(node, ids[next])].child;
        if (tokens_[node] != kNoWord) token = tokens_[node], end = next + 1;
      }
      if (node != kRoot) break;
    }
    joined[count++] = token;
    at = end;
  }
  joined.resize(count);
  return {std::move(joined), at};
}

}  // namespace lexcontrast
