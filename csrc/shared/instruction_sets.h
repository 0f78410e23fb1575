// The arithmetic is built once for each instruction set. This chooses among the builds at run time.
#pragma once

#include <string_view>
#include <vector>

namespace lexcontrast {

struct Kernel;
struct Screen;

// The names of those that this processor can run, fastest first.
std::vector<std::string_view> instruction_sets();

// These throw std::invalid_argument unless `name` is one of them.
const Kernel& kernel_named(std::string_view name);
const Screen& screen_named(std::string_view name);

}  // namespace lexcontrast
