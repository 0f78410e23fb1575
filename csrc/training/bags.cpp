#include "training/bags.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace lexcontrast {
namespace {

constexpr std::size_t kWordsPerBlock = 64;

}  // namespace

void Bags::check(std::size_t words, std::size_t rows) const {
  const auto is_outside = [&](std::int32_t row) { return row < 0 || words + row >= rows; };
  if (starts.size() != words + 1 || starts.front() != 0 ||
      !std::cmp_equal(starts.back(), members.size()) || members.size() + words >= INT32_MAX ||
      !std::is_sorted(starts.begin(), starts.end()) || is_common.size() != words ||
      shares.size() != 2 * rows || std::any_of(members.begin(), members.end(), is_outside)) {
    throw std::invalid_argument("the bags do not fit the table");
  }
}

ComposedRows::ComposedRows(const Kernel& kernel, const HogwildTable& table, const Bags& bags)
    : kernel_(kernel), table_(table), bags_(bags), rows_(bags.is_common.size()) {}

void ComposedRows::add(WordId id) {
  Group& group = groups_[bags_.is_common[id]];
  const std::size_t index = group.words.size(), block = index / kWordsPerBlock;
  if (block == group.blocks.size()) group.blocks.emplace_back(2 * kWordsPerBlock, table_.stride);
  rows_[id] = group.blocks[block].row(2 * (index % kWordsPerBlock));
  group.words.push_back(id);
  __builtin_prefetch(bags_.members.data() + bags_.starts[id]);
}

void ComposedRows::list_bag(WordId id, Group& group, const float* shares) const {
  const std::int32_t* const members = bags_.members.data() + bags_.starts[id];
  const int first = group.ends.back();
  const int size = static_cast<int>(bags_.starts[id + 1] - bags_.starts[id]) + 1;
  group.ends.push_back(first + size);
  if (std::cmp_less(group.members.size(), first + size)) {
    group.members.resize(first + size);
    group.shares.resize(first + size);
  }
  for (int i = 0; i < size; ++i) {
    const auto row = static_cast<WordId>(i ? rows_.size() + members[i - 1] : id);
    group.members[first + i] = table_.row(row);
    group.shares[first + i] = shares[row];
  }
}

void ComposedRows::compose(std::span<const Token> tokens) {
  for (const Token& token : tokens) {
    if (!rows_[token.id]) add(token.id);
  }
  const int stride = static_cast<int>(table_.stride);
  for (const bool common : {false, true}) {
    Group& group = groups_[common];
    const std::size_t first = group.ends.size() - 1, end = group.words.size();
    for (std::size_t i = first; i < end; ++i) {
      list_bag(group.words[i], group, &bags_.shares[common * table_.rows]);
    }
    for (std::size_t i = first; i < end; ++i) {
      float* const row = rows_[group.words[i]];
      kernel_.average(&group.members[group.ends[i]], group.ends[i + 1] - group.ends[i], stride, row,
                      row + stride);
    }
  }
}

void ComposedRows::spread(bool common) {
  const int stride = static_cast<int>(table_.stride);
  Group& group = groups_[common];
  for (std::size_t i = 0; i < group.words.size(); ++i) {
    const float* const row = std::exchange(rows_[group.words[i]], nullptr);
    const int first = group.ends[i];
    kernel_.spread(row, row + stride, &group.members[first], &group.shares[first],
                   group.ends[i + 1] - first, stride);
  }
  group.words.clear();
  group.ends.resize(1);
}

}  // namespace lexcontrast
