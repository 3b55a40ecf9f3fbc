#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace diag {

// Looks for many texts at once, ignoring case, by hashing one Word out of every kStride bytes.
// It misses none, and may take a text for one that differs in punctuation.
template <class Word, std::size_t kStride>
class TextSieve {
 public:
  // A text this long holds a whole word at one of the places looked at.
  static constexpr std::size_t kShortest = sizeof(Word) + kStride - 1;

  void add(std::string_view text, int id) {
    // Its middle is less likely than its ends to be a common word.
    const std::size_t first = (text.size() - kShortest) / 2;
    for (std::size_t offset = first; offset < first + kStride; ++offset) {
      const Word word = word_at(text.data() + offset);
      entries_.emplace(word, Entry{offset, std::string(text), id});
      hashes_.set(hash(word)).set(second_hash(word));
    }
  }

  // Appends the ids of the texts found.
  void sift(std::string_view line, std::vector<int>& ids) const {
    if (entries_.empty()) return;
    for (std::size_t at = 0; at + sizeof(Word) <= line.size(); at += kStride) {
      const Word word = word_at(line.data() + at);
      if (hashes_[hash(word)] && hashes_[second_hash(word)]) [[unlikely]] {
        compare(line, at, ids);
      }
    }
  }

 private:
  static constexpr int kHashBits = 17;
  static constexpr std::uint64_t kCaseBits = 0x2020202020202020;

  struct Entry {
    std::size_t offset;  // of the word in the text
    std::string text;
    int id;
  };

  static Word word_at(const char* bytes) {
    Word word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word | static_cast<Word>(kCaseBits);
  }

  static std::size_t hash(Word word) { return (word * 0x9e3779b97f4a7c15U) >> (64 - kHashBits); }
  static std::size_t second_hash(Word word) {
    return (word * 0xc2b2ae3d27d4eb4fU) >> (64 - kHashBits);
  }

  [[gnu::noinline]] void compare(std::string_view line, std::size_t at,
                                 std::vector<int>& ids) const {
    const auto alike = [](char a, char b) { return (a | ' ') == (b | ' '); };
    const auto same_word = entries_.equal_range(word_at(line.data() + at));
    for (auto next = same_word.first; next != same_word.second; ++next) {
      const Entry& entry = next->second;
      if (at < entry.offset) continue;
      const std::string_view part = line.substr(at - entry.offset, entry.text.size());
      if (std::ranges::equal(part, entry.text, alike) && std::ranges::count(ids, entry.id) == 0) {
        ids.push_back(entry.id);
      }
    }
  }

  std::bitset<std::size_t{1} << kHashBits> hashes_;
  std::unordered_multimap<Word, Entry> entries_;
};

}  // namespace diag
