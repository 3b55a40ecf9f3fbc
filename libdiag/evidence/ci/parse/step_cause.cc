// Chooses among the candidates that step.cc has kept.
//
// `best_candidate` takes the first of these that exists: the failure, the summary, a fatal
// error with a category, an error that the step seemed to recover from, a guess. `passage_of` cuts
// the excerpt around it, and `explain` goes on from there to the innermost message.
//
//   1  error: cache is stale                    error        becomes the `error` candidate
//   2  ok 1 - rebuilds the cache                test_passed  clears it
//   3  cart.c:4:2: error: expected expression   failure      becomes the `failure` candidate
//   4  make: *** [Makefile:2: cart.o] Error 1   verdict      the step has failed
//
// The cause is line 3: "Compile error: cart.c:4: expected expression". Were line 3 only "error: no
// route to the mirror", whose pattern has no category, it would be shown as a guess.

#include <utility>

#include "evidence/ci/parse/excerpt.h"
#include "evidence/ci/parse/explanation.h"
#include "evidence/ci/parse/remarks.h"
#include "evidence/ci/parse/step.h"

namespace diag::ci {

Passage StepOutput::passage_of(const Candidate& candidate) const {
  Passage passage{transcript_.line_at(candidate.mark), transcript_.around(candidate.mark)};
  cut_to_excerpt(passage, candidate.mark.pattern, candidate.lines_before);
  return passage;
}

Failure StepOutput::cause() const {
  Failure failure = best_candidate();
  if (seen_.failure || seen_.summary || !seen_.error || seen_.error->distance <= kStaleLines ||
      (seen_.recovered_error && seen_.recovered_error->mark.index < seen_.error->mark.index)) {
    return failure;
  }
  // The step went on after its last error, so its last words may count for more.
  const bool ends_in_hint = seen_.hint && seen_.hint->distance <= kStaleLines;
  const Candidate end = seen_.verdict.value_or(
      ends_in_hint ? *seen_.hint : Candidate{*seen_.last_output, kLinesBeforeVerdict});
  Failure last = failure_of(end, passage_of(end), true);
  const LineNumber error = transcript_.line_at(seen_.error->mark).number;
  const Category* category = category_of(seen_.error->mark.pattern);
  const bool is_survived =
      category != nullptr && category->survivable && seen_.error->distance > kSameErrorLines;
  const bool left_wrapper = last.passage.key.number != transcript_.line_at(end.mark).number;
  const LineNumber end_of_error =
      seen_.last_command > error ? seen_.last_command : error + kStaleLines;
  if ((last.gives_reason || (is_survived && left_wrapper)) &&
      last.passage.key.number > end_of_error)
    return last;
  failure.guess = failure.guess || is_survived;
  return failure;
}

Failure StepOutput::best_candidate() const {
  const auto known = [&](const Candidate& candidate, bool guess) {
    return failure_of(candidate, passage_of(candidate), guess);
  };
  const bool fatal_error = seen_.error && seen_.error->distance <= kSurvivedLines;
  if (seen_.failure) return known(*seen_.failure, false);
  if (seen_.summary) return known(*seen_.summary, false);
  if (fatal_error && seen_.error->mark.pattern->category) return known(*seen_.error, false);
  if (seen_.recovered_error) {
    // An unknown runner's closing error only sums up the test that failed before it.
    const bool is_summed_up =
        fatal_error && has_suspect() && seen_.recovered_error->mark.index < seen_.error->mark.index;
    if (seen_.verdict || !fatal_error || is_summed_up) return known(*seen_.recovered_error, true);
  }
  return guess();
}

// With no known failure, show the last lines, or the lines around a recent error or hint.
Failure StepOutput::guess() const {
  const auto is_fatal = [](const std::optional<Candidate>& candidate) {
    return candidate && candidate->distance <= kSurvivedLines;
  };
  const Candidate end = seen_.verdict.value_or(Candidate{*seen_.last_output, kLinesBeforeVerdict});
  Passage last = passage_of(end);
  const std::optional<Candidate>& trouble = is_fatal(seen_.error) ? seen_.error : seen_.hint;
  if (!is_fatal(trouble)) return failure_of(end, std::move(last), true);
  const ShownLine& line = transcript_.line_at(trouble->mark);
  if (line.number < last.lines.front().number || line.number > last.lines.back().number) {
    last = passage_of(*trouble);
  }
  last.key = line;
  return failure_of(*trouble, std::move(last), true);
}

std::optional<Failure> StepOutput::apparent_cause() const {
  constexpr LineNumber kFinalLines = 2;
  if (reports_failure()) return cause();
  const auto is_within = [](const std::optional<Candidate>& candidate, LineNumber lines) {
    return candidate && candidate->distance <= lines;
  };
  if (seen_.ended_well) return std::nullopt;
  if (is_within(seen_.error, kFinalLines)) return cause();
  if (!has_suspect() && !is_within(seen_.error, kSurvivedLines) &&
      !is_within(seen_.hint, kFinalLines)) {
    return std::nullopt;
  }
  Failure failure = cause();
  failure.guess = true;
  return failure;
}

Failure StepOutput::output_before_halt(const ShownLine& halt) const {
  Candidate last{*seen_.last_output, kExcerptLines};
  // The halt belongs to the excerpt unless the runner's cleanup stands between.
  if (last_line().number == halt.number) last.mark = transcript_.mark_last_line();
  Passage passage = passage_of(last);
  passage.key = halt;
  return {.passage = std::move(passage),
          .category = category_of(halt.match.pattern),
          .message = message_of(halt.match.pattern, halt.text),
          .step = name_,
          .tests = failed_tests()};
}

const std::vector<std::string>& StepOutput::failed_tests() const {
  const std::vector<std::string>& reported = seen_.reported_tests.names();
  return reported.empty() ? seen_.listed_tests.names() : reported;
}

Failure StepOutput::failure_of(const Candidate& candidate, Passage passage, bool guess) const {
  Failure failure{.passage = std::move(passage),
                  .category = category_of(candidate.mark.pattern),
                  .guess = guess,
                  .step = name_,
                  .tests = failed_tests(),
                  .directory = candidate.directory};
  explain(failure, transcript_.around(candidate.mark), *patterns_);
  if (failure.category == nullptr && seen_.verdict) {
    failure.category = category_of(seen_.verdict->mark.pattern);
    if (failure.category != nullptr && failure.passage.key.means(Meaning::error))
      failure.guess = false;
  }
  return failure;
}

}  // namespace diag::ci
