// Part of kernel.cpp: what both kinds of products work on.
#pragma once

#include "shared/lanes.h"
#include "training/kernel.h"

namespace lexcontrast {
namespace {

// Columns [first, end) of a tile, which are trained together.
struct Panel {
  int first, end;
  const float* const* upcoming;
  int upcoming_count;
};

}  // namespace
}  // namespace lexcontrast
