#include <numeric>

#include "checks.h"
#include "text/word_table.h"
#include "training/sampling.h"

namespace lexcontrast {
namespace {

void test_word_table() {
  ByteRules rules{};
  std::iota(rules.translation.begin(), rules.translation.end(), 0);
  Random random(1);
  std::string text;
  for (int i = 0; i < 20'000; ++i) {
    for (int left = 1 + random.below(random.below(100) ? 12 : 900); left--;) {
      text += "ab\xC3"[random.below(3)];
    }
    text += '\0';
  }
  WordTable table;
  const std::vector<WordId> ids = table.add(text, rules);
  expect(table.spell(ids) == text, "word table", "round trip");
  expect(table.find(text, rules) == ids, "word table", "look-up");
  expect(table.find("unseen", rules) == std::vector{kNoWord}, "word table", "unknown word");
  const std::vector<WordId> pieces{2, kLineEnd, 0, 1}, starts{0, 1, 1, 3}, words{7, 8, 9};
  expect(recode(pieces, starts, words) == std::vector<WordId>{8, 9, kLineEnd, 7}, "recode", "ids");
}

}  // namespace

void test_text() { test_word_table(); }

}  // namespace lexcontrast
