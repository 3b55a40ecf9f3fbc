#pragma once

#include <string>
#include <string_view>

#include "collect/process.h"

// Ways to see what the target sees, and no more. They cannot be undone, so they belong within
// `attempt`. All throw StepError.
namespace diag::collect {

// `kind` is a name in /proc/PID/ns.
bool shares_namespace(const Target& target, std::string_view kind);
bool shares_files(const Target& target);

void enter_namespace(const Target& target, std::string_view kind);

// Root takes on the target's user, groups and capabilities. Anyone else is its user already.
void become_its_user(const Target& target);

// Goes to the target's root folder and becomes its user. Root also makes that folder its own root,
// so that no link leads out of a container; no program can be run after that.
void enter_its_files(const Target& target);

// What an absolute path of the target's is called from its root folder.
inline std::string from_its_root(std::string_view path) {
  return "." + std::string(path);
}

}  // namespace diag::collect
