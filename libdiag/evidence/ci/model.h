#pragma once

#include <string>
#include <vector>

#include "core/fact.h"
#include "evidence/ci/line_patterns.h"

namespace diag::ci {

// What is known of a line besides its text.
struct LineContext {
  LineNumber number = 0;
  Duration silence{};    // before the burst of output that it is part of; zero with no clock
  int stage = 0;         // of a Docker build, which runs several at once; 0 outside one
  bool routine = false;  // the good run printed it too
};

// A line as a terminal would have left it.
struct ShownLine : LineContext {
  std::string text;
  LinePatterns::Match match;

  bool means(Meaning meaning) const {
    return match.pattern != nullptr && match.pattern->meaning == meaning;
  }
};

// A line that may be the cause, with the consecutive lines around it.
struct Passage {
  ShownLine key;
  std::vector<ShownLine> lines;
};

// What a line says, without what other tools put around it.
struct Message {
  std::string text;
  std::string path;  // of the source file that it blames
  std::string line;
  std::string tool;
};

struct Failure {
  Passage passage;
  const Category* category = nullptr;  // null if nothing gives one
  Message message;                     // the innermost; it has no text if a test gave none
  std::string outer_message;           // what the innermost is the cause of, if that says more
  Duration waited{};                   // before a kill that is taken for a time limit's
  bool guess = false;
  bool gives_reason = false;
  bool comes_and_goes = false;
  std::string step;
  std::vector<std::string> tests;
  std::string directory;  // where the tool ran, if that is known
};

// The model of one file.
struct Job {
  std::vector<Failure> failures;  // the most likely cause first; none if the job passed
  // Lines of trouble that the good run printed too. Empty with no good run.
  std::optional<std::int64_t> discounted;
};

}  // namespace diag::ci
