#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/vocabulary.h"
#include "evidence/ci/phrases.h"
#include "text/pattern.h"

namespace diag::ci {

// What a line tells. If a line matches several patterns, the meaning listed first wins.
enum class Meaning {
  // From the runner.
  halt,  // it stopped the job
  cut,   // it kept no more of the log
  job_passed,
  job_failed,
  step_passed,
  step_failed,
  step,       // a step begins, so the one before it has passed
  cleanup,    // the work is over; what follows comes before the runner's verdict
  job,        // a job begins whose runner ends every whole log with a verdict
  next_step,  // another command runs, and a step begins if it is echoed next
  marker,     // not meant for people
  // From tools.
  label,  // a tool that runs others at once names the one that printed the rest
  flag,   // the runner marks a tool's line as an error
  ignore,
  command,  // a command is echoed
  enter,    // the paths that follow are relative to a directory
  leave,
  tool_passed,  // a whole run of a tool passed
  test_passed,
  test_began,
  place,      // the file and line of the message above, which makes an error a report
  failure,    // a report that a tool prints only when it fails
  summary,    // the same, in less detail
  verdict,    // a closing line such as "BUILD FAILURE": that it failed, not why
  test_name,  // names a failed test, within a report
  harmless,   // looks like an error or a hint, and is neither
  suspect,    // looks like a failed test, from an unknown tool
  heading,    // the next line that is no further indented is an error
  error,      // programs also print this and carry on
  hint,       // a word that may mean an error, from an unknown tool
  success,    // a line that suggests that the job ended well
};

constexpr bool is_from_runner(Meaning meaning) {
  return meaning <= Meaning::marker;
}

// The rows of `ci_categories` that C++ refers to. Loading fails if one is missing.
inline constexpr std::string_view kCompileCategory = "compile";
inline constexpr std::string_view kTestCategory = "test";
inline constexpr std::string_view kUnknownCategory = "unknown";

struct Category {
  std::string name;
  std::string title;
  std::string retry;
  std::string advice;
  bool survivable = false;  // scripts often carry on after such an error
};

// One pattern of the table `ci_signs`.
struct LinePattern {
  Meaning meaning = Meaning::failure;
  std::string tool;
  std::optional<Category> category;  // with the row's own advice, if it gives any
  TextList explains;
  std::optional<std::int64_t> lines_before;
  std::optional<Category> after_wait;  // replaces `category` after `long_wait`
  Duration long_wait{};
  std::optional<Pattern> closing;  // what a heading's error looks like
  std::optional<Pattern> regex;    // only if it names groups, or is a label or a flag
  std::vector<Pattern::Group> groups;

  // Empty if the pattern has no such group, or it took no part.
  std::string capture(std::string_view group, std::string_view text) const;
  // Where its pattern, which must be a label's or a flag's, ends in a line that it matches.
  std::size_t end_of_match(std::string_view text) const;
};

// Null if there is no pattern, or it has no category.
inline const Category* category_of(const LinePattern* pattern) {
  return pattern != nullptr && pattern->category ? &*pattern->category : nullptr;
}

inline bool is_in_category(const LinePattern* pattern, std::string_view name) {
  const Category* category = category_of(pattern);
  return category != nullptr && category->name == name;
}

class LinePatterns {
 public:
  static std::vector<TableSpec> tables();

  // Both throw UserError for a bad row. `check` compiles no pattern.
  static void check(const Vocabulary& vocabulary);
  explicit LinePatterns(const Vocabulary& vocabulary);

  struct Match {
    const LinePattern* pattern = nullptr;
    const LinePattern* explanation = nullptr;  // a full disk, say, that the same line mentions
  };
  Match match(std::string_view text) const;

  const Category& unknown() const { return unknown_; }
  const Phrases& phrases() const { return phrases_; }

 private:
  std::vector<LinePattern> patterns_;
  std::optional<PatternSet> matcher_;
  Category unknown_;
  Phrases phrases_;
};

}  // namespace diag::ci
