#pragma once

#include <deque>
#include <future>
#include <memory>
#include <vector>

#include "evidence/logs/summary/summarizer.h"

namespace diag::logs {

// Takes a log's records to its summarizer in batches. Those of a long log are digested on other
// threads, several at once, while the next is read. They are summarized in their order, so the
// number of threads changes nothing. `push` and `drain` throw what a batch threw.
class RecordQueue {
 public:
  RecordQueue(const Signatures& signatures, Summarizer& summarizer, unsigned jobs);
  RecordQueue(const RecordQueue&) = delete;
  RecordQueue& operator=(const RecordQueue&) = delete;
  ~RecordQueue();

  // To be filled. It may hold an earlier record, whose memory it then uses.
  Record& next();
  // Whether the record that is being filled holds an exception or matches a signature.
  bool is_telling();
  void push();
  // Returns when the summarizer has every record.
  void drain();

 private:
  using Entry = Summarizer::Entry;
  struct Batch {
    std::vector<std::unique_ptr<Entry>> entries;
    std::size_t count = 0;  // the entries beyond are spare
    std::size_t bytes = 0;
  };
  struct Job {
    std::unique_ptr<Batch> batch;
    std::shared_future<void> done;
  };

  std::shared_future<void> latest() const;
  void hand_on();
  void summarize(Batch& batch, const std::shared_future<void>& earlier) const;

  const Signatures& signatures_;
  Summarizer& summarizer_;
  std::size_t most_jobs_;
  std::unique_ptr<Batch> filling_ = std::make_unique<Batch>();
  std::deque<Job> jobs_;
};

}  // namespace diag::logs
