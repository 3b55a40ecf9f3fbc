#pragma once

#include <vector>

#include "evidence/measure_context.h"
#include "evidence/sockets/model.h"

namespace diag::sockets {

std::vector<FactType> statistics_fact_types();

// The kernel counts from boot, so only what it added between two snapshots belongs to a time.
void add_statistics_facts(ParsedFiles<Listings> files, const MeasureContext& context,
                          std::vector<Fact>& facts);

}  // namespace diag::sockets
