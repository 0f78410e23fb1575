#include "shared/bindings.h"
#include "shared/instruction_sets.h"

PYBIND11_MODULE(_core, module) {
  module.def("instruction_sets", lexcontrast::instruction_sets);
  lexcontrast::bind_search(module);
  lexcontrast::bind_text(module);
  lexcontrast::bind_training(module);
}
