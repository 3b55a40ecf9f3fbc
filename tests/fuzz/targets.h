#pragma once

#include <functional>
#include <string_view>

namespace diag::fuzz {

// Takes any bytes. Refusing them with a message is fine; nothing else may be thrown.
using Target = std::function<void(std::string_view bytes)>;

enum class Depth {
  reader,    // one reader, alone: fast enough to find the way into its corners
  pipeline,  // on to the report, since an absurd number may overflow only in a later stage
};

// Loads the rules, once. Throws std::out_of_range if there is no such target.
Target make_target(std::string_view name, Depth depth);

}  // namespace diag::fuzz
