// Any bytes, under any rules, are split without a fault and spelled back as the same pieces.
//   clang++ -std=c++20 -O1 -fsanitize=fuzzer,address,undefined -Icsrc csrc/text/word_table.cpp FILE
#include <cstdlib>
#include <numeric>

#include "text/word_table.h"

using namespace lexcontrast;

extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, std::size_t size) {
  ByteRules verbatim{};
  std::iota(verbatim.translation.begin(), verbatim.translation.end(), 0);
  ByteRules rules = verbatim;
  if (size < 4) return 0;
  rules.translation[data[0]] = data[1];
  rules.trimmed[data[2]] = rules.plain[data[3]] = 1;

  const std::string_view text(reinterpret_cast<const char*>(data), size);
  WordTable table;
  std::vector<WordId> ids = table.add(text, rules);
  if (table.find(text, rules) != ids) std::abort();
  std::erase(ids, kLineEnd);
  if (table.find(table.spell(ids), verbatim) != ids) std::abort();
  return 0;
}
