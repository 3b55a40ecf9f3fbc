#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/time.h"

namespace diag::identity {

// What was settled about a host when its facts were extracted.
struct Origin {
  std::string name;
  bool named = false;                // by its evidence or the user, not merely by a path
  std::set<std::string> known_as;    // short names and addresses
  std::vector<std::string> folders;  // where its evidence lay
  std::optional<UtcOffset> zone;     // by --tz
  Duration ahead{};                  // by --clock-offset
  std::string facts_file;            // the one that it was read from
};

}  // namespace diag::identity
