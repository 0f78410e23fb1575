#include <iostream>

#include "checks.h"
#include "shared/instruction_sets.h"

namespace {
int passed = 0, failed = 0;
}

void lexcontrast::expect(bool holds, std::string_view subject, const char* what) {
  ++(holds ? passed : failed);
  if (!holds) std::cout << "FAILED: " << subject << ": " << what << '\n';
}

int main() {
  using namespace lexcontrast;
  expect(largest_gap({NAN, 1}, {0, 1}) > 1, "largest_gap", "a NaN is remembered");
  test_search();
  test_text();
  test_training();
  for (const std::string_view name : instruction_sets()) std::cout << name << ' ';
  std::cout << "kernels: " << passed << " passed, " << failed << " failed\n";
  return failed > 0;
}
