// Times that stand outside any tool's output: on a line of their own, or in a file's name.
#include "text/character_set.h"
#include "text/pattern.h"
#include "text/time/timestamps.h"

namespace diag {
namespace {

std::string_view without_decoration(std::string_view line) {
  static constexpr CharacterSet kDecoration(" \t=-#*[]<>~_");
  while (!line.empty() && kDecoration.has(line.front())) line.remove_prefix(1);
  while (!line.empty() && kDecoration.has(line.back())) line.remove_suffix(1);
  return line;
}

// Ten digits that begin with 1 are the years 2001 to 2033; other numbers are counts.
std::optional<Timestamp> read_epoch(Cursor& in) {
  Cursor at = in;
  const std::string_view digits = at.take_while(is_digit);
  if (digits.size() != 10 || digits.front() != '1') return std::nullopt;
  return from_unix_time(from_seconds(*in.decimal()));
}

bool looks_like_zone_name(std::string_view word) {
  return offset_of_zone_name(word) || (word.size() <= 4 && word.ends_with('T'));
}

int number_or_zero(std::string_view digits) {
  return static_cast<int>(to_integer(digits).value_or(0));
}

}  // namespace

std::optional<StampLine> parse_stamp_line(std::string_view line) {
  constexpr std::size_t kLongestStampLine = 100;
  if (line.size() > kLongestStampLine) return std::nullopt;
  const std::string_view bare = without_decoration(line);
  if (bare.size() > 40 || !(is_digit(Cursor(bare).peek()) || contains(bare, ":")))
    return std::nullopt;
  Cursor in(bare);
  std::optional<StampLine> stamp;
  if (auto iso = read_iso_timestamp(in)) {
    if (!iso->offset && in.skip(' ')) {
      iso->offset = read_utc_offset(in);
      if (!iso->offset && looks_like_zone_name(in.rest())) {
        iso->offset = offset_of_zone_name(in.take_while(is_letter));
      }
    }
    stamp = {*iso, iso->offset && !bare.ends_with('Z')};
  } else if (const auto date = read_date_output(in)) {
    stamp = {*date, date->offset.has_value()};
  } else if (const auto epoch = read_epoch(in)) {
    stamp = {*epoch, false};
  }
  return in.done() ? stamp : std::nullopt;
}

NamedTime time_in_name(std::string_view path) {
  // Greedy, so that the file's own name counts before its folders'.
  static const Pattern date_and_time(
      R"(^(?:.*\D)?(20\d\d)[-_.]?(\d\d)[-_.]?(\d\d)[-_.T /]?(\d\d)[-_.:h]?(\d\d)(?:[-_.:m]?(\d\d))?(Z)?(?:\D|$))");
  static const Pattern epoch(R"((?:^|\D)(1\d{9})(?:\d{3})?(?:\D|$))");
  static const Pattern time_only(
      R"((?:^|\D)([01]\d|2[0-3])[-:]?([0-5]\d)[-:]?([0-5]\d)(?:[^\d/][^/]*)?$)");
  static const Pattern date_only(R"(20\d\d-\d\d[^/]*$)");
  if (const auto match = date_and_time.search(path)) {
    const auto& part = *match;
    const auto wall =
        to_wall_clock({number_or_zero(part[1]), number_or_zero(part[2]), number_or_zero(part[3]),
                       number_or_zero(part[4]), number_or_zero(part[5]), number_or_zero(part[6])});
    const auto offset = part[7].empty() ? std::nullopt : std::optional(UtcOffset::zero());
    if (wall) return {.full = Timestamp{*wall, offset}};
  }
  if (const auto match = epoch.search(path)) {
    return {.full = from_unix_time(std::chrono::seconds(*to_integer((*match)[1])))};
  }
  if (const auto match = time_only.search(path); match && !date_only.found_in(path)) {
    const auto& part = *match;
    return {.time_of_day = std::chrono::hours(number_or_zero(part[1])) +
                           std::chrono::minutes(number_or_zero(part[2])) +
                           std::chrono::seconds(number_or_zero(part[3]))};
  }
  return {};
}

}  // namespace diag
