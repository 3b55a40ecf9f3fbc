#include "evidence/logs/summary/record_queue.h"

#include <algorithm>
#include <utility>

namespace diag::logs {
namespace {

// One reader cannot keep more busy.
constexpr unsigned kMostJobs = 8;
constexpr std::size_t kJobsForEachWorker = 4;

}  // namespace

RecordQueue::RecordQueue(const Signatures& signatures, Summarizer& summarizer, unsigned jobs)
    : signatures_(signatures),
      summarizer_(summarizer),
      most_workers_(std::clamp(jobs, 1U, kMostJobs) - 1) {}

Record& RecordQueue::open(std::string_view text, std::string_view encoded,
                          std::string_view thread) {
  const std::size_t bytes = text.size() + encoded.size() + thread.size();
  if (!filling_->batch.has_room(bytes)) hand_on(std::exchange(filling_, spare_job(bytes)));
  return filling_->batch.add(text, encoded, thread);
}

Record& RecordQueue::extend(Record& last, std::string_view line) {
  Record* record = &last;
  if (!filling_->batch.has_room(line.size() + 1)) {
    auto next =
        spare_job(last.text.size() + last.encoded.size() + last.thread.size() + line.size() + 1);
    record = &next->batch.take_last(filling_->batch);
    hand_on(std::exchange(filling_, std::move(next)));
  }
  filling_->batch.extend(line);
  return *record;
}

void RecordQueue::drain() {
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return handed_on_.empty() || failure_; });
  }
  stop();
  if (failure_) std::rethrow_exception(failure_);
  summarize(*filling_);
  spare_.clear();
  *filling_ = {};
}

std::unique_ptr<RecordQueue::Job> RecordQueue::spare_job(std::size_t bytes) {
  std::unique_ptr<Job> job;
  if (const std::scoped_lock lock(mutex_); !spare_.empty()) {
    job = std::move(spare_.back());
    spare_.pop_back();
  }
  if (!job) job = std::make_unique<Job>();
  job->batch.clear(bytes);
  return job;
}

void RecordQueue::hand_on(std::unique_ptr<Job> job) {
  if (job->batch.records().empty()) return;
  if (most_workers_ == 0) {
    summarize(*job);
    spare_.push_back(std::move(job));
    return;
  }
  std::unique_lock lock(mutex_);
  const auto has_room = [&] {
    return handed_on_.size() < kJobsForEachWorker * most_workers_ || failure_;
  };
  // The reader helps rather than waits.
  for (bool more = true; more && !has_room(); lock.lock()) {
    lock.unlock();
    more = digest_more(*job);
  }
  changed_.wait(lock, has_room);
  if (failure_) std::rethrow_exception(failure_);
  handed_on_.push_back(std::move(job));
  if (workers_.size() < std::min(most_workers_, handed_on_.size())) {
    workers_.emplace_back([this] { work(); });
  }
  changed_.notify_all();
}

void RecordQueue::work() {
  std::unique_lock lock(mutex_);
  try {
    while (true) {
      changed_.wait(lock, [&] { return stopping_ || begun_ < handed_on_.size(); });
      if (stopping_) return;
      Job& job = *handed_on_[begun_++];
      const auto has_turn = [&] { return stopping_ || handed_on_.front().get() == &job; };
      for (bool more = true; more && !has_turn(); lock.lock()) {
        lock.unlock();
        more = digest_more(job);
      }
      changed_.wait(lock, has_turn);
      if (stopping_) return;
      lock.unlock();
      summarize(job);
      lock.lock();
      spare_.push_back(std::move(handed_on_.front()));
      handed_on_.pop_front();
      --begun_;
      changed_.notify_all();
    }
  } catch (...) {
    if (!lock.owns_lock()) lock.lock();
    if (!failure_) failure_ = std::current_exception();
    stopping_ = true;
    changed_.notify_all();
  }
}

bool RecordQueue::digest_more(Job& job) const {
  constexpr std::size_t kAtOnce = 64;
  const auto left = job.batch.records().subspan(job.digests.size());
  for (const Record& record : left.first(std::min(kAtOnce, left.size()))) {
    job.digests.emplace_back(record, signatures_);
  }
  return left.size() > kAtOnce;
}

void RecordQueue::summarize(Job& job) {
  const auto records = job.batch.records();
  for (std::size_t at = 0; at < job.digests.size(); ++at) {
    summarizer_.add(records[at], std::move(job.digests[at]));
  }
  for (const Record& record : records.subspan(job.digests.size())) {
    summarizer_.add(record, Digest(record, signatures_));
  }
  summarizer_.end_batch();
  job.digests.clear();
}

void RecordQueue::stop() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  workers_.clear();
}

}  // namespace diag::logs
