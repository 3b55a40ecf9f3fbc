#pragma once

#include <vector>

#include "evidence/ci/model.h"

// Which lines around a failure are shown.
namespace diag::ci {

// `pattern` is what made the passage's key a candidate, and may be null.
void cut_to_excerpt(Passage& passage, const LinePattern* pattern, LineNumber lines_before);

// Makes `around[index]` the key, and moves the excerpt only if it lacks that line.
void move_excerpt(Passage& passage, const std::vector<ShownLine>& around, std::size_t index);

}  // namespace diag::ci
