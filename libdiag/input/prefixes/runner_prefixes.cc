// The clocks and labels that CI runners put in front of a job's output.
#include "input/prefixes/runner_prefixes.h"

#include "input/prefixes/prefixes.h"
#include "text/time/timestamps.h"

namespace diag {
namespace {

constexpr int kMostStages = 100'000;

std::string_view without_clock(std::string_view text) {
  Cursor in(text);
  prefixes::strip_time_of_day(in);
  return in.rest();
}

}  // namespace

std::string_view without_time_of_day(std::string_view text) {
  Cursor in(text);
  if (prefixes::strip_time_of_day(in)) prefixes::strip_build_stage(in);
  return in.rest();
}

RunnerMarks runner_marks_of(const Line& line) {
  constexpr std::size_t kGitLabStreamAt = 28;
  RunnerMarks marks;
  Cursor start(line.whole);
  if (line.wrapper && line.wrapper->time) {
    marks.clock = line.wrapper->time->wall.time_since_epoch();
    start.take(kGitLabStreamAt);
    if (const std::string_view rest = start.rest(); prefixes::strip_gitlab_stream(start)) {
      marks.stream = rest.substr(0, 3);
      marks.continues = rest.substr(3).starts_with('+');
    }
  } else if (start.skip('[') || start.peek(2) == ':') {
    marks.clock = read_time_of_day(start);
  }
  // A stage's output has lost its "#12 3.456 ", and BuildKit's own "#12 DONE" has not.
  const bool stripped = line.wrapper != nullptr && line.wrapper->program == "buildkit";
  const std::string_view rest = without_clock(line.text);
  Cursor stage(stripped ? line.whole.substr(std::min(line.whole.find('#'), line.whole.size()))
                        : rest);
  if (!stage.skip('#')) return marks;
  const auto number = stage.integer();
  if (number && *number > 0 && *number < kMostStages && stage.skip(' ') &&
      (is_digit(stage.peek()) || stage.skip("DONE ") || stage.skip("ERROR") || stage.skip('['))) {
    marks.stage = static_cast<int>(*number);
  }
  return marks;
}

namespace prefixes {
namespace {

// A log record's or a GC line's own: "2026-03-14 19:30", "[0.012s]", "12.345: [GC".
bool starts_with_own_time(std::string_view text) {
  Cursor in(text);
  const bool bracketed = in.skip('[');
  if (read_iso_timestamp(in) || read_time_of_day(in)) return true;
  return in.decimal() && in.skip(bracketed ? "s]" : ": [");
}

}  // namespace

// "01O " behind GitLab's time: a stream, stdout or stderr, and '+' if the line goes on from above.
bool strip_gitlab_stream(Cursor& in) {
  const auto is_hex = [](char c) { return is_digit(c) || (c >= 'a' && c <= 'f'); };
  const bool found = is_hex(in.peek()) && is_hex(in.peek(1)) &&
                     (in.peek(2) == 'O' || in.peek(2) == 'E') &&
                     (in.peek(3) == ' ' || in.peek(3) == '+' || in.rest().size() == 3);
  if (found) in.take(4);
  return found;
}

// `gh run view --log`: the "job<tab>step<tab>" before "2026-03-14T19:30:05.1234567Z ".
bool strip_job_and_step(Cursor& in) {
  constexpr std::size_t kZoneAt = 27;
  Cursor at = in;
  if (at.peek() == '\t' || !at.until('\t') || !at.until('\t')) return false;
  if (at.peek(10) != 'T' || at.peek(kZoneAt) != 'Z' || !is_digit(at.peek())) return false;
  in = at;
  return true;
}

// BuildKit's "#12 3.456 "
bool strip_build_stage(Cursor& in) {
  Cursor at = in;
  if (!at.skip('#') || !at.integer() || !at.skip(' ')) return false;
  if (!at.integer() || !at.skip('.') || !at.integer() || !skip_separator(at)) return false;
  in = at;
  return true;
}

// "[2026-03-14T19:30:05.120Z] "
bool strip_jenkins_date(Cursor& in, Wrapper& wrapper) {
  constexpr std::size_t kZoneAt = 24;
  if (in.peek() != '[' || in.peek(kZoneAt) != 'Z') return false;
  Cursor at(in.rest().substr(1));
  const auto time = read_iso_timestamp(at);
  if (!time || !at.skip(']') || !skip_separator(at)) return false;
  wrapper.time = time;
  in = at;
  return true;
}

// Timestamper's "19:30:05 ", "19:30:05  " and "19:30:05.120  ", and TeamCity's "[19:30:05] ".
bool strip_time_of_day(Cursor& in) {
  Cursor at = in;
  const bool bracketed = at.skip('[');
  if (at.peek(2) != ':') return false;
  const bool has_fraction = at.peek(8) == '.' || at.peek(8) == ',';
  if (!read_time_of_day(at) || (bracketed && !at.skip(']')) || !skip_separator(at)) return false;
  // With a fraction and one space, it is logback's default layout.
  if (!bracketed && !skip_separator(at) && has_fraction) return false;
  in = at;
  return true;
}

// "2026-03-14 19:30:05 " or "[2026-03-14T19:30:05+01:00] ", as podman, `ts` and scripts write.
bool strip_plain_date(Cursor& in, Wrapper& wrapper) {
  Cursor at = in;
  const bool bracketed = at.skip('[');
  const auto time = read_iso_timestamp(at);
  if (!time || (bracketed && !at.skip(']')) || !skip_separator(at)) return false;
  wrapper.time = time;
  in = at;
  return true;
}

bool is_no_log_message(std::string_view text) {
  Cursor in(text);
  return in.skip('\t') || in.skip("+ ") || in.skip("Started by ") || in.skip("Full thread dump") ||
         starts_with_own_time(text) || strip_build_stage(in);
}

}  // namespace prefixes
}  // namespace diag
