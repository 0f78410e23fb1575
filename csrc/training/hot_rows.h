// Nearly every tile writes some of the commonest rows, and passing those between cores would
// cost as much as the arithmetic. So each worker trains copies of them, and merges now and then.
#pragma once

#include <cstdint>
#include <mutex>
#include <vector>

#include "training/hogwild.h"
#include "training/kernel.h"
#include "training/rows.h"

namespace lexcontrast {

// A table, and a guard for each of its hot rows, which stand together from `first_hot` on.
struct GuardedTable : HogwildTable {
  struct alignas(64) Guard {
    std::mutex lock;
    std::uint32_t merges = 0;
  };

  GuardedTable(HogwildTable table, std::size_t hot_rows, WordId first = 0)
      : HogwildTable(table), first_hot(first), guards(hot_rows) {}

  WordId first_hot;
  mutable std::vector<Guard> guards;
};

// One worker's view of such a table.
class HotRows {
 public:
  HotRows(const Kernel& kernel, const GuardedTable& shared);

  float* row(WordId id) const {
    // An index, since a branch here could not be predicted.
    const bool is_hot = id - first_ < count_;
    return tables_[is_hot] + (id - is_hot * first_) * stride_;
  }
  // Copies the rows anew, and forgets any changes.
  void refresh();
  // Passes on this worker's changes, and takes up the others'.
  void merge();

 private:
  void copy(WordId hot);

  const Kernel& kernel_;
  const GuardedTable& shared_;
  WordId first_;
  std::size_t count_, stride_;
  ScratchRows own_, as_copied_;
  std::vector<std::uint32_t> merges_seen_;
  float* tables_[2];
};

}  // namespace lexcontrast
