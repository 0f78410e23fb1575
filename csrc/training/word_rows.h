#pragma once

#include <optional>
#include <vector>

#include "training/bags.h"
#include "training/hot_rows.h"
#include "training/tokens.h"

namespace lexcontrast {

// Where one worker finds a word's vector: in the table, or composed from its bag.
class WordRows {
 public:
  // `bags` is null without subwords.
  WordRows(const Kernel& kernel, const GuardedTable& table, const Bags* bags)
      : table_(kernel, table) {
    if (bags) composed_.emplace(kernel, table_, table.stride, *bags);
  }
  WordRows(const WordRows&) = delete;

  float* row(WordId id) { return composed_ ? composed_->row(id) : table_.row(id); }

  // Adds the rows that the tokens at tile + kLookAhead will need.
  void list_upcoming(const Token* tile, std::vector<const float*>& upcoming) const {
    if (composed_) return composed_->list_upcoming(tile, upcoming);
    for (int w = 0; w < kTileWords; ++w) upcoming.push_back(table_.row(tile[kLookAhead + w].id));
  }

  void refresh() { table_.refresh(); }

  void end_batch() {
    if (composed_) composed_->spread(/*common=*/false);
  }

  void end_round() {
    if (composed_) composed_->spread(/*common=*/true);
    table_.merge();
  }

 private:
  HotRows table_;
  std::optional<ComposedRows> composed_;
};

}  // namespace lexcontrast
