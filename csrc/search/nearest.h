// Exact search for the rows of a table that are nearest by cosine.
#pragma once

#include <span>

#include "search/screen.h"
#include "search/top_rows.h"

namespace lexcontrast {

struct Search {
  const Screen* screen;
  int dimensions;
  std::span<const float> vectors;
  std::span<const float> scales;   // one over each vector's length
  std::span<const float> queries;  // of length 1 or 0
};

void find_nearest(const Search& search, int workers, const Answers& answers);

// For one query, whose product with each row is known.
void find_top_rows(std::span<const float> products, std::span<const float> scales,
                   const Answers& answers);

}  // namespace lexcontrast
