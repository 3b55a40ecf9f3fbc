// Keeps the lines that may be why a step of a CI job failed, in one pass over its output.
//
// Each line comes with the Meaning of the pattern that it matched. `add` keeps one Candidate for
// each sort of cause: the first `failure`, `summary` and `verdict`, and the last `error` and `hint`
// before the verdict. Later lines can withdraw a candidate: a passing test clears the errors before
// it, and an error followed by more than kSurvivedLines of output was not fatal.

#include "evidence/ci/parse/step.h"

#include <algorithm>
#include <utility>

#include "core/strings.h"

namespace diag::ci {
namespace {

constexpr LineNumber kLinesBeforeReport = 2;
constexpr LineNumber kLinesBeforeError = 6;
constexpr LineNumber kLinesBeforeSummary = 10;
constexpr LineNumber kLongestTrace = 200;

std::size_t indent_of(std::string_view text) {
  return text.find_first_not_of(" \t");
}

// Tools repeat a report in their closing recap. That copy is better: no other output is mixed in.
bool is_recap(const ShownLine& line, const ShownLine& report) {
  constexpr std::size_t kShortestTellingLine = 60;
  return line.number > report.number + kLongestTrace && line.text.size() >= kShortestTellingLine &&
         line.text == report.text;
}

// Go reports a test before the subtest that failed in it.
bool is_subtest(const ShownLine& line, const ShownLine& report) {
  if (line.match.pattern != report.match.pattern ||
      indent_of(line.text) <= indent_of(report.text)) {
    return false;
  }
  const std::string parent = report.match.pattern->capture("test", report.text);
  return !parent.empty() &&
         line.match.pattern->capture("test", line.text).starts_with(parent + "/");
}

bool names_another_test(const ShownLine& line, const ShownLine& earlier) {
  const LinePattern* pattern = line.match.pattern;
  return pattern == earlier.match.pattern &&
         pattern->capture("test", line.text) != pattern->capture("test", earlier.text);
}

}  // namespace

void StepOutput::TestNames::note(const LinePattern& pattern, std::string_view text) {
  constexpr std::size_t kMostNames = 100;
  constexpr int kMostMentions = 2000;
  if (names_.size() == kMostNames || mentions_ == kMostMentions) return;
  ++mentions_;
  const std::string test = pattern.capture("test", text);
  if (test.empty()) return;
  const std::string suite = pattern.capture("suite", text);
  add_unique(names_, suite.empty() ? test : suite + "." + test);
}

void StepOutput::begin(std::string name) {
  name_ = std::move(name);
  directories_ = {};
  transcript_.clear();
  seen_ = {};
}

void StepOutput::note_another_command() {
  if (!has_output()) return;
  seen_.last_command = last_line().number;
  for (auto* slot : {&seen_.error, &seen_.hint}) {
    if (*slot && !seen_.verdict) (*slot)->distance += kSameErrorLines + 1;
  }
}

void StepOutput::preserve_candidates() {
  for (auto* slot : {&seen_.error, &seen_.hint}) {
    if (!*slot || !transcript_.is_about_to_drop((*slot)->mark)) continue;
    // Copying is costly, and an error that was survived counts only if it names a test.
    if ((*slot)->distance > kSurvivedLines && (*slot)->mark.pattern->groups.empty()) slot->reset();
  }
  for (auto* slot : {&seen_.failure, &seen_.summary, &seen_.verdict, &seen_.recovered_error,
                     &seen_.error, &seen_.hint}) {
    if (*slot) transcript_.preserve((*slot)->mark);
  }
  if (seen_.heading && seen_.heading->error_before) {
    transcript_.preserve(seen_.heading->error_before->mark);
  }
  if (seen_.last_output) transcript_.preserve(*seen_.last_output);
}

void StepOutput::add(const LineContext& context, std::string_view text, LinePatterns::Match match) {
  transcript_.add(context, text, match);
  preserve_candidates();
  if (text.empty()) return;
  const bool from_runner = match.pattern != nullptr && is_from_runner(match.pattern->meaning);
  if (!from_runner || !has_output()) seen_.last_output = transcript_.mark_last_line();
  if (from_runner) return;
  for (auto* slot : {&seen_.error, &seen_.hint}) {
    if (!*slot || seen_.verdict) continue;
    // An indented line goes on with the one before it, as a stack trace does.
    const bool continues = is_blank(text.front()) && ++(*slot)->indented_lines <= kLongestTrace;
    if (!continues) ++(*slot)->distance;
  }
  if (seen_.heading) follow_heading(text);
  if (match.pattern) follow(*match.pattern, text);
}

void StepOutput::follow(const LinePattern& pattern, std::string_view text) {
  switch (pattern.meaning) {
    case Meaning::failure: note_failure(pattern, text); break;
    case Meaning::summary: note_summary(pattern, text); break;
    case Meaning::enter: directories_.enter(pattern.capture("path", text)); break;
    case Meaning::leave: directories_.leave(pattern.capture("path", text)); break;
    case Meaning::test_name: {
      const std::optional<Candidate>& report = seen_.failure ? seen_.failure : seen_.summary;
      if (report && (pattern.tool.empty() || pattern.tool == report->mark.pattern->tool)) {
        seen_.reported_tests.note(pattern, text);
      }
      break;
    }
    case Meaning::place: note_place(pattern); break;
    case Meaning::verdict: note_verdict(); break;
    case Meaning::suspect:
      if (!seen_.recovered_error && !seen_.verdict)
        seen_.recovered_error = candidate_here(kLinesBeforeSummary);
      note_error(seen_.hint);
      break;
    case Meaning::heading:
      seen_.heading = {&pattern, transcript_.size() - 1, indent_of(text), seen_.error};
      note_error(seen_.error);
      break;
    case Meaning::flag:
    case Meaning::error: note_error(seen_.error); break;
    case Meaning::hint: note_error(seen_.hint); break;
    case Meaning::test_passed: note_passing_test(); break;
    case Meaning::success: seen_.ended_well = true; break;
    case Meaning::tool_passed: note_passing_tool(); break;
    default: break;
  }
}

void StepOutput::follow_heading(std::string_view text) {
  if (indent_of(text) > seen_.heading->indent) return;
  // A tool that folds long lines leaves parts of a frame at the heading's indent.
  const std::optional<Pattern>& closing = seen_.heading->pattern->closing;
  if (closing && !closing->found_in(text)) {
    if (transcript_.size() > seen_.heading->index + kLongestTrace) seen_.heading.reset();
    return;
  }
  Heading heading = *std::exchange(seen_.heading, std::nullopt);
  if (last_line().routine) {
    seen_.error = std::move(heading.error_before);
    return;
  }
  // The error is this line, not its heading. But if the heading came after the verdict and
  // note_error ignored it, ignore this line too.
  if (!seen_.error || (seen_.verdict && seen_.error->mark.index != heading.index)) return;
  Candidate error = candidate_here(0);
  if (!last_line().means(Meaning::error) || !error.mark.pattern->category) {
    error.mark.pattern = heading.pattern;
  }
  const LineNumber above = heading.pattern->lines_before.value_or(kLinesBeforeReport);
  error.lines_before = std::min(error.mark.index - heading.index + above, kLinesBeforeVerdict);
  seen_.error = std::move(error);
}

void StepOutput::note_failure(const LinePattern& pattern, std::string_view text) {
  if (!seen_.failure || replaces_failure(last_line())) {
    seen_.failure = candidate_here(kLinesBeforeReport);
    seen_.failure->directory = directories_.current();
  }
  seen_.reported_tests.note(pattern, text);
}

// Of many errors that each have a place the first counts, whatever their wording.
void StepOutput::note_place(const LinePattern& pattern) {
  if (seen_.failure || transcript_.size() < 2) return;
  Bookmark above = transcript_.mark(transcript_.size() - 2);
  if (above.pattern == nullptr ||
      (above.pattern->meaning != Meaning::error && above.pattern->meaning != Meaning::flag &&
       above.pattern->meaning != Meaning::summary)) {
    return;
  }
  above.pattern = &pattern;
  seen_.failure = {.mark = std::move(above),
                   .lines_before = kLinesBeforeReport,
                   .directory = directories_.current()};
}

void StepOutput::note_verdict() {
  if (seen_.verdict) return;
  if (last_line().stage != 0) withdraw_stages(false);
  seen_.verdict = candidate_here(kLinesBeforeVerdict);
}

// The tool passed and no verdict came, so its earlier errors were retried or harmless.
void StepOutput::note_passing_tool() {
  if (last_line().stage != 0) {
    withdraw_stages(true);
  } else if (!seen_.verdict) {
    seen_ = {.last_output = std::move(seen_.last_output)};
  }
}

// Withdraws the candidates of the last line's stage, or those of all other stages.
void StepOutput::withdraw_stages(bool of_last_line) {
  for (auto* slot : {&seen_.failure, &seen_.summary, &seen_.verdict, &seen_.recovered_error,
                     &seen_.error, &seen_.hint}) {
    const int stage = *slot ? transcript_.line_at((*slot)->mark).stage : 0;
    if (stage != 0 && (stage == last_line().stage) == of_last_line) slot->reset();
  }
  if (seen_.failure || seen_.summary) return;
  seen_.reported_tests = {};
  seen_.listed_tests = {};
}

void StepOutput::note_summary(const LinePattern& pattern, std::string_view text) {
  seen_.listed_tests.note(pattern, text);
  if (seen_.summary) return;
  seen_.summary = candidate_here(kLinesBeforeSummary);
  seen_.summary->directory = directories_.current();
  if (!seen_.error) return;
  // An error that names the failed test says why it failed.
  const std::string test = pattern.capture("test", text);
  const ShownLine& error = transcript_.line_at(seen_.error->mark);
  if (error.match.pattern == nullptr || test.empty()) return;
  if (error.match.pattern->capture("test", error.text) == test) {
    seen_.summary = Candidate{seen_.error->mark};
    seen_.summary->mark.pattern = &pattern;
  }
}

bool StepOutput::replaces_failure(const ShownLine& line) const {
  const Candidate& failure = *seen_.failure;
  if (is_in_category(failure.mark.pattern, kCompileCategory) &&
      is_in_category(line.match.pattern, kTestCategory)) {
    // Tests ran, so that error did not stop the build: a test printed it, or it was optional.
    return !seen_.verdict || transcript_.size() > seen_.verdict->mark.index + kLongestTrace;
  }
  const ShownLine& report = transcript_.line_at(failure.mark);
  const bool is_in_sight =
      line.number + kSameErrorLines < report.number - failure.lines_before + kExcerptLines;
  return !seen_.verdict && !is_in_sight && (is_recap(line, report) || is_subtest(line, report));
}

// Whether to ignore an error after the verdict: such errors mostly come from wrapper scripts. One
// counts only if nothing before the verdict explains it and it follows within an excerpt's length.
bool StepOutput::is_past_verdict(const std::optional<Candidate>& trouble) const {
  if (!seen_.verdict) return false;
  const bool verdict_has_cause = trouble && trouble->distance <= kSurvivedLines;
  return verdict_has_cause || transcript_.size() > seen_.verdict->mark.index + kExcerptLines;
}

void StepOutput::note_error(std::optional<Candidate>& slot) {
  seen_.ended_well = false;
  if (is_past_verdict(slot)) return;
  if (slot && slot->mark.index == transcript_.size() - 1) return;
  // An error that is said again was retried, and the last try is the one that counts.
  const bool goes_on = slot && slot->distance <= kSameErrorLines &&
                       transcript_.line_at(slot->mark).text != last_line().text;
  // Within one error, a line whose pattern has a category replaces one whose pattern has none.
  const LinePattern* pattern = last_line().match.pattern;
  const bool tells_more = goes_on && !slot->mark.pattern->category && pattern->category;
  // One command's complaint is unbroken, so after other output this is another's.
  const Category* earlier = goes_on ? category_of(slot->mark.pattern) : nullptr;
  const bool is_another = earlier != nullptr && earlier->survivable && pattern->category &&
                          slot->distance >= kStaleLines;
  if (goes_on && !tells_more && !is_another &&
      !names_another_test(last_line(), transcript_.line_at(slot->mark))) {
    slot->distance = 0;
    slot->indented_lines = 0;
  } else {
    slot = candidate_here(kLinesBeforeError);
  }
}

void StepOutput::note_passing_test() {
  if (seen_.verdict) return;
  seen_.error.reset();
  seen_.hint.reset();
  if (has_suspect()) seen_.recovered_error.reset();
  // A runner that ends with no failure had only listed its tests.
  const std::string& tool = last_line().match.pattern->tool;
  if (seen_.failure && !tool.empty() && seen_.failure->mark.pattern->tool == tool) {
    seen_.failure.reset();
    seen_.reported_tests = {};
  }
  // The tests of a compiler or a linter print its reports on purpose.
  if (seen_.failure && !is_in_category(seen_.failure->mark.pattern, kTestCategory)) {
    seen_.recovered_error = std::move(seen_.failure);
    seen_.failure.reset();
  }
}

bool StepOutput::has_suspect() const {
  return seen_.recovered_error && seen_.recovered_error->mark.pattern->meaning == Meaning::suspect;
}

StepOutput::Candidate StepOutput::candidate_here(LineNumber lines_before) const {
  const LinePattern* pattern = last_line().match.pattern;
  return {transcript_.mark_last_line(),
          pattern != nullptr ? pattern->lines_before.value_or(lines_before) : lines_before};
}

}  // namespace diag::ci
