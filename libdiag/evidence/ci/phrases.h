#pragma once

#include <bitset>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/vocabulary.h"
#include "text/pattern.h"

namespace diag::ci {

// What the wording of a line says of it, whichever tool printed it. A line may have several.
enum class Wording {
  margin,      // an outer tool put this before the line
  filler,      // a frame, quoted source or advice
  wrapper,     // only that something else failed
  gave_up,     // the same, of tries whose errors came before
  vague,       // what failed, but not why
  reason,      // why; this cancels the three above
  intro,       // the message is on the next line
  quote,       // a subprocess's output follows
  unfinished,  // the message goes on in the next lines
  cause,       // the cause of the message above
  nested,      // the same, if it is indented further than the last such line
  sequel,      // the error above led to the one below
  section,     // another task's or command's output begins
  claim,       // a failed test's message
  note,        // the same, or whatever else the test logged
  child,       // a test looks at a subprocess's status
  folded,      // this tool breaks long lines
  took,        // a test's seconds
  deadline,    // a time limit has passed
  flaky,       // trouble that comes and goes
  assertion,
};

// The table `ci_phrases`. Only the lines around a failure are held against it.
class Phrases {
 public:
  class Found {
   public:
    bool has(Wording wording) const { return wordings_[static_cast<std::size_t>(wording)]; }
    void add(Wording wording) { wordings_.set(static_cast<std::size_t>(wording)); }

   private:
    std::bitset<static_cast<std::size_t>(Wording::assertion) + 1> wordings_;
  };

  static TableSpec table();

  // Both throw UserError for a bad row. `check` compiles no pattern.
  static void check(const Vocabulary& vocabulary);
  explicit Phrases(const Vocabulary& vocabulary);

  void find(std::string_view text, Found& found) const;
  // What follows the first phrase with this wording. Empty if the text has none.
  std::optional<std::string_view> after(Wording wording, std::string_view text) const;

 private:
  struct Compiled;
  const Compiled& compiled() const;

  std::vector<Wording> wordings_;
  std::vector<std::string> expressions_;
  std::shared_ptr<Compiled> compiled_;
};

}  // namespace diag::ci
