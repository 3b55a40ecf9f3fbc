#include "evidence/logs/summary/record_batch.h"

#include <algorithm>
#include <utility>

namespace diag::logs {

void RecordBatch::clear(std::size_t bytes) {
  constexpr std::size_t kUsualBytes = std::size_t{96} << 10;
  // Another core has read all this. Writing it in one sweep takes it back from that core's cache
  // far faster than record by record.
  std::fill_n(records_.begin(), count_, Record());
  std::fill_n(block_.get(), size_, '\0');
  count_ = 0;
  size_ = 0;
  const std::size_t capacity = std::max(kUsualBytes, 2 * bytes);
  if (capacity == capacity_) return;
  block_ = std::make_unique_for_overwrite<char[]>(capacity);  // NOLINT(modernize-avoid-c-arrays)
  capacity_ = capacity;
}

inline std::string_view RecordBatch::keep(std::string_view text) {
  char* start = block_.get() + size_;
  text.copy(start, text.size());
  size_ += text.size();
  return {start, text.size()};
}

inline Record& RecordBatch::next_record() {
  if (count_ == records_.size()) records_.emplace_back();
  return records_[count_++];
}

Record& RecordBatch::add(std::string_view text, std::string_view encoded, std::string_view thread) {
  Record& record = next_record();
  record.thread = keep(thread);
  record.encoded = keep(encoded);
  record.text = keep(text);  // last, so that it can grow
  return record;
}

void RecordBatch::extend(std::string_view line) {
  std::string_view& text = records_[count_ - 1].text;
  keep("\n");
  keep(line);
  text = {text.data(), text.size() + 1 + line.size()};
}

Record& RecordBatch::take_last(RecordBatch& other) {
  Record& record = next_record();
  record = std::exchange(other.records_[--other.count_], {});
  for (std::string_view* part : {&record.thread, &record.encoded, &record.text})
    *part = keep(*part);
  return record;
}

}  // namespace diag::logs
