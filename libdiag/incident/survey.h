#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/result.h"
#include "identity/directory.h"
#include "incident/exhibits.h"
#include "incident/facts_file.h"
#include "incident/knowledge.h"

namespace diag::incident {

// The evidence, measured and placed but not yet judged.
struct Survey {
  std::vector<Fact> facts;  // the nodes in them are not resolved yet
  std::vector<identity::HostEntry> hosts;
  std::vector<Exhibit> exhibits;       // for an illustrated report of all kinds
  Result result;                       // its inputs, warnings, assumptions and detail
  std::set<std::string> absent_files;  // named by facts files; on this machine they mean nothing
};

Survey survey(const Request& request, const Knowledge& knowledge);

// As `survey`, but for another machine to place and judge. Facts files among the paths are left
// out.
FactsFile extract(const Request& request, const Knowledge& knowledge);

}  // namespace diag::incident
