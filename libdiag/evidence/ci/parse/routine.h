#pragma once

#include <string_view>

#include "evidence/ci/good_run.h"

namespace diag::ci {

// One log's dealings with the good run: it is part of that run, or is held against it.
class Routine {
 public:
  // Null if there is no good run.
  explicit Routine(GoodRun* good_run) : good_run_(good_run) {}

  bool is_good_run() const { return good_run_ != nullptr && !good_run_->is_closed(); }
  bool is_compared() const { return good_run_ != nullptr && good_run_->is_closed(); }

  // Counts the line, and says whether the good run printed it about as often.
  bool note(std::string_view text) {
    // Three refused connections are a wait for a server to start; thirty are a server that did not.
    constexpr std::int64_t kTimesAsOften = 4;
    if (good_run_ == nullptr || text.empty()) return false;
    const LineCounts::Key key = LineCounts::key_of(text);
    if (is_good_run()) {
      own_.add(key);
      return false;
    }
    const std::int64_t usual = good_run_->lines().count(key);
    return usual > 0 && own_.add(key) <= kTimesAsOften * usual;
  }

  void hand_over() { good_run_->add(own_); }

 private:
  GoodRun* good_run_;
  LineCounts own_;
};

}  // namespace diag::ci
