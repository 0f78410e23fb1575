// A corpus is an array of word ids, with a mark at the end of each line.
#pragma once

#include <cstdint>

namespace lexcontrast {

using WordId = std::uint32_t;

constexpr WordId kLineEnd = 0xFFFFFFFF;
constexpr WordId kNoWord = 0xFFFFFFFE;

}  // namespace lexcontrast
