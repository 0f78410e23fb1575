#include "dispatch.h"

#include <stdexcept>

namespace lexcontrast {

namespace kernels {
extern const Kernel baseline, avx2, avx512;
}

std::vector<const Kernel*> supported_kernels() {
  std::vector<const Kernel*> supported;
#ifdef LEXCONTRAST_X86_KERNELS
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    if (__builtin_cpu_supports("avx512bw")) supported.push_back(&kernels::avx512);
    supported.push_back(&kernels::avx2);
  }
#endif
  supported.push_back(&kernels::baseline);
  return supported;
}

const Kernel& kernel_named(std::string_view name) {
  for (const Kernel* kernel : supported_kernels()) {
    if (name == kernel->name) return *kernel;
  }
  throw std::invalid_argument("this processor has no such instruction set");
}

}  // namespace lexcontrast
