#include "text/time/stamp.h"

#include "text/time/local_dates.h"
#include "text/time/timestamps.h"

namespace diag {
namespace {

using DateForm = PartialDate::Form;

std::optional<Stamp> on_day(int year, int month, int day) {
  const auto midnight = to_wall_clock({.year = year, .month = month, .day = day});
  if (!midnight) return std::nullopt;
  return Stamp{.time = {*midnight}};
}

std::optional<Stamp> on_day_of_any_year(int month, int day) {
  constexpr int kLeapYear = 2000;
  if (!on_day(kLeapYear, month, day)) return std::nullopt;
  return Stamp{.partial = PartialDate{DateForm::no_year, {month, day, 0}}};
}

// "2026-03-14", "2026/3/14", "2026.03.14" and "20260314".
std::optional<Stamp> read_year_first(Cursor& in) {
  const auto year = in.digits(4);
  const char separator = in.peek();
  const bool separated = in.skip('-') || in.skip('/') || in.skip('.');
  const auto month = read_one_or_two_digits(in);
  if (!year || !month || (separated && !in.skip(separator))) return std::nullopt;
  const auto day = read_one_or_two_digits(in);
  return day ? on_day(*year, *month, *day) : std::nullopt;
}

// "14-Mar-2026", "14 Mar 2026" and "14/Mar/2026", with `in` past the month.
std::optional<Stamp> read_named_month(Cursor& in, int day, int month, char separator) {
  // Redis before 5: "14 Mar 19:30:05.120".
  if (separator == ' ' && in.peek(3) == ':' && in.peek(6) == ':') {
    return on_day_of_any_year(month, day);
  }
  if (!in.skip(separator)) return std::nullopt;
  if (const auto year = in.digits(4)) return on_day(*year, month, day);
  const auto year = in.peek(2) == ':' ? std::nullopt : in.digits(2);
  return year ? on_day(full_year(*year), month, day) : std::nullopt;
}

// "17/06/09", "03/04/2026", "14.03.2026", "03-14", and a day before a month's name.
std::optional<Stamp> read_short_first(Cursor& in) {
  const auto first = read_one_or_two_digits(in);
  const char separator = in.peek();
  if (!first || !contains("-/. ", in.take(1))) return std::nullopt;
  if (const auto month = read_month_in_any_language(in)) {
    return read_named_month(in, *first, *month, separator);
  }
  const auto second = read_one_or_two_digits(in);
  if (!second || separator == ' ') return std::nullopt;
  if (!in.skip(separator)) return on_day_of_any_year(*first, *second);
  auto third = in.digits(4);
  if (!third) third = in.digits(2);
  if (!third) return std::nullopt;
  if (separator == '.') return on_day(full_year(*third), *second, *first);
  return Stamp{.partial = PartialDate{DateForm::any_order, {*first, *second, *third}}};
}

// Spares the words that begin other lines a search among the months.
bool is_before_day(std::string_view text) {
  constexpr std::size_t kLongestMonth = 12;
  const std::size_t blank = text.substr(0, kLongestMonth).find(' ');
  return blank != std::string_view::npos && is_digit(Cursor(trim_left(text.substr(blank))).peek());
}

// "Mar 14, 2026" and "Mar 14". In Japanese, JDK 8 writes "3 14, 2026".
std::optional<Stamp> read_month_first(Cursor& in) {
  if (!is_before_day(in.rest())) return std::nullopt;
  auto month = read_month_in_any_language(in);
  if (!month) month = read_one_or_two_digits(in);
  if (!month || !in.skip_blanks()) return std::nullopt;
  const auto day = read_one_or_two_digits(in);
  if (!day) return std::nullopt;
  Cursor at = in;
  at.skip(',');
  const auto year = at.skip(' ') ? at.digits(4) : std::nullopt;
  if (!year) return on_day_of_any_year(*month, *day);
  in = at;
  in.skip(',');
  return on_day(*year, *month, *day);
}

// "7:30:05 PM", and milliseconds after a third colon.
std::optional<Duration> read_logged_clock(Cursor& in, bool month_first) {
  constexpr std::chrono::hours kNoon(12);
  auto time = read_time_of_day(in);
  if (!time) return std::nullopt;
  if (Cursor at = in; at.skip(':')) {
    if (const auto millis = at.digits(3)) {
      *time += std::chrono::milliseconds(*millis);
      in = at;
    }
  }
  if (const auto afternoon = month_first ? read_local_meridiem(in) : std::nullopt) {
    return *time % kNoon + (*afternoon ? kNoon : Duration());
  }
  return apply_meridiem(in, *time);
}

void read_stamp_zone(Cursor& in, Stamp& stamp) {
  Cursor at = in;
  const bool apart = at.skip(' ');
  const char first = at.peek();
  if (first == '+' || first == '-' || first == 'Z') {
    const std::size_t before = at.rest().size();
    const auto offset = read_utc_offset(at);
    if (!offset || (apart && before - at.rest().size() < std::string_view("+0100").size())) return;
    stamp.time.offset = offset;
    stamp.shows_zone = first != 'Z';
    in = at;
    return;
  }
  // A name is the zone that this one program was told to use, so it says nothing of the host's.
  const std::string_view name = at.take_while(is_letter);
  if (!apart || (!name.ends_with('T') && name != "UTC" && name != "MSK")) return;
  if (const auto offset = offset_of_zone_name(name)) {
    stamp.time.offset = offset;
    in = at;
  }
}

// Early HDFS: "081109 203615". Early MySQL: "081109  8:36:15".
std::optional<Stamp> read_compact(Cursor& in) {
  const auto date = in.digits(6);
  if (Cursor at = in; date && at.skip_blanks()) {
    const auto clock = read_time_of_day(at);
    auto day = clock ? on_day(2000 + *date / 10000, *date / 100 % 100, *date % 100) : std::nullopt;
    if (day) {
      day->time.wall += *clock;
      in = at;
      return day;
    }
  }
  const auto time = in.skip(' ') ? in.digits(6) : std::nullopt;
  if (!date || !time || in.peek() != ' ') return std::nullopt;
  const auto wall = to_wall_clock({2000 + *date / 10000, *date / 100 % 100, *date % 100,
                                   *time / 10000, *time / 100 % 100, *time % 100});
  if (!wall) return std::nullopt;
  return Stamp{.time = {*wall}};
}

// Most lines of most logs start with "2026-03-14 19:30:05,120" and then a level or a bracket, so
// that is read by position.
bool has_usual_shape(std::string_view text) {
  // No zone or meridiem starts with one of these.
  const auto starts_field = [](char c) { return c == '[' || c == ' ' || c == 'I' || c == 'D'; };
  if (text.size() < 25 || !starts_field(text[24])) return false;
  bool fits = text[4] == '-' && text[7] == '-' && text[10] == ' ' && text[13] == ':' &&
              text[16] == ':' && (text[19] == ',' || text[19] == '.') && text[23] == ' ';
#pragma GCC unroll 17
  for (const std::size_t at : {0, 1, 2, 3, 5, 6, 8, 9, 11, 12, 14, 15, 17, 18, 20, 21, 22}) {
    fits &= is_digit(text[at]);
  }
  return fits;
}

std::optional<Stamp> read_usual_stamp(Cursor& in) {
  const std::string_view text = in.rest();
  const auto two = [&](std::size_t at) { return (text[at] - '0') * 10 + (text[at + 1] - '0'); };
  const auto wall =
      to_wall_clock({two(0) * 100 + two(2), two(5), two(8), two(11), two(14), two(17)});
  if (!wall) return std::nullopt;
  in.take(std::string_view("0000-00-00 00:00:00,000").size());
  return Stamp{.time = {*wall + std::chrono::milliseconds(two(20) * 10 + (text[22] - '0'))}};
}

[[gnu::noinline]] std::optional<Stamp> read_any_stamp(Cursor& in) {
  const std::size_t digits = Cursor(in).take_while(is_digit).size();
  if (digits == 6) return read_compact(in);
  if (digits == 0) {
    if (const auto time = read_date_output(in)) return Stamp{*time, {}, time->offset.has_value()};
  }
  const bool beyond_ascii = static_cast<unsigned char>(in.peek(digits)) > 0x7f;
  const bool month_first = digits == 0 || beyond_ascii ||
                           (digits <= 2 && in.peek(digits) == ' ' && in.peek(digits + 3) == ',');
  std::optional<Stamp> stamp = Stamp{.partial = PartialDate{}};
  if (digits == 0 || in.peek(digits) != ':') {
    if (month_first) {
      stamp = read_month_first(in);
    } else {
      stamp = digits > 2 ? read_year_first(in) : read_short_first(in);
    }
    if (!stamp || !contains(" T:_-", in.take(1))) return std::nullopt;
    in.skip_blanks();
  }
  const auto clock = read_logged_clock(in, month_first);
  if (!clock) return std::nullopt;
  stamp->time.wall += *clock;
  read_stamp_zone(in, *stamp);
  return stamp;
}

std::optional<Stamp> stamp_since_1970(Duration elapsed) {
  const auto time = from_unix_time(elapsed);
  return time ? std::optional(Stamp{*time}) : std::nullopt;
}

// The number of digits tells the unit.
std::optional<Stamp> read_decimal_epoch(Cursor& in) {
  const std::string_view digits = in.take_while(is_digit);
  if (digits.size() < 10 || digits.size() > 19 || digits.size() % 3 != 1 || digits.front() > '8') {
    return std::nullopt;
  }
  std::int64_t nanos = 0;
  for (std::size_t at = 0; at < 19; ++at) {
    nanos = nanos * 10 + (at < digits.size() ? digits[at] - '0' : 0);
  }
  const Duration fraction = read_fraction(in);
  return stamp_since_1970(std::chrono::round<std::chrono::microseconds>(
      Duration(nanos) + (digits.size() == 10 ? fraction : Duration())));
}

// Seconds, then five digits of microseconds or eight of nanoseconds, then the thread's address.
// Before 2.5, slapd wrote the seconds alone, which only its own words tell from a commit's id.
std::optional<Stamp> read_hexadecimal_epoch(Cursor& in) {
  const std::size_t before = in.rest().size();
  const auto seconds = in.hexadecimal();
  if (!seconds || before - in.rest().size() != 8) return std::nullopt;
  const Duration whole = std::chrono::seconds(*seconds);
  if (in.rest().starts_with(" conn=") || in.rest().starts_with(" slapd ")) {
    return stamp_since_1970(whole);
  }
  const auto fraction = in.skip('.') ? in.hexadecimal() : std::nullopt;
  const std::size_t width = before - in.rest().size() - 9;
  if (!fraction || (width != 5 && width != 8) || !in.rest().starts_with(" 0x")) return std::nullopt;
  return stamp_since_1970(whole + Duration(*fraction * (width == 5 ? 1000 : 1)));
}

}  // namespace

std::optional<Stamp> read_epoch_stamp(Cursor& in) {
  // Other first digits lie decades away, so such numbers are counts or ids.
  const char first = in.peek();
  if (first != '1' && (first < '5' || first > '7')) return std::nullopt;
  Cursor at = in;
  auto stamp = first == '1' ? read_decimal_epoch(at) : read_hexadecimal_epoch(at);
  if (!stamp || !contains(" \t:]|", Cursor(at).take(1))) return std::nullopt;
  in = at;
  return stamp;
}

std::optional<Stamp> read_stamp(Cursor& in) {
  if (has_usual_shape(in.rest())) return read_usual_stamp(in);
  Cursor at = in;
  auto stamp = read_any_stamp(at);
  if (stamp) {
    in = at;
  } else if (const auto wall = read_east_asian_time(in)) {
    stamp = Stamp{.time = {*wall}};
  }
  return stamp;
}

std::optional<Stamp> parse_time_field(std::string_view text) {
  Cursor in(trim(text));
  if (auto stamp = read_stamp(in)) return stamp;
  return read_decimal_epoch(in);
}

Stamp stamp_without_year(const CivilTime& civil) {
  const std::chrono::seconds time(civil.hour * 3600 + civil.minute * 60 + civil.second);
  return {{WallClock(time)}, PartialDate{DateForm::no_year, {civil.month, civil.day, 0}}};
}

}  // namespace diag
