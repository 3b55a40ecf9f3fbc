#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "identity/file.h"

namespace diag::identity {

struct Process {
  std::string name;    // unique on its host
  std::set<Pid> pids;  // one, or two where a container numbers it differently
  std::optional<Timestamp> start;
};

struct Processes {
  std::vector<Process> all;
  std::map<const File*, std::size_t> owner;  // a file that could be anyone's has none
  std::map<std::string, std::size_t> by_name;
  std::map<Pid, std::size_t> by_pid;  // the first that has it
  bool some_lack_pid = false;
};

// Tells the JVM runs of one host apart, and which of them each file is about.
Processes group_by_process(const std::vector<const File*>& files);

}  // namespace diag::identity
