#pragma once

#include <string>

#include "collect/attempt.h"
#include "collect/process.h"

// Where the target runs, as it sees that itself: in a container, the container's name and clock.
namespace diag::collect {

Attempt read_host_name(const Target& target, Duration timeout);

// A line for each address: the interface, a blank, the address.
Attempt read_addresses(const Target& target, Duration timeout);

// The offset from UTC in minutes.
Attempt read_zone(const Target& target, Duration timeout);

// The last of the kernel's messages.
Attempt read_kernel_messages(UtcOffset zone, Bytes most, Duration timeout);

// Makes a program print its times with this offset.
std::string tz_setting(UtcOffset zone);

}  // namespace diag::collect
