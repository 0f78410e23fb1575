// The native tests run without Python, so that they can be built with sanitizers and for other
// processors.
#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

namespace lexcontrast {

void test_search();
void test_text();
void test_training();

void expect(bool holds, std::string_view subject, const char* what);

// Infinite if any value is not a number.
inline double largest_gap(const std::vector<float>& found, const std::vector<double>& expected) {
  double gap = 0;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const double miss = std::abs(found[i] - expected[i]);
    gap = std::isnan(miss) ? INFINITY : std::max(gap, miss);
  }
  return gap;
}

}  // namespace lexcontrast
