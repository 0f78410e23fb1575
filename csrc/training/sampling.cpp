#include "training/sampling.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

namespace lexcontrast {

AliasSampler::AliasSampler(std::span<const double> weights) : cells_(weights.size()) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!(total > 0) || !std::isfinite(total) ||
      std::any_of(weights.begin(), weights.end(), [](double weight) { return weight < 0; })) {
    throw std::invalid_argument("weights must be finite, not negative, and not all zero");
  }
  largest_share_ = *std::max_element(weights.begin(), weights.end()) / total;
  std::vector<double> mass(weights.size());
  std::vector<std::uint32_t> light, heavy;
  for (std::uint32_t i = 0; i < weights.size(); ++i) {
    mass[i] = weights[i] / total * weights.size();
    cells_[i] = {0, i};
    (mass[i] < 1 ? light : heavy).push_back(i);
  }
  // Each light cell is topped up from a heavy one. A cell that is left over is its own alias.
  while (!light.empty() && !heavy.empty()) {
    const std::uint32_t taker = light.back(), giver = heavy.back();
    light.pop_back();
    cells_[taker] = {static_cast<std::uint32_t>(std::max(mass[taker], 0.0) * 0x1p32), giver};
    mass[giver] -= 1 - mass[taker];
    if (mass[giver] < 1) {
      heavy.pop_back();
      light.push_back(giver);
    }
  }
}

}  // namespace lexcontrast
