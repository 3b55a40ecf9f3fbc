#pragma once

#include <functional>
#include <future>
#include <string>
#include <string_view>
#include <vector>

#include "evidence/ci/model.h"

namespace diag::ci {

// Hands lines on in their order. Those of a long log go to a second thread, a batch at a time,
// while the next batch is read. Both calls throw what the consumer threw.
class LineQueue {
 public:
  using Consumer = std::function<void(const LineContext&, std::string_view)>;

  LineQueue(Consumer consumer, unsigned jobs)
      : consumer_(std::move(consumer)),
        launch_(jobs > 1 ? std::launch::async : std::launch::deferred) {}

  void push(const LineContext& context, std::string_view text);
  // The text of the last `push`, with what was appended to it.
  std::string_view last() const;
  // Adds a line's text to that of the last `push`, and leaves the line itself blank.
  void append(const LineContext& context, std::string_view text);
  // Returns when the consumer has seen every line.
  void drain();

 private:
  struct Batch {
    struct Entry {
      LineContext context;
      std::size_t size;
    };
    std::string text;
    std::vector<Entry> lines;
    std::size_t last_pushed = 0;
  };

  void consume(Batch& batch) const;

  // Apart, so that the two threads share no cache line.
  alignas(64) Batch filling_;
  alignas(64) Batch handed_on_;
  Consumer consumer_;
  std::launch launch_;
  std::future<void> consumed_;  // last, so that it is waited for before the others go
};

}  // namespace diag::ci
