#include "evidence/ci/parse/excerpt.h"

#include <algorithm>

#include "evidence/ci/parse/transcript.h"

namespace diag::ci {

void cut_to_excerpt(Passage& passage, const LinePattern* pattern, LineNumber lines_before) {
  std::vector<ShownLine>& lines = passage.lines;
  const auto key = std::ranges::find(lines, passage.key.number, &ShownLine::number);
  auto first = key - std::min({std::max<LineNumber>(lines_before, 0), kExcerptLines - 1,
                               LineNumber{key - lines.begin()}});
  auto end = first + std::min(kExcerptLines, LineNumber{lines.end() - first});
  while (end - 1 > key && (end - 1)->text.empty()) --end;
  // A tool's report needs little before its first line. For any other candidate, fill the rest of
  // the excerpt with the lines that led up to it.
  if (pattern == nullptr || (pattern->meaning != Meaning::failure &&
                             pattern->meaning != Meaning::place && !pattern->lines_before)) {
    while (end - first < kExcerptLines && first != lines.begin() &&
           !(first - 1)->means(Meaning::test_passed)) {
      --first;
    }
  }
  // The errors above a runner's report on a failed test may be any test's.
  if (is_in_category(pattern, kTestCategory) && pattern->meaning == Meaning::failure &&
      !pattern->lines_before) {
    for (auto line = first; line != key; ++line) {
      if (line->means(Meaning::error)) first = line + 1;
    }
  }
  while (first < key && first->text.empty()) ++first;
  lines = std::vector(first, end);
}

void move_excerpt(Passage& passage, const std::vector<ShownLine>& around, std::size_t index) {
  constexpr LineNumber kMargin = 6;
  passage.key = around[index];
  const LineNumber number = passage.key.number;
  const bool is_above = number < passage.lines.front().number;
  if (!is_above && number <= passage.lines.back().number) return;
  const auto key = around.begin() + static_cast<std::ptrdiff_t>(index);
  const LineNumber before = is_above ? kMargin : kExcerptLines - kMargin;
  auto first = key - std::min(before, LineNumber{key - around.begin()});
  auto end = first + std::min(kExcerptLines, LineNumber{around.end() - first});
  while (first < key && first->text.empty()) ++first;
  while (end - 1 > key && (end - 1)->text.empty()) --end;
  passage.lines.assign(first, end);
}

}  // namespace diag::ci
