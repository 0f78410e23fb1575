#include "training/bags.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace lexcontrast {
namespace {

constexpr std::size_t kWordsPerBlock = 64;

}  // namespace

Bags::Bags(std::span<const std::int64_t> starts, std::span<const std::int32_t> ngrams,
           std::span<const bool> is_common, std::span<const float> shares)
    : rows_(shares.size() / 2), is_common_(is_common.begin(), is_common.end()) {
  const auto is_outside = [&](std::int32_t row) { return row < 0 || words() + row >= rows_; };
  if (starts.size() != words() + 1 || starts.front() != 0 || rows_ < words() ||
      !std::cmp_equal(starts.back(), ngrams.size()) || ngrams.size() + words() >= INT32_MAX ||
      !std::is_sorted(starts.begin(), starts.end()) ||
      std::any_of(ngrams.begin(), ngrams.end(), is_outside)) {
    throw std::invalid_argument("the bags do not fit the table");
  }
  members_.reserve(words() + ngrams.size());
  for (WordId word = 0; word < words(); ++word) {
    const float* const own_shares = &shares[is_common[word] * rows_];
    members_.push_back({word, own_shares[word]});
    for (std::int64_t at = starts[word]; at < starts[word + 1]; ++at) {
      const auto row = static_cast<WordId>(words() + ngrams[at]);
      members_.push_back({row, own_shares[row]});
    }
    starts_.push_back(static_cast<std::uint32_t>(members_.size()));
  }
}

ComposedRows::ComposedRows(const Kernel& kernel, const HotRows& table, std::size_t stride,
                           const Bags& bags)
    : kernel_(kernel),
      table_(table),
      stride_(static_cast<int>(stride)),
      bags_(bags),
      rows_(bags.words()) {}

void ComposedRows::list_upcoming(const Token* tile, std::vector<const float*>& upcoming) const {
  // Finding a bag's rows takes three steps, each of which may wait for memory. So each is begun a
  // tile before the next.
  for (const Token& token : std::span(tile + kLookAhead + 2 * kTileWords, kTileWords)) {
    __builtin_prefetch(&rows_[token.id]);
    bags_.prefetch_start(token.id);
  }
  for (const Token& token : std::span(tile + kLookAhead + kTileWords, kTileWords)) {
    if (!rows_[token.id]) prefetch(bags_.of(token.id).data(), bags_.of(token.id).size());
  }
  for (const Token& token : std::span(tile + kLookAhead, kTileWords)) {
    if (rows_[token.id]) {
      upcoming.push_back(rows_[token.id]);
    } else {
      for (const Bags::Member& member : bags_.of(token.id))
        upcoming.push_back(table_.row(member.row));
    }
  }
}

void ComposedRows::compose(WordId id) {
  Group& group = groups_[bags_.is_common(id)];
  const std::size_t index = group.words.size(), block = index / kWordsPerBlock;
  if (block == group.blocks.size()) group.blocks.emplace_back(2 * kWordsPerBlock, stride_);
  float* const row = rows_[id] = group.blocks[block].row(2 * (index % kWordsPerBlock));
  group.words.push_back(id);

  const std::span<const Bags::Member> bag = bags_.of(id);
  const int first = group.ends.back(), size = static_cast<int>(bag.size());
  group.ends.push_back(first + size);
  if (std::cmp_less(group.members.size(), first + size)) {
    group.members.resize(first + size);
    group.shares.resize(first + size);
  }
  for (int i = 0; i < size; ++i) {
    group.members[first + i] = table_.row(bag[i].row);
    group.shares[first + i] = bag[i].share;
  }
  kernel_.average(&group.members[first], size, stride_, row, row + stride_);
}

void ComposedRows::spread(bool common) {
  Group& group = groups_[common];
  for (std::size_t i = 0; i < group.words.size(); ++i) {
    // A common word's rows were read long ago.
    if (common && i + 1 < group.words.size()) {
      prefetch(rows_[group.words[i + 1]], 2 * stride_);
      for (int at = group.ends[i + 1]; at < group.ends[i + 2]; ++at)
        prefetch(group.members[at], stride_);
    }
    const float* const row = std::exchange(rows_[group.words[i]], nullptr);
    const int first = group.ends[i];
    kernel_.spread(row, row + stride_, &group.members[first], &group.shares[first],
                   group.ends[i + 1] - first, stride_);
  }
  group.words.clear();
  group.ends.resize(1);
}

}  // namespace lexcontrast
