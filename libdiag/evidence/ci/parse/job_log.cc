#include "evidence/ci/parse/job_log.h"

#include <utility>

#include "core/strings.h"
#include "evidence/ci/parse/remarks.h"
#include "input/prefixes/runner_prefixes.h"

namespace diag::ci {
namespace {

constexpr std::size_t kMostFailures = 5;

// The runner's lines that are no verdict, and so no part of an excerpt.
bool is_framing(Meaning meaning) {
  return is_from_runner(meaning) && meaning >= Meaning::step;
}

// Gradle, npm and pytest begin lines with what the input layer takes for a quote mark.
std::string_view with_quote_mark(const Line& line) {
  if (!line.wrapper) return line.whole;
  if (!line.whole.ends_with(line.text)) return line.text;
  const std::string_view prefix = line.whole.substr(0, line.whole.size() - line.text.size());
  return prefix.ends_with("> ") ? line.whole.substr(prefix.size() - 2) : line.text;
}

// GitLab ends a line early when it has 8 KB of it, or at a carriage return, after which the rest
// overwrites the line. That return is lost by now, so a short line goes on only in mid-sentence.
bool goes_on(std::string_view first, std::string_view rest) {
  constexpr std::size_t kLongPart = 4096;
  constexpr std::size_t kLongestLine = std::size_t{1} << 20;
  if (first.size() >= kLongPart) return first.size() < kLongestLine;
  if (!contains(first, " ") || first.ends_with("  ") || rest.empty()) return false;
  return (is_letter(first.back()) || first.back() == ' ') &&
         (rest.front() == ' ' || (rest.front() >= 'a' && rest.front() <= 'z'));
}

bool is_trouble(Meaning meaning) {
  return meaning == Meaning::flag || (meaning >= Meaning::failure && meaning <= Meaning::hint &&
                                      meaning != Meaning::harmless && meaning != Meaning::heading);
}

}  // namespace

JobLog::JobLog(const LinePatterns& patterns, Source& source, GoodRun* good_run, unsigned jobs)
    : patterns_(patterns),
      source_(source),
      routine_(good_run),
      step_(patterns),
      queue_(std::bind_front(&JobLog::follow, this), jobs) {}

bool JobLog::take(const Line& line) {
  constexpr std::chrono::seconds kWithinBurst(2);
  const RunnerMarks marks = runner_marks_of(line);
  if (marks.clock) {
    if (clock_ && *marks.clock - *clock_ > kWithinBurst) silence_ = *marks.clock - *clock_;
    if (!clock_ || *marks.clock - *clock_ > kWithinBurst || *marks.clock < *clock_)
      burst_ = *marks.clock;
    if (*marks.clock - burst_ > kWithinBurst) silence_ = {};
    clock_ = marks.clock;
  }
  const LineContext context{.number = line.number, .silence = silence_, .stage = marks.stage};
  const std::string_view text = without_time_of_day(with_quote_mark(line));
  if (marks.continues && marks.stream == stream_ && goes_on(queue_.last(), text)) {
    queue_.append(context, text);
  } else {
    queue_.push(context, text);
  }
  if (marks.stream != stream_) stream_ = marks.stream;
  return true;
}

// Takes a label off the text.
LinePatterns::Match JobLog::match_tools_line(std::string_view& text) const {
  LinePatterns::Match match = patterns_.match(text);
  if (match.pattern == nullptr || match.pattern->meaning != Meaning::label) return match;
  text.remove_prefix(match.pattern->end_of_match(text));
  match = patterns_.match(text);
  return match.pattern != nullptr && match.pattern->meaning <= Meaning::flag ? LinePatterns::Match()
                                                                             : match;
}

void JobLog::discount(LinePatterns::Match& match) {
  if (match.pattern == nullptr || !is_trouble(match.pattern->meaning)) return;
  match = {};
  ++discounted_;
}

void JobLog::follow(LineContext context, std::string_view text) {
  text = follow_hidden_markers(text);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  has_text_ = has_text_ || !text.empty();
  if (flagged_ && context.number > *flagged_ + kExcerptLines) flagged_.reset();

  LinePatterns::Match match = match_tools_line(text);
  context.routine = routine_.note(text);
  if (context.routine) discount(match);
  const Meaning meaning = match.pattern ? match.pattern->meaning : Meaning::harmless;
  // Package managers echo commands too, so a command alone does not mean that all went well.
  if (meaning == Meaning::command && (step_is_next_ || !step_.reports_failure())) {
    begin_step(match.pattern->capture("step", text));
  }
  if (is_framing(meaning)) {
    follow_runner(*match.pattern, text);
    step_.add(context, {}, {});
  } else if (meaning == Meaning::flag) {
    take_flagged(context, text, *match.pattern);
  } else {
    if (!text.empty() && std::exchange(step_is_next_, false)) step_.note_another_command();
    step_.add(context, text, match);
    if (is_from_runner(meaning)) follow_runner(*match.pattern, text);
  }
}

// A carriage return hides what came before it, and runners hide their markers so.
std::string_view JobLog::follow_hidden_markers(std::string_view text) {
  for (std::size_t end = text.find('\r'); end != std::string_view::npos; end = text.find('\r')) {
    const std::string_view hidden = text.substr(0, end);
    // A marker is one word; the rest are progress bars, which can be most of a log.
    const LinePattern* pattern = contains(hidden, " ") ? nullptr : patterns_.match(hidden).pattern;
    if (pattern && is_framing(pattern->meaning)) follow_runner(*pattern, hidden);
    text.remove_prefix(end + 1);
  }
  return text;
}

void JobLog::take_flagged(const LineContext& context, std::string_view text,
                          const LinePattern& flag) {
  text.remove_prefix(flag.end_of_match(text));
  LinePatterns::Match match = patterns_.match(text);
  const bool says_more = match.pattern != nullptr && match.pattern->category &&
                         !is_from_runner(match.pattern->meaning);
  if (!says_more) match.pattern = &flag;
  step_.add(context, text, match);
  flagged_ = context.number;
}

void JobLog::follow_runner(const LinePattern& pattern, std::string_view text) {
  switch (pattern.meaning) {
    case Meaning::halt: halt(); break;
    case Meaning::cut: cut(); break;
    case Meaning::job_passed:
      failures_.clear();
      halted_ = false;
      ended_ = true;
      break;
    case Meaning::job_failed:
      job_failed_ = true;
      if (failures_.empty()) fail_step();
      ended_ = true;
      break;
    case Meaning::step_passed:
      before_cleanup_.reset();
      begin_step();
      break;
    case Meaning::step_failed: fail_step(); break;
    case Meaning::step:
      // An action that fails leaves an error and no exit status.
      if (flagged_) fail_step();
      begin_step(pattern.capture("step", text));
      break;
    case Meaning::cleanup:
      if (!before_cleanup_) before_cleanup_ = step_;
      break;
    case Meaning::job: awaits_verdict_ = true; break;
    case Meaning::next_step: step_is_next_ = true; break;
    default: break;
  }
}

const StepOutput& JobLog::working_step() const {
  return before_cleanup_ && before_cleanup_->has_output() ? *before_cleanup_ : step_;
}

void JobLog::fail_step() {
  const StepOutput& failed = working_step();
  if (failed.has_output() && !halted_ && failures_.size() < kMostFailures) {
    Failure failure = failed.cause();
    // The exit status may say what the output does not: killed, or out of time.
    if (failure.guess && step_.has_output() && step_.last_line().match.explanation) {
      failure.passage.key = step_.last_line();
      failure.category = &*failure.passage.key.match.explanation->category;
      failure.message = message_of(nullptr, failure.passage.key.text);
      failure.outer_message.clear();
      failure.guess = false;
    }
    // A step that is allowed to fail did so in the good run too.
    const bool failed_there = routine_.note("failed step: " + failed.name());
    if (!failed_there || !failure.passage.key.routine || job_failed_) record(std::move(failure));
  }
  before_cleanup_.reset();
  begin_step();
}

void JobLog::halt() {
  // A runner that has stopped a job repeats that; only the first time counts.
  if (!std::exchange(halted_, true)) {
    const StepOutput& halted = working_step();
    record(halted.output_before_halt(step_.last_line()));
    if (halted.reports_failure()) record(halted.cause());
  }
  before_cleanup_.reset();
  begin_step();
}

void JobLog::cut() {
  if (cut_at_) return;
  cut_at_ = step_.last_line().number;
  if (step_.reports_failure()) record(step_.cause());
  if (failures_.empty()) record(step_.output_before_halt(step_.last_line()));
  ended_ = true;
  begin_step();
}

void JobLog::record(Failure failure) {
  // Runners often say twice that a step failed.
  const bool says_nothing = failure.passage.lines.size() == 1 && failure.guess;
  if (failures_.size() == kMostFailures || (says_nothing && !failures_.empty())) return;
  failures_.push_back(std::move(failure));
}

void JobLog::begin_step(std::string name) {
  step_.begin(std::move(name));
  flagged_.reset();
}

void JobLog::finish(Models& models) {
  queue_.drain();
  if (!ended_ && failures_.empty()) end_last_step();
  if (cut_at_) source_.warn(cut_at_, "the runner kept no more of this log, so its end is missing");
  if (routine_.is_good_run()) report_on_good_run();
  if (!has_text_) return;
  models.add(Job{std::move(failures_),
                 routine_.is_compared() ? std::optional(discounted_) : std::nullopt});
}

void JobLog::report_on_good_run() {
  if (job_failed_ || halted_) {
    source_.warn(std::nullopt, "this job failed, so it is not used as a baseline");
  } else {
    routine_.hand_over();
    if (!failures_.empty() && !failures_.front().guess) {
      source_.warn(failures_.front().passage.key.number,
                   "the baseline holds this failure, which is discounted wherever it recurs");
    }
  }
  failures_.clear();
}

void JobLog::end_last_step() {
  if (awaits_verdict_ || flagged_) {
    fail_step();
  } else if (auto failure = working_step().apparent_cause()) {
    record(std::move(*failure));
  }
}

}  // namespace diag::ci
