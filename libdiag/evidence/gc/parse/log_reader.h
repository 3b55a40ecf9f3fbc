#pragma once

#include <memory>
#include <vector>

#include "evidence/gc/parse/dialect.h"
#include "input/routing/plain_records.h"

namespace diag::gc {

// Offers each line of a file to the dialects.
class LogReader final : public ReaderWithinRecords {
 public:
  explicit LogReader(Source& source);

  bool take(const Line& line) override;
  void finish(Models& models) override;

 private:
  bool take_first(const Line& line);
  bool offer(const Line& line);

  std::vector<std::unique_ptr<Recorder>> recorders_;
  std::vector<std::unique_ptr<Dialect>> dialects_;  // the one that took the last line is first
  bool has_taken_ = false;
};

}  // namespace diag::gc
