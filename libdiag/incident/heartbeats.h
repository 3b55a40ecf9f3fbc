#pragma once

#include <vector>

#include "incident/survey.h"

namespace diag::incident {

// A GC stall is held against a heartbeat timeout that may show only on another host, so the
// stalls of hosts that were measured apart are held against it again.
void review_heartbeats(Survey& survey, const Request& request);

}  // namespace diag::incident
