#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "evidence/logs/summary/record_batch.h"
#include "evidence/logs/summary/summarizer.h"

namespace diag::logs {

// Takes a log's records to its summarizer in batches. Those of a long log are digested on other
// threads, several at once, while the next is read. They are summarized in their order, so the
// number of threads changes nothing. Any call may throw what a batch threw.
class RecordQueue {
 public:
  RecordQueue(const Signatures& signatures, Summarizer& summarizer, unsigned jobs);
  RecordQueue(const RecordQueue&) = delete;
  RecordQueue& operator=(const RecordQueue&) = delete;
  ~RecordQueue() { stop(); }

  // Both return the record, which is valid until the next call.
  Record& open(std::string_view text, std::string_view encoded, std::string_view thread);
  Record& extend(Record& last, std::string_view line);
  // Returns when the summarizer has every record.
  void drain();

 private:
  struct Job {
    RecordBatch batch;
    std::vector<Digest> digests;  // of its first records, made while it waits for its turn
  };

  std::unique_ptr<Job> spare_job(std::size_t bytes);
  void hand_on(std::unique_ptr<Job> job);
  void work();
  // Returns whether any record is left.
  bool digest_more(Job& job) const;
  void summarize(Job& job);
  void stop();

  const Signatures& signatures_;
  Summarizer& summarizer_;
  std::size_t most_workers_;
  std::unique_ptr<Job> filling_ = std::make_unique<Job>();

  alignas(64) std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::unique_ptr<Job>> handed_on_;  // the first is the next to be summarized
  std::size_t begun_ = 0;                       // of those
  std::vector<std::unique_ptr<Job>> spare_;
  std::exception_ptr failure_;
  bool stopping_ = false;
  std::vector<std::jthread> workers_;
};

}  // namespace diag::logs
