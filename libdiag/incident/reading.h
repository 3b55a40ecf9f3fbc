#pragma once

#include <vector>

#include "incident/facts_file.h"
#include "incident/knowledge.h"
#include "input/router.h"

namespace diag::incident {

struct Readings {
  std::vector<Reading> files;
  std::vector<FactsFile> facts_files;
};

// The first stage: every file under the request's paths, in parallel. The order of the readings
// does not depend on the number of threads.
Readings read_paths(const Request& request, const Knowledge& knowledge);

}  // namespace diag::incident
