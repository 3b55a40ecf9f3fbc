#include "evidence/logs/summary/mentions.h"

#include <algorithm>

#include "core/strings.h"
#include "evidence/logs/names.h"
#include "text/cursor.h"
#include "text/pattern.h"
#include "text/secrets.h"

namespace diag::logs {
namespace {

constexpr std::size_t kLongestSearched = 700;

bool is_in_host_name(char c) {
  return is_letter(c) || is_digit(c) || c == '.' || c == '-';
}

bool is_address(std::string_view word) {
  const std::vector<std::string_view> parts = split(word, ".");
  return parts.size() == 4 && word != "0.0.0.0" &&
         std::ranges::all_of(parts, [](auto part) { return part.size() <= 3 && is_number(part); });
}

// "mq1", "ship-01" or "db3.example.net", but no identifier with a long number in it.
bool is_numbered_name(std::string_view word) {
  const std::string_view label = word.substr(0, word.find('.'));
  const auto digits = std::ranges::count_if(label, is_digit);
  return digits > 0 && (digits <= 4 || label.starts_with("ip-"));
}

}  // namespace

void add_host_names(std::string_view text, TextList& names, std::size_t most) {
  constexpr std::size_t kLongestName = 80;
  const std::string front = masked(clip(text, kLongestSearched));
  std::string_view before;
  for (Cursor in(front); !in.done() && names.size() < most;) {
    const std::string_view between = in.take_while([](char c) { return !is_in_host_name(c); });
    std::string_view word = in.take_while(is_in_host_name);
    while (word.ends_with('.')) word.remove_suffix(1);
    Cursor after = in;
    const std::string_view port = after.skip(':') ? after.take_while(is_digit) : "";
    const bool has_port = port.size() >= 2 && port.size() <= 5 && !word.ends_with(".java");
    const bool introduced = between == "://" || before == "host" || before == "server";
    const bool is_name = word.size() > 1 && word.size() < kLongestName && is_letter(word.front()) &&
                         std::ranges::none_of(word, is_capital) &&
                         (has_port || introduced || is_numbered_name(word));
    if (is_name || is_address(word)) {
      add_unique(names, std::string(word).append(has_port ? ":" : "").append(has_port ? port : ""));
    }
    before = word;
  }
}

void add_listening_ports(std::string_view text, TextList& names, std::size_t most) {
  static const Pattern listening(
      R"((?i)(?:listen|bind|bound|start|serving|accept|ready).*?(?:ports?(?:\(s\))?[ =:]+|[\d\]*]:|nio-)(\d{2,5})\b(?:[^:.]|\.?$|\. ))");
  const std::string_view front = text.substr(0, kLongestSearched);
  const bool may_say_so = contains(front, "ort") || contains(front, "isten") ||
                          contains(front, "0.0.0.0") || contains(front, "nio-");
  if (!may_say_so || names.size() >= most) return;
  if (const auto match = listening.search(front)) add_unique(names, ":" + std::string((*match)[1]));
}

}  // namespace diag::logs
