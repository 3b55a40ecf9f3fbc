#pragma once

#include <vector>

#include "evidence/ci/model.h"

namespace diag::ci {

// Takes a failure as its step found it, and gives it its innermost message, the category that the
// lines nearby call for, and an excerpt that shows them. `around` holds the failure's passage.
void explain(Failure& failure, const std::vector<ShownLine>& around, const LinePatterns& patterns);

}  // namespace diag::ci
