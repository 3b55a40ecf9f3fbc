#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/strings.h"

namespace diag {

// Reads a line from left to right without copying. A read that fails consumes nothing; to try
// several in a row, work on a copy and assign it back.
//
// What must be inlined: a literal prefix then becomes a comparison of words, and an optional stays
// in registers. GCC stops inlining by itself in a unit as large as a folder.
class Cursor {
 public:
  constexpr explicit Cursor(std::string_view text) : rest_(text) {}

  constexpr std::string_view rest() const { return rest_; }
  constexpr bool done() const { return rest_.empty(); }
  // '\0' past the end.
  constexpr char peek(std::size_t ahead = 0) const {
    return ahead < rest_.size() ? rest_[ahead] : '\0';
  }

  constexpr std::string_view take(std::size_t count) {
    const std::string_view taken(rest_.data(), std::min(count, rest_.size()));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  template <class Predicate>
  [[gnu::always_inline]] constexpr std::string_view take_while(Predicate wanted) {
    std::size_t count = 0;
    while (count < rest_.size() && wanted(rest_[count])) ++count;
    return take(count);
  }

  // The same, and faster for a long run: the compiler tests a block's characters at once.
  template <class Predicate>
  [[gnu::always_inline]] std::string_view take_many_while(Predicate wanted) {
    constexpr std::size_t kBlock = 16;
    std::size_t count = 0;
    for (; count + kBlock <= rest_.size(); count += kBlock) {
      unsigned char unwanted = 0;
#pragma GCC unroll 1
      for (std::size_t at = 0; at < kBlock; ++at) unwanted += wanted(rest_[count + at]) ? 0 : 1;
      if (unwanted != 0) break;
    }
    while (count < rest_.size() && wanted(rest_[count])) ++count;
    return take(count);
  }

  constexpr bool skip(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  [[gnu::always_inline]] constexpr bool skip(std::string_view prefix) {
    if (rest_.size() < prefix.size() ||
        std::char_traits<char>::compare(rest_.data(), prefix.data(), prefix.size()) != 0) {
      return false;
    }
    rest_.remove_prefix(prefix.size());
    return true;
  }

  // True if there was at least one.
  constexpr bool skip_blanks() {
    return !take_while(is_blank).empty();
  }

  // The text before `mark`; the mark is consumed too.
  template <class Mark>
  constexpr std::optional<std::string_view> until(Mark mark) {
    const std::size_t at = rest_.find(mark);
    if (at == std::string_view::npos) return std::nullopt;
    const std::string_view before = take(at);
    skip(mark);
    return before;
  }

  // The next run of non-blanks, after any blanks; empty at the end.
  constexpr std::string_view word() {
    skip_blanks();
    return take_while([](char c) { return !is_blank(c); });
  }

  // One to 18 digits, with no sign.
  [[gnu::always_inline]] constexpr std::optional<std::int64_t> integer() {
    std::int64_t number = 0;
    std::size_t count = 0;
    for (; is_digit(peek(count)); ++count) {
      if (count == 18) return std::nullopt;
      number = number * 10 + (rest_[count] - '0');
    }
    if (count == 0) return std::nullopt;
    rest_.remove_prefix(count);
    return number;
  }

  // Exactly `count` digits, at most nine, whatever follows them.
  [[gnu::always_inline]] constexpr std::optional<int> digits(std::size_t count) {
    int number = 0;
    for (std::size_t at = 0; at < count; ++at) {
      if (!is_digit(peek(at))) return std::nullopt;
      number = number * 10 + (rest_[at] - '0');
    }
    rest_.remove_prefix(count);
    return number;
  }

  // Hexadecimal digits, with no "0x".
  std::optional<std::uint64_t> hexadecimal() {
    std::uint64_t number = 0;
    const auto parsed = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number, 16);
    if (parsed.ec != std::errc()) return std::nullopt;
    take(parsed.ptr - rest_.data());
    return number;
  }

  // "12", "12.5" or "12,5": the JVM prints numbers in its locale.
  [[gnu::always_inline]] constexpr std::optional<double> decimal() {
    const auto whole = integer();
    if (!whole) return std::nullopt;
    if ((peek() != '.' && peek() != ',') || !is_digit(peek(1))) return static_cast<double>(*whole);
    rest_.remove_prefix(1);
    std::int64_t fraction = 0;
    std::int64_t scale = 1;
    for (; is_digit(peek()); rest_.remove_prefix(1)) {
      if (scale == kFinestScale) continue;
      fraction = fraction * 10 + (peek() - '0');
      scale *= 10;
    }
    return static_cast<double>(*whole) + static_cast<double>(fraction) / static_cast<double>(scale);
  }

 private:
  static constexpr std::int64_t kFinestScale = 1'000'000'000'000'000;

  std::string_view rest_;
};

// The whole text as a number with no sign.
[[gnu::always_inline]] constexpr std::optional<std::int64_t> to_integer(std::string_view text) {
  Cursor in(text);
  const auto number = in.integer();
  if (!number || !in.done()) return std::nullopt;
  return *number;
}

}  // namespace diag
