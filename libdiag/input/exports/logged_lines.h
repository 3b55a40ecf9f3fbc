#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/time.h"

// The little that unwrapping has to know of the lines within.
namespace diag::exports {

// The ISO time at the start of a line, with or without a bracket before it.
std::optional<Timestamp> leading_time(std::string_view text);

// Any time or uptime at the start of a line. It is good only for comparing with its neighbours'.
std::optional<Timestamp> ordering_time(std::string_view text);

// A stack frame, with or without its indent.
bool is_frame(std::string_view text);

// A frame, or a time with more after it: a line of some file, not the value of a field.
bool looks_logged(std::string_view text);

// Whether the one is an exception or a thread's state and the other its frame, or a thread and its
// state.
bool comes_before(std::string_view above, std::string_view below);

// Whether frames stand above their exceptions, and states above their threads.
bool is_upside_down(std::span<const std::string_view> lines);

}  // namespace diag::exports
