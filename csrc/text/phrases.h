// Phrases as runs of word ids: the pairs that might be one, and the joining of those that are.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shared/ids.h"

namespace lexcontrast {

// Two ids as one number, the first in its high half.
using WordPair = std::uint64_t;

// Each two neighbours that are frequent enough to be a phrase together: the count of each is at
// least the `least_partner` of the other. An id past those arrays, such as a line end, has no pair.
std::vector<WordPair> neighbours(std::span<const WordId> ids, std::span<const std::int64_t> counts,
                                 std::span<const std::int64_t> least_partner);

// A trie of phrases. From the left, the longest match wins.
class PhraseTable {
 public:
  // Phrase p is words[starts[p] : starts[p + 1]], two or more, and is replaced by tokens[p].
  PhraseTable(std::span<const std::uint32_t> starts, std::span<const WordId> words,
              std::span<const WordId> tokens);

  struct Joined {
    std::vector<WordId> ids;
    std::size_t consumed;  // the rest might open a phrase that goes on past the end
  };
  Joined join(std::span<const WordId> ids) const;

 private:
  using Node = std::uint32_t;
  static constexpr Node kRoot = 0;  // which is no node's child, so it also means "none"
  struct Edge {
    WordPair node_and_word = 0;
    Node child = kRoot;
  };

  std::size_t slot_for(Node node, WordId word) const;
  std::size_t opening_of(WordId first, WordId second) const;

  std::vector<Edge> edges_;     // a hash table
  std::vector<WordId> tokens_;  // of each node, or kNoWord where no phrase ends
  // A filter on the phrases' first two words. It fits in a core's cache, and nearly every look-up
  // stops there.
  std::vector<bool> openings_;
};

}  // namespace lexcontrast
