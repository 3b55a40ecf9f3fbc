#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "evidence/ci/line_patterns.h"
#include "evidence/ci/parse/directories.h"
#include "evidence/ci/parse/transcript.h"

namespace diag::ci {

// The output of one step of a job. It holds only the few passages that can still be the cause.
class StepOutput {
 public:
  explicit StepOutput(const LinePatterns& patterns) : patterns_(&patterns) {}

  // Forgets the step before.
  void begin(std::string name);

  // What follows is another command's output, though the runner has not said that the last passed.
  void note_another_command();

  // Every line in turn, with no blanks at its end.
  void add(const LineContext& context, std::string_view text, LinePatterns::Match match);

  const std::string& name() const { return name_; }
  bool has_output() const { return seen_.last_output.has_value(); }
  const ShownLine& last_line() const { return transcript_.last_line(); }
  // Whether a tool has said that it failed.
  bool reports_failure() const { return seen_.failure || seen_.summary || seen_.verdict; }

  // Why it failed, given that it did. It must have output, as for `output_before_halt`.
  Failure cause() const;
  // The same, where no runner says whether it did.
  std::optional<Failure> apparent_cause() const;
  // What it printed before the runner stopped it. `halt` is the runner's line that says so.
  Failure output_before_halt(const ShownLine& halt) const;

 private:
  static constexpr LineNumber kLinesBeforeVerdict = 25;
  // Error lines at most this far apart are one error, which its first line describes best.
  static constexpr LineNumber kSameErrorLines = 6;
  // A program that printed this much after an error may have gone on to other work.
  static constexpr LineNumber kStaleLines = 3;
  // A program that printed this much after an error has survived it.
  static constexpr LineNumber kSurvivedLines = 60;

  // A line that may turn out to be the cause.
  struct Candidate {
    Bookmark mark;
    LineNumber lines_before = 0;
    LineNumber distance = 0;  // lines of other output since this error
    LineNumber indented_lines = 0;
    std::string directory;
  };

  struct Heading {
    const LinePattern* pattern = nullptr;
    std::int64_t index = 0;
    std::size_t indent = 0;
    std::optional<Candidate> error_before;
  };

  class TestNames {
   public:
    void note(const LinePattern& pattern, std::string_view text);
    const std::vector<std::string>& names() const { return names_; }

   private:
    std::vector<std::string> names_;
    int mentions_ = 0;
  };

  struct Seen {
    std::optional<Bookmark> last_output;  // the last that is not blank nor the runner's
    std::optional<Candidate> failure;     // the first of each
    std::optional<Candidate> summary;
    std::optional<Candidate> verdict;
    std::optional<Candidate>
        recovered_error;             // a suspect, or a report that tests went on to pass after
    std::optional<Candidate> error;  // the last of each before the verdict
    std::optional<Candidate> hint;
    std::optional<Heading> heading;
    LineNumber last_command = 0;  // the line before its output, if the runner marked it
    bool ended_well = false;
    // Tools spell a test in their reports and in their summaries differently.
    TestNames reported_tests;
    TestNames listed_tests;
  };

  void follow(const LinePattern& pattern, std::string_view text);
  void follow_heading(std::string_view text);
  void note_failure(const LinePattern& pattern, std::string_view text);
  void note_summary(const LinePattern& pattern, std::string_view text);
  void note_error(std::optional<Candidate>& slot);
  void note_place(const LinePattern& pattern);
  void note_verdict();
  void note_passing_test();
  void note_passing_tool();
  void withdraw_stages(bool of_last_line);
  void preserve_candidates();
  bool replaces_failure(const ShownLine& line) const;
  bool is_past_verdict(const std::optional<Candidate>& trouble) const;
  bool has_suspect() const;
  Candidate candidate_here(LineNumber lines_before) const;
  Passage passage_of(const Candidate& candidate) const;
  Failure best_candidate() const;
  Failure guess() const;
  Failure failure_of(const Candidate& candidate, Passage passage, bool guess) const;
  const std::vector<std::string>& failed_tests() const;

  const LinePatterns* patterns_;
  std::string name_;
  Directories directories_;
  Transcript transcript_;
  Seen seen_;
};

}  // namespace diag::ci
