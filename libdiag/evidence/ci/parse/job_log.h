#pragma once

#include <optional>
#include <vector>

#include "evidence/ci/parse/line_queue.h"
#include "evidence/ci/parse/routine.h"
#include "evidence/ci/parse/step.h"
#include "input/routing/parser.h"

namespace diag::ci {

// Cuts a job's log into steps as its runner frames them, and keeps why the failed ones failed.
// A log with no framing is one step.
class JobLog : public Reader {
 public:
  JobLog(const LinePatterns& patterns, Source& source, GoodRun* good_run, unsigned jobs);

  bool take(const Line& line) override;
  void finish(Models& models) override;

 private:
  void follow(LineContext context, std::string_view text);
  LinePatterns::Match match_tools_line(std::string_view& text) const;
  void discount(LinePatterns::Match& match);
  std::string_view follow_hidden_markers(std::string_view text);
  void take_flagged(const LineContext& context, std::string_view text, const LinePattern& flag);
  void follow_runner(const LinePattern& pattern, std::string_view text);
  void end_last_step();
  void fail_step();
  void halt();
  void cut();
  void report_on_good_run();
  void record(Failure failure);
  void begin_step(std::string name = {});
  const StepOutput& working_step() const;

  const LinePatterns& patterns_;
  Source& source_;
  // Only `take` uses these four.
  std::optional<Duration> clock_;
  Duration burst_{};  // when the output began that followed the last silence
  Duration silence_{};
  std::string stream_;

  alignas(64) Routine routine_;
  std::int64_t discounted_ = 0;
  StepOutput step_;
  std::optional<StepOutput> before_cleanup_;
  std::vector<Failure> failures_;
  std::optional<LineNumber> flagged_;  // the last such line, while it is among the last lines
  std::optional<LineNumber> cut_at_;
  bool job_failed_ = false;
  bool has_text_ = false;
  bool awaits_verdict_ = false;
  bool step_is_next_ = false;
  bool halted_ = false;
  bool ended_ = false;
  LineQueue queue_;  // last, because its thread works on all the others
};

}  // namespace diag::ci
