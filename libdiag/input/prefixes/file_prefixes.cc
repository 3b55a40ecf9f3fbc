#include "input/prefixes/file_prefixes.h"

#include <string>
#include <utility>
#include <vector>

#include "input/lines/noise.h"
#include "input/prefixes/prefixes.h"
#include "input/prefixes/prompt.h"
#include "text/time/timestamps.h"

namespace diag {
namespace {

using namespace prefixes;
using HeadLines = std::vector<std::string>;

// What stands around a paste or between grep's matches.
void drop_framing(HeadLines& lines) {
  std::erase_if(lines, [](const std::string& line) {
    Cursor in(line);
    return strip_fence(in) || trim(line).empty() || line == "--" || parse_prompt(line);
  });
}

HeadLines lines_of_head(std::string_view head) {
  constexpr std::size_t kMostLines = 60;
  HeadLines lines;
  std::string storage;
  Cursor in(head);
  for (auto raw = in.until('\n'); raw && lines.size() < kMostLines; raw = in.until('\n')) {
    lines.emplace_back(without_noise(*raw, noise_in(*raw), storage));
  }
  drop_framing(lines);
  // The first may be a title.
  if (lines.size() > 4) lines.erase(lines.begin());
  return lines;
}

// Strips every line, or none if one lacks the prefix.
template <class Strip>
bool strip_all(HeadLines& lines, Strip strip) {
  HeadLines stripped;
  for (const std::string& line : lines) {
    Cursor in(line);
    if (!strip(in)) return false;
    stripped.emplace_back(in.rest());
  }
  lines = std::move(stripped);
  return !lines.empty();
}

// A build tool's own "> " is always followed by a word.
int strip_quote_levels(HeadLines& lines) {
  constexpr int kMostLevels = 8;
  HeadLines stripped = lines;
  int levels = 0;
  const auto strip = [](Cursor& in) { return in.peek() == '>' && strip_quote_marks(in); };
  while (levels < kMostLevels && strip_all(stripped, strip)) ++levels;
  const auto begins_blank = [](const std::string& text) {
    return text.empty() || is_blank(text[0]);
  };
  if (levels == 0 || std::ranges::none_of(stripped, begins_blank)) return 0;
  lines = std::move(stripped);
  drop_framing(lines);
  return levels;
}

std::size_t strip_indent(HeadLines& lines) {
  constexpr std::string_view kIndent = "    ";
  // `cat -n` pads its numbers so.
  HeadLines numbered = lines;
  if (strip_all(numbered, strip_line_number)) return 0;
  return strip_all(lines, [&](Cursor& in) { return in.skip(kIndent); }) ? kIndent.size() : 0;
}

// These count upward too: "1: lo" of `ip -o addr`, "1: 0100007F:1F54" of /proc/net/tcp, an hourly
// "09:00:00" and a daily "14-03-2026".
bool may_own_its_number(const std::string& line) {
  Cursor in(line);
  if (read_time_of_day(in)) return in.peek() != ':';
  if (!in.integer()) return false;
  if (!in.skip(": ")) return in.skip('-');
  return is_letter(in.peek()) || (in.peek(8) == ':' && !is_blank(in.peek()));
}

bool strip_line_numbers(HeadLines& lines) {
  if (lines.size() < 2 || std::ranges::all_of(lines, may_own_its_number)) return false;
  std::int64_t previous = 0;
  return strip_all(lines, [&](Cursor& in) {
    const std::int64_t number = strip_line_number(in).value_or(0);
    return std::exchange(previous, number) < number;
  });
}

}  // namespace

FilePrefixes file_prefixes_of(std::string_view head) {
  HeadLines lines = lines_of_head(head);
  FilePrefixes file_prefixes;
  file_prefixes.quote_levels = strip_quote_levels(lines);
  file_prefixes.indent = strip_indent(lines);
  file_prefixes.file_names =
      strip_all(lines, [](Cursor& in) { return !strip_file_name(in).empty(); });
  file_prefixes.line_numbers = strip_line_numbers(lines);
  file_prefixes.job_and_step = std::ranges::any_of(lines, [](const std::string& line) {
    Cursor in(line);
    return strip_job_and_step(in);
  });
  Wrapper unused;
  file_prefixes.local_syslog = std::ranges::any_of(lines, [&](const std::string& line) {
    Cursor in(line);
    const bool as_in_english = in.peek() >= 'A' && in.peek() <= 'Z' && in.peek(3) == ' ';
    return !as_in_english && strip_syslog(in, unused);
  });
  if (strip_all(lines, [&](Cursor& in) { return strip_plain_date(in, unused); })) {
    file_prefixes.plain_dates = std::ranges::any_of(lines, is_no_log_message);
  } else if (strip_all(lines, strip_time_of_day)) {
    file_prefixes.times_of_day = std::ranges::any_of(lines, is_no_log_message);
  }
  return file_prefixes;
}

}  // namespace diag
