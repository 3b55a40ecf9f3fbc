#pragma once

#include <string_view>

#include "core/value.h"

// Whom a message names. Only identity can tell which of these are hosts, so guessing wide is safe.
namespace diag::logs {

// Addresses, and words that look like host names, each with its port if it has one.
void add_host_names(std::string_view text, TextList& names, std::size_t most);

// The ports in a line that says that the process listens, as ":8080".
void add_listening_ports(std::string_view text, TextList& names, std::size_t most);

}  // namespace diag::logs
