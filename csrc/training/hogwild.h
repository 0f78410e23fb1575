#pragma once

#include <cstddef>

#include "shared/ids.h"

namespace lexcontrast {

// A weight table, owned by NumPy, that all threads read and write with no lock (Hogwild; Niu and
// others 2011). This is the trainer's one data race. It is sound enough because aligned floats are
// never torn, no address or loop bound depends on a weight, and two threads seldom hold one row at
// once; when they do, part of one small step is lost, which gradient descent absorbs as noise.
struct HogwildTable {
  float* data;
  std::size_t rows;
  std::size_t stride;

  float* row(WordId id) const { return data + id * stride; }
  bool operator==(const HogwildTable&) const = default;
};

}  // namespace lexcontrast
