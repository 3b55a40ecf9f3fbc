#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "evidence/logs/record.h"

namespace diag::logs {

// Records in a row, with their texts in one block, which another core reads far faster than it
// does scattered strings.
class RecordBatch {
 public:
  // Whether the texts of a new record, or more of the last one, fit.
  bool has_room(std::size_t bytes) const {
    constexpr std::size_t kMostRecords = 2048;
    return bytes <= capacity_ - size_ && count_ < kMostRecords;
  }
  // Forgets its records, and has room for at least `bytes`.
  void clear(std::size_t bytes);

  // There must be room. The record is valid until the next is added.
  Record& add(std::string_view text, std::string_view encoded, std::string_view thread);
  // Adds a line to the last record.
  void extend(std::string_view line);
  // Takes over the other's last record.
  Record& take_last(RecordBatch& other);

  std::span<const Record> records() const { return {records_.data(), count_}; }

 private:
  std::string_view keep(std::string_view text);
  Record& next_record();

  std::vector<Record> records_;  // blank from `count_` on
  std::size_t count_ = 0;
  std::unique_ptr<char[]> block_;  // NOLINT(modernize-avoid-c-arrays): not zeroed, unlike a vector
  std::size_t capacity_ = 0;
  std::size_t size_ = 0;
};

}  // namespace diag::logs
