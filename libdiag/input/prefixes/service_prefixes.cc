// What syslog, journalctl and Java service wrappers put in front of a service's output.
#include "input/prefixes/prefixes.h"
#include "text/time/local_dates.h"
#include "text/time/timestamps.h"

namespace diag::prefixes {
namespace {

// "java[812]: "
bool strip_syslog_tag(Cursor& in, Wrapper& wrapper, bool needs_pid) {
  Cursor at = in;
  const std::string_view program = at.take_while(
      [](char c) { return is_name_character(c) || c == '/' || c == '(' || c == ')' || c == '@'; });
  std::optional<Pid> pid;
  if (at.skip('[')) {
    pid = at.integer();
    if (!pid || !at.skip(']')) return false;
  }
  if (program.empty() || (needs_pid && !pid) || !at.skip(':') || !skip_separator(at) ||
      is_level_name(program)) {
    return false;
  }
  wrapper.program = program;
  wrapper.pid = pid;
  in = at;
  return true;
}

// "26-03-14 19:30:05"
std::optional<Timestamp> read_short_year_date(Cursor& in) {
  Cursor at = in;
  const auto year = at.digits(2);
  const auto month = at.skip('-') ? at.digits(2) : std::nullopt;
  const auto day = at.skip('-') ? at.digits(2) : std::nullopt;
  const auto time = at.skip(' ') ? read_time_of_day(at) : std::nullopt;
  if (!year || !month || !day || !time) return std::nullopt;
  const auto midnight = to_wall_clock({.year = 2000 + *year, .month = *month, .day = *day});
  if (!midnight) return std::nullopt;
  in = at;
  return Timestamp{*midnight + *time};
}

// Tanuki's optional columns of thread, pids and uptime may stand before its time.
std::optional<Timestamp> read_tanuki_time(Cursor& in) {
  constexpr int kMostColumns = 4;
  constexpr std::size_t kWidestColumn = 10;
  Cursor at = in;
  for (int column = 0; column < kMostColumns; ++column) {
    if (const auto time = read_iso_timestamp(at); time && at.skip(" |") && skip_separator(at)) {
      in = at;
      return time;
    }
    const auto other = at.until("| ");
    if (!other || other->size() > kWidestColumn) break;
  }
  return std::nullopt;
}

}  // namespace

// "web1 java[812]: ", or without the host as `journalctl --no-hostname` prints it.
bool strip_syslog_origin(Cursor& in, Wrapper& wrapper) {
  Cursor at = in;
  const std::string_view host = at.take_while(is_name_character);
  if (host.empty()) return false;
  if (!at.skip(' ')) return strip_syslog_tag(in, wrapper, true);
  if (is_level_name(host) || !strip_syslog_tag(at, wrapper, false)) return false;
  wrapper.host = host;
  in = at;
  return true;
}

// "Mar 14 19:30:05 web1 java[812]: "
bool strip_syslog(Cursor& in, Wrapper& wrapper) {
  Cursor at = in;
  at.skip(' ');  // " 3月"
  const auto month = read_month_in_any_language(at);
  at.skip_blanks();
  const auto day = at.integer();
  if (!month || !day || *day > 31 || !at.skip(' ')) return false;
  const auto time = read_time_of_day(at);
  if (!time || !at.skip(' ') || !strip_syslog_origin(at, wrapper)) return false;
  CivilTime civil = to_civil(WallClock(*time));
  civil.year = 0;
  civil.month = *month;
  civil.day = static_cast<int>(*day);
  wrapper.time_without_year = civil;
  in = at;
  return true;
}

// short-full and with-unit: "Sat 2026-03-14 19:30:05 CET web1 java[812]: "
bool strip_journal_date(Cursor& in, Wrapper& wrapper) {
  Cursor at = in;
  at.word();
  auto time = at.skip(' ') ? read_iso_timestamp(at) : std::nullopt;
  if (!time) return false;
  Cursor zone(at.word());
  time->offset = offset_of_zone_name(zone.rest());
  if (!time->offset) time->offset = read_utc_offset(zone);
  if (!at.skip(' ') || !strip_syslog_origin(at, wrapper)) return false;
  wrapper.time = time;
  in = at;
  return true;
}

// short-unix's "1773513005.123456 web1 java[812]: " and short-monotonic's "[   81.123456] web1
// ...".
bool strip_journal_seconds(Cursor& in, Wrapper& wrapper) {
  Cursor at = in;
  const bool since_boot = at.skip('[');
  at.skip_blanks();
  const std::string_view seconds = at.take_while(is_digit);
  const auto micros = at.skip('.') ? at.digits(6) : std::nullopt;
  if (!micros || !(since_boot ? at.skip(']') : seconds.size() == 10) || !at.skip(' ')) return false;
  // dmesg has the same seconds, and lines such as "Memory cgroup: ...".
  Wrapper found = wrapper;
  if (!strip_syslog_origin(at, found)) return false;
  if (since_boot && (found.host.empty() || (!found.pid && found.program != "kernel"))) return false;
  if (!since_boot) {
    const double whole = static_cast<double>(to_integer(seconds).value_or(0));
    found.time = from_unix_time(from_seconds(whole));
    if (found.time) found.time->wall += std::chrono::microseconds(*micros);
  }
  wrapper = found;
  in = at;
  return true;
}

// "INFO   | jvm 1    | 2026/03/14 19:30:05 | " in its log, and "jvm 1    | " on its console.
bool strip_tanuki(Cursor& in, Wrapper& wrapper) {
  Cursor at = in;
  const bool has_level = at.peek(7) == '|';
  if (has_level && (!is_level_name(at.word()) || !at.until("| "))) return false;
  const auto column = at.until('|');
  if (!column || !skip_separator(at)) return false;
  const std::string_view program = trim(*column);
  const bool from_jvm = program.starts_with("jvm ") && is_number(program.substr(4));
  if (!from_jvm && !has_level) return false;
  const auto time = read_tanuki_time(at);
  if (!time && !from_jvm) return false;
  wrapper.program = program;
  if (time) wrapper.time = time;
  in = at;
  return true;
}

// "INFO|812/0|shop|26-03-14 19:30:05|", where the service's name is optional.
bool strip_yajsw(Cursor& in, Wrapper& wrapper) {
  Cursor at = in;
  const std::string_view level = at.take_while(is_letter);
  if (!at.skip('|') || !is_level_name(level)) return false;
  const auto writer = at.until('|');
  auto time = read_short_year_date(at);
  if (!time && at.until('|')) time = read_short_year_date(at);
  if (!writer || !time || !at.skip('|')) return false;
  wrapper.program = *writer;
  wrapper.pid = Cursor(*writer).integer();
  wrapper.time = time;
  in = at;
  return true;
}

}  // namespace diag::prefixes
