#pragma once

#include <string_view>

namespace diag::fuzz {

// Takes any bytes. Refusing them with a message is fine; nothing else may be thrown.
using Target = void (*)(std::string_view bytes);

// Throws std::out_of_range if there is no such target.
Target target_named(std::string_view name);

}  // namespace diag::fuzz
