#include "evidence/logs/templates/miner.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "text/cursor.h"
#include "text/secrets.h"

namespace diag::logs {
namespace {

constexpr std::size_t kTemplateBytes = 280;
constexpr std::size_t kMostWords = 28;
constexpr std::size_t kMostTemplates = 4000;
constexpr std::size_t kVariantsOfAVariable = 4;
// A group this large holds free text, and comparing each message with all of it would be slow.
constexpr std::size_t kMostCompared = 64;

// Whether a word is zero or a 5xx status can change a message's tone.
std::uint64_t class_of_number(Cursor number) {
  if (number.peek() == '0' && !is_digit(number.peek(1))) return 1;
  return number.skip("50") && number.digits(1) && !is_digit(number.peek()) ? 2 : 3;
}

std::size_t differences(const TextList& a, const TextList& b) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < a.size(); ++at) count += a[at] != b[at] ? 1 : 0;
  return count;
}

bool covers(const TextList& general, const TextList& words) {
  return std::ranges::equal(general, words, [](const std::string& one, const std::string& other) {
    return one == other || one == kVariable;
  });
}

std::string group_of(const Template& of) {
  return fmt::format("{} {} {} {} {} {}", of.level ? name_of(*of.level) : "", of.tones.bits(),
                     of.words.size(), of.has_trace, of.exception, of.origin);
}

}  // namespace

std::uint64_t hash_without_numbers(std::string_view message) {
  constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15U;
  message = message.substr(0, kTemplateBytes);
  message = message.substr(0, message.find('\n'));
  const char* at = message.data();
  const char* end = at + message.size();
  std::uint64_t hash = 0;
  for (std::size_t words = 0; at < end && words < kMostWords; ++at) {
    const char* start = at;
    std::uint64_t word = 0;
    for (; at < end && *at != ' ' && !is_digit(*at); ++at) {
      word = std::rotl(word, 7) + static_cast<unsigned char>(*at);
    }
    if (at < end && *at != ' ') {
      const char* digits = at;
      while (at < end && *at != ' ') ++at;
      const bool named = digits > start && digits[-1] == '=';
      word = (named ? word : 0) + class_of_number(Cursor({digits, at}));
    }
    if (at == start) continue;
    hash = std::rotl((hash ^ word) * kOdd, 29);
    ++words;
  }
  return hash;
}

TextList words_of(std::string_view message) {
  const std::string front = masked(clip(message.substr(0, message.find('\n')), kTemplateBytes));
  TextList words;
  for (const std::string_view word : split(front, " ")) {
    if (words.size() == kMostWords) break;
    const std::size_t digit = word.find_first_of("0123456789");
    if (digit == std::string_view::npos) {
      words.emplace_back(word);
    } else {
      const bool named = digit > 0 && word[digit - 1] == '=';
      words.push_back(std::string(word.substr(0, named ? digit : 0)).append(kVariable));
    }
  }
  return words;
}

void TemplateMiner::remember(std::uint64_t hash, Template& known) {
  constexpr std::size_t kMostHashes = 50'000;
  if (by_hash_.size() == kMostHashes) by_hash_.clear();
  by_hash_[hash] = &known;
}

Template& TemplateMiner::learn(Template fresh) {
  if (size_ >= kMostTemplates) make_room();
  Siblings& siblings = by_group_[group_of(fresh)];
  const std::size_t most_differences = (fresh.words.size() + 1) / 3;
  std::vector<Siblings::iterator> alike;
  std::size_t compared = 0;
  for (auto known = siblings.begin(); known != siblings.end() && compared++ < kMostCompared;
       ++known) {
    if (covers(known->words, fresh.words)) {
      if (fresh.count > 0) known->absorb(std::move(fresh));
      siblings.splice(siblings.begin(), siblings, known);
      return *known;
    }
    if (differences(known->words, fresh.words) <= most_differences) alike.push_back(known);
  }
  // Rotated files may have learned the same template, each as far as its own records went.
  const bool is_general = fresh.count > 0 && std::ranges::any_of(alike, [&](const auto& known) {
                            return covers(fresh.words, known->words);
                          });
  if (is_general)
    std::erase_if(alike, [&](const auto& known) { return !covers(fresh.words, known->words); });
  if (is_general || alike.size() + 1 >= kVariantsOfAVariable) {
    for (const auto& known : alike) {
      for (std::size_t at = 0; at < fresh.words.size(); ++at) {
        if (fresh.words[at] != known->words[at]) fresh.words[at] = kVariable;
      }
      fresh.absorb(std::move(*known));
      siblings.erase(known);
    }
    size_ -= alike.size();
    by_hash_.clear();
  }
  ++size_;
  return siblings.emplace_front(std::move(fresh));
}

// Drops a quarter: first what was seen once or twice, and the quiet before the loud.
void TemplateMiner::make_room() {
  constexpr std::int64_t kRepeated = 3;
  constexpr std::int64_t kRecentRecords = 500;
  const auto worth = [](const Template& of) {
    return std::tuple(of.count >= kRepeated, of.is_loud(), of.last_ordinal);
  };
  std::vector<std::tuple<bool, bool, std::int64_t>> worths;
  std::int64_t newest = 0;
  for (const auto& [group, siblings] : by_group_) {
    for (const Template& known : siblings) {
      worths.push_back(worth(known));
      newest = std::max(newest, known.last_ordinal);
    }
  }
  // What has only just appeared has had no time to become habitual.
  const auto is_recent = [&](std::int64_t ordinal) { return newest - ordinal < kRecentRecords; };
  std::erase_if(worths, [&](const auto& each) { return is_recent(std::get<2>(each)); });
  if (worths.empty()) return;
  std::ranges::sort(worths);
  const auto least_kept = worths[worths.size() / 4];
  for (auto& [group, siblings] : by_group_) {
    size_ -= siblings.remove_if([&](const Template& known) {
      const bool dropped = worth(known) <= least_kept && !is_recent(known.last_ordinal);
      if (dropped) forgotten_ += known.count;
      return dropped;
    });
  }
  std::erase_if(by_group_, [](const auto& entry) { return entry.second.empty(); });
  by_hash_.clear();
}

std::vector<Template> TemplateMiner::take() {
  std::vector<Template> all;
  all.reserve(size_);
  for (auto& [group, siblings] : by_group_) {
    for (Template& known : siblings) all.emplace_back(std::move(known)).when.settle();
  }
  std::ranges::sort(
      all, {}, [](const Template& of) { return std::tie(of.first.file, of.first.line, of.words); });
  *this = {};
  return all;
}

}  // namespace diag::logs
