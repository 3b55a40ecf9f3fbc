#pragma once

#include <vector>

#include "rules/chain/chains.h"

namespace diag::rules {

// Tells a fault that many hosts share once: as one host's steps, with the others' findings as
// their `alike`. It adds no link, so no host is said to cause another's fault.
std::vector<Chain> fold_alike(std::vector<Chain> chains, const std::vector<MatchedFinding>& found);

// Leaves each step one finding for each other host, in order of name.
void keep_one_alike_per_host(std::vector<Chain>& chains, const std::vector<MatchedFinding>& found);

}  // namespace diag::rules
