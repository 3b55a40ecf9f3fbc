#include "evidence/ci/parse/line_queue.h"

#include <utility>

namespace diag::ci {

void LineQueue::push(const LineContext& context, std::string_view text) {
  constexpr std::size_t kBatchBytes = std::size_t{1} << 20;
  if (filling_.text.size() + filling_.lines.size() * sizeof(Batch::Entry) >= kBatchBytes) {
    if (consumed_.valid()) consumed_.get();
    std::swap(filling_, handed_on_);
    consumed_ = std::async(launch_, [this] { consume(handed_on_); });
  }
  filling_.last_pushed = filling_.lines.size();
  filling_.text += text;
  filling_.lines.push_back({context, text.size()});
}

std::string_view LineQueue::last() const {
  if (filling_.lines.empty()) return {};
  const std::string_view all = filling_.text;
  return all.substr(all.size() - filling_.lines[filling_.last_pushed].size);
}

void LineQueue::append(const LineContext& context, std::string_view text) {
  filling_.text += text;
  filling_.lines[filling_.last_pushed].size += text.size();
  filling_.lines.push_back({context, 0});
}

void LineQueue::drain() {
  if (consumed_.valid()) consumed_.get();
  consume(filling_);
  // Readers live until every file is read.
  for (Batch* batch : {&filling_, &handed_on_}) {
    batch->text.shrink_to_fit();
    batch->lines.shrink_to_fit();
  }
}

void LineQueue::consume(Batch& batch) const {
  std::string_view rest = batch.text;
  for (const Batch::Entry& line : batch.lines) {
    consumer_(line.context, rest.substr(0, line.size));
    rest.remove_prefix(line.size);
  }
  batch.text.clear();
  batch.lines.clear();
}

}  // namespace diag::ci
