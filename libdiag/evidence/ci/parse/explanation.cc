#include "evidence/ci/parse/explanation.h"

#include <algorithm>
#include <cmath>

#include "evidence/ci/parse/descent.h"
#include "evidence/ci/parse/excerpt.h"
#include "evidence/ci/parse/transcript.h"
#include "text/cursor.h"

namespace diag::ci {
namespace {

constexpr LineNumber kCloseLines = 6;

using Remarks = std::vector<Remark>;

const Remark& remark_on(const Remarks& remarks, const ShownLine& line) {
  return *std::ranges::find(remarks, line.number,
                            [](const Remark& remark) { return remark.line->number; });
}

bool explains(const Remark& remark, const Category* own) {
  const LinePattern* other = remark.match.explanation;
  if (other == nullptr || remark.line->routine || remark.means(Meaning::ignore)) return false;
  return own == nullptr || std::ranges::count(other->explains, own->name) > 0;
}

// A line of the excerpt, from `first` on, that says what lay behind the failure: a full disk, say.
const Remark* explanation_in(const Failure& failure, const Remarks& remarks, LineNumber first) {
  const LineNumber key = failure.passage.key.number;
  const Remark* found = nullptr;
  for (const ShownLine& line : failure.passage.lines) {
    const bool after_key = line.number > key;
    if (after_key && line.means(Meaning::test_began)) break;
    if (line.means(Meaning::test_passed)) {
      // What came before this line was the passing test's own output.
      if (found != nullptr && found->line->number > key + kCloseLines) found = nullptr;
      if (after_key) break;
      found = nullptr;
    } else if (found == nullptr && line.number >= first && !line.means(Meaning::harmless) &&
               explains(remark_on(remarks, line), failure.category)) {
      found = &remark_on(remarks, line);
    }
  }
  return found;
}

// `start` is where the descent began, and `is_far` whether it ended in doubt far above that.
void take_explanation(Failure& failure, const Remarks& remarks, LineNumber start, bool is_far) {
  const Remark& key = remark_on(remarks, failure.passage.key);
  LineNumber first = std::min(start, key.line->number);
  // A key that gives its own reason is not explained by trouble that came before it.
  if (failure.category == nullptr && !key.has_reason()) first -= kCloseLines;
  const LinePattern* own = key.match.explanation;
  const bool refines = own != nullptr && failure.category != nullptr &&
                       own->category->name == failure.category->name;
  const Remark* found =
      refines || explains(key, failure.category) ? &key : explanation_in(failure, remarks, first);
  if (found == nullptr) return;
  failure.category = &*found->match.explanation->category;
  failure.guess = failure.guess && is_far;
  if (found == &key && !failure.message.text.empty()) return;
  failure.passage.key = *found->line;
  failure.message = message_of(found->match.pattern, found->text);
  failure.outer_message.clear();
}

// What the nearest test took, if its runner says.
Duration time_taken(const Remarks& remarks, const Remark& key, const Phrases& phrases) {
  const auto distance = [&](const Remark& remark) {
    return remark.is(Wording::took) ? std::abs(remark.line->number - key.line->number) : kReach;
  };
  const Remark& nearest = *std::ranges::min_element(remarks, {}, distance);
  if (distance(nearest) > kExcerptLines) return {};
  Cursor in(phrases.after(Wording::took, nearest.text).value_or(""));
  return from_seconds(in.decimal().value_or(0));
}

// People set limits such as 10 s and 30 s, and memory does not run out on the dot.
bool is_round(Duration time) {
  using std::chrono_literals::operator""s, std::chrono_literals::operator""ms;
  return time >= 5s && time % 5s < 250ms;
}

void take_wait_into_account(Failure& failure, const Remarks& remarks, const Phrases& phrases) {
  const Remark& key = remark_on(remarks, failure.passage.key);
  const LinePattern* pattern = key.match.explanation;
  if (pattern == nullptr || !pattern->after_wait || failure.category != &*pattern->category) return;
  bool names_deadline = false;
  for (const ShownLine& line : failure.passage.lines) {
    const LinePattern* other = line.match.explanation;
    const bool confirms =
        other != nullptr && !other->after_wait && other->category->name == pattern->category->name;
    if (confirms) return;
    names_deadline = names_deadline || remark_on(remarks, line).is(Wording::deadline);
  }
  // A test's own time is exact. The silence before it may be other tests'.
  const Duration took = time_taken(remarks, key, phrases);
  const Duration wait = took > Duration::zero() ? took : key.line->silence;
  if (!names_deadline && wait < pattern->long_wait && !is_round(took)) return;
  failure.category = &*pattern->after_wait;
  failure.waited = wait;
}

}  // namespace

void explain(Failure& failure, const std::vector<ShownLine>& around, const LinePatterns& patterns) {
  const LineNumber start = failure.passage.key.number;
  const Remarks remarks = remarks_of(around, failure.passage.key.stage, patterns);
  const std::size_t start_index = &remark_on(remarks, failure.passage.key) - remarks.data();
  Innermost innermost = descend(remarks, start_index, failure.category, patterns.phrases());
  if (innermost.is_doubtful || innermost.category != failure.category) {
    failure.guess = innermost.is_doubtful;
  }
  failure.category = innermost.category;
  failure.message = std::move(innermost.message);
  failure.outer_message = std::move(innermost.outer_message);
  move_excerpt(failure.passage, around, innermost.index);
  const bool is_far = innermost.is_doubtful && start - failure.passage.key.number > kCloseLines;
  take_explanation(failure, remarks, start, is_far);
  take_wait_into_account(failure, remarks, patterns.phrases());
  const Remark& key = remark_on(remarks, failure.passage.key);
  failure.gives_reason = key.weight >= Weight::hint && key.has_reason();
  failure.comes_and_goes = key.is(Wording::flaky) && !key.is(Wording::assertion);
}

}  // namespace diag::ci
