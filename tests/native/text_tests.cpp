#include <numeric>

#include "checks.h"
#include "text/phrases.h"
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

void test_phrases() {
  using Ids = std::vector<WordId>;
  const PhraseTable table(Ids{0, 2, 6}, Ids{1, 2, 1, 2, 3, 4}, Ids{8, 9});
  const auto [ids, consumed] = table.join(Ids{1, 2, 3, 4, 1, kLineEnd, 2, 1, 2, 3, 5, 1, 2});
  expect(ids == Ids{9, 1, kLineEnd, 2, 8, 3, 5}, "phrases", "longest match");
  expect(consumed == 11, "phrases", "an open phrase waits");
  expect(PhraseTable(Ids{0}, {}, {}).join(Ids{1, 2}).ids == Ids{1, 2}, "phrases", "none");
  const std::vector<std::int64_t> counts{100, 9, 5}, least_partner{6, 5, 5};
  expect(neighbours(Ids{1, 0, 2, kLineEnd, 1, 3}, counts, least_partner) ==
             std::vector{WordPair{1} << 32},
         "phrases", "neighbours");
}

}  // namespace

void test_text() {
  test_word_table();
  test_phrases();
}

}  // namespace lexcontrast
