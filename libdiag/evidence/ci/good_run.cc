#include "evidence/ci/good_run.h"

#include <algorithm>

#include "core/strings.h"
#include "text/cursor.h"

namespace diag::ci {
namespace {

bool is_word_character(char c) {
  return is_letter(c) || is_digit(c);
}

// "403" in "HTTP 403 Forbidden", but not in "403 ms" or "cart.c:403".
bool is_http_error(std::string_view before, std::string_view word, std::string_view after) {
  constexpr std::size_t kNear = 16;
  if (word.size() != 3 || !is_number(word) || word[0] < '4' || word[0] > '5') return false;
  const std::string near = to_lower(before.substr(before.size() - std::min(before.size(), kNear)));
  return !after.starts_with(" ms") && before.ends_with(' ') &&
         (contains(near, "http") || contains(near, "status") || contains(near, "error"));
}

// "E0425" and "test2" are names; "12", "35ms", "3f9c2ab" and "tmpx8k2q" differ in each run.
bool differs_between_runs(std::string_view word) {
  constexpr std::size_t kShortestId = 7;
  if (word.starts_with("tmp")) return true;
  return is_digit(word.front()) ||
         (word.size() >= kShortestId && std::ranges::any_of(word, is_digit));
}

}  // namespace

LineCounts::Key LineCounts::key_of(std::string_view text) {
  // FNV-1a, which is the same everywhere.
  Key key = 0xcbf29ce484222325;
  const auto mix = [&](std::string_view part) {
    for (const char c : part) key = (key ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  };
  for (Cursor in(text); !in.done();) {
    const std::string_view before = text.substr(0, text.size() - in.rest().size());
    const std::string_view word = in.take_while(is_word_character);
    if (word.empty()) {
      const std::string_view mark = in.take(1);
      if (!is_blank(mark.front())) mix(mark);
    } else {
      // "0 failed" is not "2 failed".
      const bool stays = !differs_between_runs(word) || is_http_error(before, word, in.rest()) ||
                         (word == "0" && in.peek() != '.' && !before.ends_with('.'));
      mix(stays ? word : "#");
    }
  }
  return key;
}

std::int64_t LineCounts::add(Key key) {
  constexpr std::size_t kMostLines = 1'000'000;
  if (counts_.size() >= kMostLines && !counts_.contains(key)) return 1;
  return ++counts_[key];
}

std::int64_t LineCounts::count(Key key) const {
  const auto entry = counts_.find(key);
  return entry == counts_.end() ? 0 : entry->second;
}

void LineCounts::take_larger(const LineCounts& other) {
  for (const auto& [key, count] : other.counts_) counts_[key] = std::max(counts_[key], count);
}

}  // namespace diag::ci
