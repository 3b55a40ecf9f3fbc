#include "input/exports/logged_lines.h"

#include "text/time/stamp.h"
#include "text/time/timestamps.h"

namespace diag::exports {
namespace {

bool names_exception(std::string_view line) {
  const std::string_view first = Cursor(line).word();
  return contains(first, ".") && (contains(first, "Exception") || contains(first, "Error"));
}

bool is_thread_state(std::string_view line) {
  return trim_left(line).starts_with("java.lang.Thread.State: ");
}

}  // namespace

std::optional<Timestamp> leading_time(std::string_view text) {
  Cursor in(text);
  in.skip('[');
  return read_iso_timestamp(in);
}

std::optional<Timestamp> ordering_time(std::string_view text) {
  Cursor in(text);
  const bool bracketed = in.skip('[');
  if (const auto stamp = read_stamp(in)) return stamp->time;
  const auto uptime = in.decimal();
  if (!uptime || !in.skip(bracketed ? "s]" : ": [")) return std::nullopt;
  return Timestamp{WallClock(from_seconds(*uptime))};
}

bool is_frame(std::string_view text) {
  Cursor in(trim_left(text));
  return in.skip("at ") && contains(in.word(), "(");
}

bool looks_logged(std::string_view text) {
  constexpr std::size_t kLongestTime = 36;
  return is_frame(text) || (text.size() > kLongestTime && ordering_time(text));
}

bool comes_before(std::string_view above, std::string_view below) {
  return ((names_exception(above) || is_thread_state(above)) && is_frame(below)) ||
         (above.starts_with('"') && is_thread_state(below));
}

bool is_upside_down(std::span<const std::string_view> lines) {
  int lead = 0;
  for (std::size_t at = 1; at < lines.size(); ++at) {
    if (comes_before(lines[at], lines[at - 1])) ++lead;
    if (comes_before(lines[at - 1], lines[at])) --lead;
  }
  return lead > 0;
}

}  // namespace diag::exports
