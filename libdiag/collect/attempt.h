#pragma once

#include <functional>
#include <string>
#include <vector>

#include "collect/step.h"

namespace diag::collect {

struct Attempt {
  Outcome outcome = Outcome::failed;
  std::string text;  // what the work returned or the program printed
  std::string note;  // where that came from, or why there is none

  bool saved() const { return outcome == Outcome::saved; }
  // Gives a success its note.
  Attempt from(std::string origin) && {
    if (saved()) note = std::move(origin);
    return std::move(*this);
  }
};

// Does the work in a child process, which is killed at the timeout. Even a read of /proc or of a
// log can block for ever, and only a child can give up rights or change its namespaces for a while.
Attempt attempt(Duration timeout, const std::function<std::string()>& work);

// Within `attempt`: turns the child into the program. Its environment is `environment`, PATH and
// the C locale.
[[noreturn]] void run_program(std::vector<std::string> arguments,
                              std::vector<std::string> environment = {});

// Asks again and again until the answer is yes or the time is up.
bool wait_until(Duration timeout, const std::function<bool()>& done);

}  // namespace diag::collect
