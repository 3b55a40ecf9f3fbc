#pragma once

#include <optional>
#include <vector>

#include "evidence/ci/parse/remarks.h"

namespace diag::ci {

// Where the way from a failure's line to its innermost message ends.
struct Innermost {
  std::size_t index = 0;  // of its remark
  Message message;        // with no text if a failed test gave none
  std::string outer_message;
  const Category* category = nullptr;
  // It is only what was printed last before a wrapper.
  bool is_doubtful = false;
};

// `start` is the line that the step's failure was found at, and `category` is that line's.
Innermost descend(const std::vector<Remark>& remarks, std::size_t start, const Category* category,
                  const Phrases& phrases);

}  // namespace diag::ci
