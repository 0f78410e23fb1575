#pragma once

#include <cstddef>

#include "shared/ids.h"

namespace lexcontrast {

// A weight table, owned by NumPy, that all threads read and write with no lock (Hogwild; Niu and
// others 2011). This is the trainer's one data race. It is sound enough because aligned floats are
// never torn, no address or loop bound depends on a weight, and every unlocked write adds a change
// to what it has just read. When two collide, one word's change to one cache line is lost, which
// gradient descent absorbs as noise.
//
// Collisions would be the rule for the commonest words and n-grams. Workers train copies of those
// rows, and read and write the originals only under a lock (hot_rows.h).
struct HogwildTable {
  float* data;
  std::size_t rows;
  std::size_t stride;

  float* row(WordId id) const { return data + id * stride; }
};

}  // namespace lexcontrast
