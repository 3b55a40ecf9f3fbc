#include "evidence/logs/level.h"

#include <algorithm>
#include <string>
#include <utility>

namespace diag::logs {
namespace {

using Spelling = std::pair<std::string_view, Level>;

constexpr std::size_t kLongestLevel = 13;

// The commonest first. java.util.logging translates its levels; those follow the English ones.
constexpr auto kSpellings = std::to_array<Spelling>({
    {"INFO", Level::info},           {"DEBUG", Level::debug},      {"WARN", Level::warn},
    {"ERROR", Level::error},         {"TRACE", Level::trace},      {"FATAL", Level::fatal},
    {"WARNING", Level::warn},        {"SEVERE", Level::error},     {"CONFIG", Level::info},
    {"FINE", Level::debug},          {"FINER", Level::trace},      {"FINEST", Level::trace},
    {"NOTICE", Level::info},         {"CRITICAL", Level::fatal},   {"CRIT", Level::fatal},
    {"EMERG", Level::fatal},         {"INFORMATION", Level::info}, {"WARNUNG", Level::warn},
    {"SCHWERWIEGEND", Level::error}, {"INFOS", Level::info},       {"AVERTISSEMENT", Level::warn},
    {"GRAVE", Level::error},         {"INFORMACIÓN", Level::info}, {"ADVERTENCIA", Level::warn},
    {"INFORMAÇÕES", Level::info},    {"ADVERTÊNCIA", Level::warn}, {"INFORMAZIONI", Level::info},
    {"AVVERTENZA", Level::warn},     {"ALLVARLIG", Level::error},  {"VARNING", Level::warn},
    {"ALERT", Level::error},         {"PANIC", Level::fatal},      {"ERRO", Level::error},
    {"EROR", Level::error},          {"FATA", Level::fatal},       {"PANI", Level::fatal},
    {"DEBU", Level::debug},          {"DEBG", Level::debug},       {"DBUG", Level::debug},
    {"TRAC", Level::trace},
});

// java.util.logging in Chinese, Japanese and Korean.
constexpr auto kEastAsianSpellings = std::to_array<Spelling>({
    {"信息", Level::info},
    {"警告", Level::warn},
    {"严重", Level::error},
    {"配置", Level::info},
    {"详细", Level::debug},
    {"資訊", Level::info},
    {"嚴重", Level::error},
    {"詳細", Level::debug},
    {"情報", Level::info},
    {"重大", Level::error},
    {"普通", Level::debug},
    {"정보", Level::info},
    {"경고", Level::warn},
    {"심각", Level::error},
    {"미세", Level::debug},
});

// Too short or too ordinary to be taken for a level anywhere else.
constexpr auto kWeakSpellings = std::to_array<Spelling>({
    {"INF", Level::info},
    {"WRN", Level::warn},
    {"ERR", Level::error},
    {"DBG", Level::debug},
    {"TRC", Level::trace},
    {"VRB", Level::trace},
    {"FTL", Level::fatal},
    {"PNC", Level::fatal},
    {"CRT", Level::fatal},
    {"NOTE", Level::info},
    {"SYSTEM", Level::info},
    {"VERBOSE", Level::debug},
    {"DPANIC", Level::error},
    {"EMERGENCY", Level::fatal},
});

}  // namespace

std::optional<Level> parse_level(std::string_view word) {
  if (word.size() < 4 || word.size() > kLongestLevel) return std::nullopt;
  if (static_cast<unsigned char>(word.front()) > 0x7f) {
    const auto* const found = std::ranges::find(kEastAsianSpellings, word, &Spelling::first);
    return found == kEastAsianSpellings.end() ? std::nullopt : std::optional(found->second);
  }
  for (const auto& [spelling, level] : kSpellings) {
    if (spelling.front() == word.front() && spelling == word) return level;
  }
  return std::nullopt;
}

std::optional<Level> parse_level_in_any_case(std::string_view word) {
  if (word.size() > kLongestLevel) return std::nullopt;
  std::string capitals(word);
  for (char& c : capitals) {
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
  }
  if (const auto level = parse_level(capitals)) return level;
  for (const auto& [spelling, level] : kWeakSpellings) {
    if (spelling == capitals) return level;
  }
  return std::nullopt;
}

std::optional<Level> parse_level_letter(char letter) {
  switch (letter) {
    case 'T': return Level::trace;
    case 'D': return Level::debug;
    case 'I':
    case 'N': return Level::info;
    case 'W': return Level::warn;
    case 'E': return Level::error;
    case 'C':
    case 'F': return Level::fatal;
    default: return std::nullopt;
  }
}

}  // namespace diag::logs
