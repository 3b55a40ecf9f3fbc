#include "text/time/local_dates.h"

#include <array>
#include <functional>
#include <map>
#include <string>
#include <utility>

#include "text/pattern.h"
#include "text/time/timestamps.h"

namespace diag {
namespace {

// Chinese, Danish, Dutch, French, German, Italian, Norwegian, Polish, Portuguese, Russian, Spanish,
// Swedish, Turkish and Ukrainian. Polish "lip" and "lis" are other months in Croatian, and left
// out.
constexpr std::array<std::string_view, 12> kLocalMonths = {
    "一月 jän janv ene gen sty янв oca січ", "二月 févr fev lut фев февр Şub şub лют",
    "三月 mär märz mrz mars mrt мар бер",    "四月 avr abr kwi апр nis кві квіт",
    "五月 mai mag mei maj мая май тра трав", "六月 juni juin giu cze июн haz чер черв",
    "七月 juli juil juill lug июл tem лип",  "八月 août ago sie авг ağu сер серп",
    "九月 set wrz сен сент eyl вер",         "十月 okt ott out paź окт eki жов жовт",
    "十一月 ноя нояб kas лис лист",          "十二月 dez déc dic des gru дек ara гру груд"};

constexpr auto kLocalMeridiems = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"上午", "下午"},
    {"午前", "午後"},
    {"오전", "오후"},
    {"VORM.", "NACHM."},
    {"A.M.", "P.M."},
    {"A. M.", "P. M."},
    {"DA MANHÃ", "DA TARDE"},
    {"FM", "EM"},
    {"ÖÖ", "ÖS"},
    {"ДП", "ПП"},
});

constexpr bool is_in_word(char c) {
  return is_letter(c) || static_cast<unsigned char>(c) > 0x7f;
}

std::optional<int> local_month_named(std::string_view word) {
  static const auto months = [] {
    std::map<std::string_view, int> numbers;
    for (std::size_t at = 0; at < kLocalMonths.size(); ++at) {
      for (const std::string_view name : split(kLocalMonths[at])) {
        numbers.emplace(name, static_cast<int>(at) + 1);
      }
    }
    return numbers;
  }();
  const std::string name = to_lower(word);
  const auto found = months.find(name);
  return found == months.end() ? std::nullopt : std::optional(found->second);
}

// A number, the character for its unit, and any blanks.
std::optional<int> read_with_unit(Cursor& in, std::initializer_list<std::string_view> units) {
  Cursor at = in;
  const auto number = read_one_or_two_digits(at);
  if (!number || std::ranges::none_of(units, [&](auto unit) { return at.skip(unit); })) return {};
  at.skip_blanks();
  in = at;
  return number;
}

std::optional<Duration> read_east_asian_clock(Cursor& in) {
  if (const auto time = read_time_of_day(in)) return time;
  const auto hour = read_with_unit(in, {"时", "時", "시"});
  const auto minute = read_with_unit(in, {"分", "분"});
  const auto second = read_one_or_two_digits(in);
  if (!hour || !minute || !second || *hour > 23 || *minute > 59 || *second > 60) return {};
  const Duration time = std::chrono::seconds(*hour * 3600 + *minute * 60 + *second);
  const Duration fraction = read_fraction(in);
  return in.skip("秒") || in.skip("초") ? std::optional(time + fraction) : std::nullopt;
}

}  // namespace

std::optional<int> read_month_in_any_language(Cursor& in) {
  Cursor at = in;
  std::optional<int> month;
  if (is_digit(at.peek())) {
    month = read_one_or_two_digits(at);
    if (*month < 1 || *month > 12 || !(at.skip("月") || at.skip("월"))) return std::nullopt;
  } else {
    const std::string_view word = at.take_while(is_in_word);
    Cursor english(word);
    month = read_month_name(english);
    if (!month || !english.done()) month = local_month_named(word);
    at.skip('.');
  }
  if (month) in = at;
  return month;
}

std::optional<bool> read_local_meridiem(Cursor& in) {
  for (const auto& [morning, afternoon] : kLocalMeridiems) {
    Cursor at(trim_left(in.rest()));
    const bool late = at.skip(afternoon);
    if ((!late && !at.skip(morning)) || is_letter(at.peek())) continue;
    in = at;
    return late;
  }
  return std::nullopt;
}

std::optional<WallClock> read_east_asian_time(Cursor& in) {
  constexpr std::chrono::hours kNoon(12);
  Cursor at = in;
  const auto year = at.digits(4);
  if (!year || !(at.skip("年") || at.skip("년") || at.skip(". ") || at.skip('/')))
    return std::nullopt;
  at.skip_blanks();
  const auto month = read_with_unit(at, {"月", "월", ".", "/"});
  const auto day = read_with_unit(at, {"日", "일", ".", " "});
  const auto midnight = month && day ? to_wall_clock({*year, *month, *day}) : std::nullopt;
  const auto afternoon = read_local_meridiem(at);
  at.skip_blanks();
  auto time = read_east_asian_clock(at);
  if (!midnight || !time) return std::nullopt;
  if (afternoon) time = *time % kNoon + (*afternoon ? kNoon : Duration());
  in = at;
  return *midnight + *time;
}

bool has_shape_of_date(std::string_view line) {
  static const Pattern shape(R"(^\S{1,40}(?: \S{1,12})? \d\d, \d{4} \d\d?:\d\d:\d\d )");
  return shape.found_in(line);
}

}  // namespace diag
