#pragma once

#include <algorithm>
#include <array>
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
      entries_[word].push_back({offset, std::string(text), id});
      for (const std::size_t bit : {hash(word), second_hash(word)})
        hashes_[bit / 64] |= std::uint64_t{1} << bit % 64;
    }
  }

  // Appends the ids of the texts found.
  void sift(std::string_view line, std::vector<int>& ids) const {
    if (entries_.empty()) return;
    if (line.size() < sizeof(Word)) return;
    const char* last = line.data() + line.size() - sizeof(Word);
#pragma GCC unroll 4
    for (const char* at = line.data(); at <= last; at += kStride) {
      if (has(hash(word_at(at)))) [[unlikely]] {
        compare(line, at - line.data(), ids);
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

  static std::size_t hash(Word word) {
    return (word * 0x9e3779b97f4a7c15U) >> (64 - kHashBits);
  }
  static std::size_t second_hash(Word word) {
    return (word * 0xc2b2ae3d27d4eb4fU) >> (64 - kHashBits);
  }

  bool has(std::size_t bit) const {
    return (hashes_[bit / 64] >> bit % 64 & 1) != 0;
  }

  [[gnu::noinline]] void compare(std::string_view line, std::size_t at,
                                 std::vector<int>& ids) const {
    const Word word = word_at(line.data() + at);
    if (!has(second_hash(word))) return;
    const auto alike = [](char a, char b) { return (a | ' ') == (b | ' '); };
    const auto same_word = entries_.find(word);
    if (same_word == entries_.end()) return;
    for (const Entry& entry : same_word->second) {
      if (at < entry.offset) continue;
      const std::string_view part = line.substr(at - entry.offset, entry.text.size());
      if (std::ranges::equal(part, entry.text, alike) && std::ranges::count(ids, entry.id) == 0) {
        ids.push_back(entry.id);
      }
    }
  }

  std::array<std::uint64_t, (1 << kHashBits) / 64> hashes_{};  // std::bitset's test is slower
  std::unordered_map<Word, std::vector<Entry>> entries_;
};

}  // namespace diag
