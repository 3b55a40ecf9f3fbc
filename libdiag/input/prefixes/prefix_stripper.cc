#include "input/prefixes/prefix_stripper.h"

#include "input/lines/noise.h"
#include "input/prefixes/prefixes.h"
#include "text/time/timestamps.h"

namespace diag {

using prefixes::is_name_character;
using prefixes::skip_separator;

void PrefixStripper::strip_prefixes(Line& line) {
  if (record_) record_.reset();
  Cursor in(in_fence_ ? prefixes::without_closing_fence(line.text) : line.text);
  if (file_prefixes_.from_paste()) strip_paste_prefixes(in);
  if (in.peek() == '`' || in.peek() == '{') strip_fence(in);
  line.whole = in.rest();
  if (file_prefixes_.job_and_step) prefixes::strip_job_and_step(in);
  if (file_prefixes_.plain_dates && !strip_iso_stamp(in)) prefixes::strip_plain_date(in, wrapper_);
  if (file_prefixes_.local_syslog) prefixes::strip_syslog(in, wrapper_);
  while (strip_one(in) && !continuing_) {
  }
  if (in.done()) in_psql_record_ = false;
  if (in.rest().size() == line.text.size()) return;
  line.text = in.rest();
  hand_over_wrapper(line);
}

void PrefixStripper::hand_over_wrapper(Line& line) {
  // Quote marks, fences and line numbers say nothing about the line's origin.
  if (!wrapper_.time && wrapper_.program.empty()) return;
  if (line.text.starts_with('#')) line.text = with_tabs_restored(line.text);
  if (wrapper_.time_without_year && wrapper_.pid) complete_year(line.text);
  stripped_ = wrapper_;
  line.wrapper = &stripped_;
  wrapper_ = {};
}

// Syslog leaves out the year, but a process that dates some of its own lines gives it away.
void PrefixStripper::complete_year(std::string_view text) {
  CivilTime time = *wrapper_.time_without_year;
  Cursor in(text);
  in.skip('[');
  if (const auto own = read_iso_timestamp(in)) {
    const CivilTime date = to_civil(own->wall);
    if (date.month == time.month) dated_ = {*wrapper_.pid, date.year, date.month};
  }
  if (!dated_ || dated_->pid != wrapper_.pid) return;
  time.year = dated_->year + (time.month < dated_->month ? 1 : 0);
  if (const auto wall = to_wall_clock(time)) wrapper_.time = Timestamp{*wall};
}

// rsyslog writes a tab as "#011".
std::string_view PrefixStripper::with_tabs_restored(std::string_view text) {
  Cursor in(text);
  restored_.clear();
  while (in.skip("#011")) restored_ += '\t';
  return restored_.empty() ? text : restored_.append(in.rest());
}

void PrefixStripper::strip_paste_prefixes(Cursor& in) {
  for (int level = 0; level < file_prefixes_.quote_levels && in.peek() == '>'; ++level) {
    prefixes::strip_quote_marks(in);
  }
  for (std::size_t column = 0; column < file_prefixes_.indent; ++column) in.skip(' ');
  if (file_prefixes_.file_names) origin_.writer = prefixes::strip_file_name(in);
  if (file_prefixes_.line_numbers && !prefixes::strip_line_number(in) && in.rest() == "--")
    in.take(2);
}

// Runs on every line, so the first character picks the prefixes that are worth a try.
bool PrefixStripper::strip_one(Cursor& in) {
  const char first = in.peek();
  switch (first) {
    case '>': return prefixes::strip_quote_marks(in);
    case '`':
    case '~': return strip_fence(in);
    case '{': return strip_fence(in) || strip_json_record(in);
    case '[': return strip_bracketed(in);
    case '#':
      if (!prefixes::strip_build_stage(in)) return false;
      wrapper_.program = "buildkit";
      return true;
    case '-':
      // psql's "pid   | 812" below this would pass for a service's prefix.
      if (in.rest().starts_with("-[ RECORD ")) in_psql_record_ = origin_.writer.empty();
      return false;
    default: break;
  }
  if (is_digit(first)) return strip_numeric(in);
  return is_letter(first) && strip_named(in);
}

bool PrefixStripper::strip_numeric(Cursor& in) {
  if (in.peek(2) == ':') return strip_time_of_day(in);
  // JDK 8 begins a collection with "2026-03-14T19:30:05.120+0100: ".
  const bool jvms = in.peek(28) == ':' && (in.peek(23) == '+' || in.peek(23) == '-');
  if (in.peek(10) == 'T') return !jvms && strip_iso_stamp(in);
  return in.peek(10) == '.' && prefixes::strip_journal_seconds(in, wrapper_);
}

bool PrefixStripper::strip_bracketed(Cursor& in) {
  constexpr std::size_t kShortestSeconds = 13;
  if (in.peek(1) == 'p') return strip_pod(in);
  if (in.peek(3) == ':') return strip_time_of_day(in);
  if (prefixes::strip_jenkins_date(in, wrapper_)) return true;
  // The JVM's "[12.345s]" has three decimals, and the journal's has six.
  return is_digit(in.peek(kShortestSeconds - 1)) && is_digit(in.peek(kShortestSeconds - 2)) &&
         in.peek(5) != '-' && prefixes::strip_journal_seconds(in, wrapper_);
}

bool PrefixStripper::strip_named(Cursor& in) {
  if (in.peek() >= 'a') {
    return in.rest().starts_with("jvm ") ? prefixes::strip_tanuki(in, wrapper_) : strip_compose(in);
  }
  if (in.peek(3) == ' ') {
    if (in.peek(9) == ':') return prefixes::strip_syslog(in, wrapper_);
    return in.peek(8) == '-' && prefixes::strip_journal_date(in, wrapper_);
  }
  if (in.peek(7) == '|' && prefixes::strip_tanuki(in, wrapper_)) return true;
  return prefixes::strip_yajsw(in, wrapper_);
}

bool PrefixStripper::strip_fence(Cursor& in) {
  if (!prefixes::strip_fence(in)) return false;
  in_fence_ = true;
  return true;
}

bool PrefixStripper::strip_json_record(Cursor& in) {
  // A record within a record would overwrite the text that is being read.
  if (record_) return false;
  record_ = parse_json_record(in.rest());
  if (!record_) return false;
  wrapper_ = {.time = record_->time,
              .host = record_->host,
              .program = record_->program,
              .pid = record_->pid};
  origin_.on_stderr = record_->on_stderr;
  origin_.partial = record_->partial;
  in = Cursor(without_noise(record_->text, noise_in(record_->text), cleaned_));
  return true;
}

// CRI, `kubectl logs --timestamps`, GitHub Actions, GitLab, and syslog with full dates.
bool PrefixStripper::strip_iso_stamp(Cursor& in) {
  constexpr std::size_t kSeventhDecimalAt = 26;
  Cursor at = in;
  const auto time = read_iso_timestamp(at);
  if (!time || !time->offset || !skip_separator(at)) return false;
  // Applications log milliseconds or microseconds; only runtimes stamp finer than that.
  const bool finer_than_logs =
      in.peek(19) == '.' && in.rest().size() > kSeventhDecimalAt &&
      std::ranges::all_of(in.rest().substr(20, kSeventhDecimalAt - 19), is_digit);
  if (!strip_cri_stream(at) && !finer_than_logs && !prefixes::strip_gitlab_stream(at) &&
      !prefixes::strip_syslog_origin(at, wrapper_)) {
    return false;
  }
  wrapper_.time = time;
  in = at;
  return true;
}

// "stdout F " for a full line or its last part, and "stdout P " for the parts before.
bool PrefixStripper::strip_cri_stream(Cursor& in) {
  Cursor at = in;
  const bool on_stderr = at.skip("stderr ");
  if (!on_stderr && !at.skip("stdout ")) return false;
  const bool partial = at.skip('P');
  if ((!partial && !at.skip('F')) || !skip_separator(at)) return false;
  origin_.on_stderr = on_stderr;
  origin_.partial = partial;
  in = at;
  return true;
}

// `kubectl logs --prefix`: "[pod/shop-0/app] "
bool PrefixStripper::strip_pod(Cursor& in) {
  Cursor at = in;
  if (!at.skip("[pod/")) return false;
  const std::string_view pod = Cursor(at).take_while(is_name_character);
  const auto container = at.until(']');
  if (!container || !skip_separator(at)) return false;
  wrapper_.host = wrapper_.program = pod;
  origin_.writer = *container;
  in = at;
  return true;
}

// "web-1  | "
bool PrefixStripper::strip_compose(Cursor& in) {
  if (in_psql_record_ || !origin_.writer.empty()) return false;
  Cursor at = in;
  const std::string_view service = at.take_while(is_name_character);
  const std::size_t padding = at.take_while([](char c) { return c == ' '; }).size();
  if (padding == 0 || !at.skip('|') || !skip_separator(at)) return false;
  // Without a replica's number or compose's padding, this is a table's first column.
  if (padding == 1 && !is_digit(service.back())) return false;
  wrapper_.program = origin_.writer = service;
  in = at;
  return true;
}

// Many loggers begin a line with the time of day. It counts as a CI runner's prefix only once it
// was seen before text that no logger would stamp, such as a stack frame.
bool PrefixStripper::strip_time_of_day(Cursor& in) {
  Cursor at = in;
  if (!prefixes::strip_time_of_day(at)) return false;
  file_prefixes_.times_of_day =
      file_prefixes_.times_of_day || prefixes::is_no_log_message(at.rest());
  if (!file_prefixes_.times_of_day) return false;
  in = at;
  return true;
}

}  // namespace diag
