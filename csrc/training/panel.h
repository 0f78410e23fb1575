// Part of kernel.cpp: what both kinds of products work on.
#pragma once

#include "shared/lanes.h"
#include "training/kernel.h"

namespace lexcontrast {
namespace {

// Columns [first, end) of a tile, which are trained together.
struct Panel {
  int first, end;
  // The rows to fetch meanwhile, a few lines at a time: a burst of prefetches would stall.
  const float* const* upcoming;
  int upcoming_count;
};

ALWAYS_INLINE void fetch_line_of_each(const Panel& panel, std::ptrdiff_t d) {
  for (int i = 0; i < panel.upcoming_count; ++i) __builtin_prefetch(panel.upcoming[i] + d, 1);
}

}  // namespace
}  // namespace lexcontrast
