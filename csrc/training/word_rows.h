#pragma once

#include <optional>
#include <span>

#include "training/bags.h"
#include "training/hot_rows.h"
#include "training/tokens.h"

namespace lexcontrast {

// Where one worker finds a word's vector: in the table, or composed from its bag.
class WordRows {
 public:
  // `bags` is null without subwords. With them, `table` has no hot rows.
  WordRows(const Kernel& kernel, const GuardedTable& table, const Bags* bags)
      : plain_(kernel, table) {
    if (bags) composed_.emplace(kernel, table, *bags);
  }

  float* row(WordId id) { return composed_ ? composed_->row(id) : plain_.row(id); }
  // What to fetch for a word that is soon needed.
  const float* place(WordId id) const { return composed_ ? composed_->place(id) : plain_.row(id); }

  void refresh() { plain_.refresh(); }

  void begin_batch(std::span<const Token> tokens) {
    if (composed_) composed_->compose(tokens);
  }
  void end_batch() {
    if (composed_) composed_->spread(/*common=*/false);
  }
  void end_round() { composed_ ? composed_->spread(/*common=*/true) : plain_.merge(); }

 private:
  HotRows plain_;
  std::optional<ComposedRows> composed_;
};

}  // namespace lexcontrast
