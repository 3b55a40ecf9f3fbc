#include "evidence/logs/summary/record_queue.h"

#include <algorithm>
#include <utility>

namespace diag::logs {
namespace {

// Or each entry would in time be as large as the largest record.
void release_if_oversized(std::string& text) {
  constexpr std::size_t kSlack = 256;
  if (text.capacity() > 2 * text.size() + kSlack) std::string().swap(text);
}

}  // namespace

RecordQueue::RecordQueue(const Signatures& signatures, Summarizer& summarizer, unsigned jobs)
    : signatures_(signatures), summarizer_(summarizer), most_jobs_(jobs > 1 ? jobs + 1 : 0) {
  // One reader cannot keep more busy.
  constexpr std::size_t kMostJobs = 8;
  most_jobs_ = std::min(most_jobs_, kMostJobs);
}

RecordQueue::~RecordQueue() {
  for (const Job& job : jobs_) job.done.wait();
}

Record& RecordQueue::next() {
  auto& entries = filling_->entries;
  if (filling_->count == entries.size()) entries.push_back(std::make_unique<Entry>());
  return entries[filling_->count]->record;
}

bool RecordQueue::is_telling() {
  Entry& entry = *filling_->entries[filling_->count];
  return entry.digest.emplace(entry.record, signatures_).is_telling();
}

void RecordQueue::push() {
  constexpr std::size_t kBatchBytes = std::size_t{1} << 20;
  const Record& record = filling_->entries[filling_->count++]->record;
  filling_->bytes += sizeof(Entry) + record.text.size() + record.encoded.size();
  if (filling_->bytes < kBatchBytes) return;
  most_jobs_ > 0 ? hand_on() : summarize(*filling_, {});
}

void RecordQueue::drain() {
  summarize(*filling_, latest());
  jobs_.clear();
  filling_->entries.clear();
}

std::shared_future<void> RecordQueue::latest() const {
  return jobs_.empty() ? std::shared_future<void>() : jobs_.back().done;
}

void RecordQueue::hand_on() {
  // Moving `earlier` out lets it go, where it would hold on to every job before it.
  auto work = [this, &batch = *filling_, earlier = latest()]() mutable {
    summarize(batch, std::exchange(earlier, {}));
  };
  std::shared_future<void> done = std::async(std::launch::async, std::move(work));
  jobs_.push_back({std::move(filling_), std::move(done)});
  Job& oldest = jobs_.front();
  const bool is_done = oldest.done.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  if (jobs_.size() == 1 || (!is_done && jobs_.size() <= most_jobs_)) {
    filling_ = std::make_unique<Batch>();
    return;
  }
  oldest.done.get();
  filling_ = std::move(oldest.batch);
  jobs_.pop_front();
}

void RecordQueue::summarize(Batch& batch, const std::shared_future<void>& earlier) const {
  batch.entries.resize(batch.count);
  for (const auto& entry : batch.entries) {
    if (!entry->digest) entry->digest.emplace(entry->record, signatures_);
  }
  if (earlier.valid()) earlier.get();
  summarizer_.add(batch.entries);
  for (const auto& entry : batch.entries) {
    entry->digest.reset();
    release_if_oversized(entry->record.text);
    release_if_oversized(entry->record.encoded);
  }
  batch.count = batch.bytes = 0;
}

}  // namespace diag::logs
