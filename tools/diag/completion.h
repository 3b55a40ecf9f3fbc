#pragma once

#include <string>
#include <vector>

#include "command.h"

namespace diag::cli {

inline bool is_positional(const Flag& flag) {
  return !flag.names.starts_with('-');
}

// What may stand in place of the word being typed, for the scripts in completions/. The first line
// is "files", "folders" or "words"; a line for each word follows, with any help after a tab.
std::string complete(const std::vector<Command>& commands, const std::vector<std::string>& before,
                     const std::string& typed);

}  // namespace diag::cli
