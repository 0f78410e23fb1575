#include "shared/instruction_sets.h"

#include <stdexcept>

#ifdef LEXCONTRAST_X86_KERNELS
#include <cpuid.h>
#endif

namespace lexcontrast {

namespace kernels {
extern const Kernel baseline, avx2, avx512, avx512bf16;
}
namespace screens {
extern const Screen baseline, avx2, avx512, avx512bf16;
}

namespace {

struct Build {
  std::string_view name;
  const Kernel* kernel;
  const Screen* screen;
};

#ifdef LEXCONTRAST_X86_KERNELS
bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

// The processor must have the instructions, and the operating system must save their registers.
// __builtin_cpu_supports knows this, but needs a library that Clang does not link on Windows.
void add_x86_builds(std::vector<Build>& builds) {
  constexpr unsigned kAvxRegisters = 0x6, kAvx512Registers = 0xE6, kBfloat16 = 1 << 5;
  unsigned a, b, c, d, saved;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, bit_OSXSAVE | bit_AVX | bit_FMA)) return;
  asm volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  if (!has_all(saved, kAvxRegisters)) return;
  if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || !has_all(b, bit_AVX2)) return;
  if (has_all(b, bit_AVX512F | bit_AVX512BW) && has_all(saved, kAvx512Registers)) {
    builds.push_back({"avx512", &kernels::avx512, &screens::avx512});
    if (__get_cpuid_count(7, 1, &a, &b, &c, &d) && has_all(a, kBfloat16)) {
      // It is known to be the faster only on AMD's processors.
      const bool is_amd = __get_cpuid(0, &a, &b, &c, &d) && b == signature_AMD_ebx;
      builds.insert(is_amd ? builds.begin() : builds.end(),
                    {"avx512bf16", &kernels::avx512bf16, &screens::avx512bf16});
    }
  }
  builds.push_back({"avx2", &kernels::avx2, &screens::avx2});
}
#endif

const std::vector<Build>& supported_builds() {
  // Found once, since in a virtual machine each question to the processor takes microseconds.
  static const std::vector<Build> supported = [] {
    std::vector<Build> builds;
#ifdef LEXCONTRAST_X86_KERNELS
    add_x86_builds(builds);
#endif
    builds.push_back({"baseline", &kernels::baseline, &screens::baseline});
    return builds;
  }();
  return supported;
}

const Build& build_named(std::string_view name) {
  for (const Build& build : supported_builds()) {
    if (build.name == name) return build;
  }
  throw std::invalid_argument("this processor has no such instruction set");
}

}  // namespace

std::vector<std::string_view> instruction_sets() {
  std::vector<std::string_view> names;
  for (const Build& build : supported_builds()) names.push_back(build.name);
  return names;
}

const Kernel& kernel_named(std::string_view name) { return *build_named(name).kernel; }
const Screen& screen_named(std::string_view name) { return *build_named(name).screen; }

}  // namespace lexcontrast
