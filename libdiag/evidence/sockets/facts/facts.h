#pragma once

#include <array>
#include <optional>
#include <vector>

#include "evidence/sockets/facts/series.h"

namespace diag::sockets {

// All that is known of one host's sockets.
struct HostSockets {
  const Services& services;
  std::vector<SocketCounts> listings;
  std::vector<SocketSeries> series;
  std::vector<SocketSeries> unclosed;
  std::optional<std::int64_t> stated_limit;  // --fd-limit
  std::vector<const Fact*> limits;           // host.limits

  // How many descriptors a process may hold.
  std::optional<std::int64_t> limit_for(std::optional<Pid> pid) const;
};

// What `sockets.unclosed` has of `sockets.tally`.
inline constexpr auto kFieldsOverPorts = std::to_array<std::string_view>(
    {kAsOf, "program", "count", "whole", "snapshots", "first_count", "growth", "per_minute",
     "persisting", "limit", "limit_share", "until_limit"});

std::vector<FactType> socket_fact_types();
std::vector<Fact> socket_facts(const HostSockets& host);

}  // namespace diag::sockets
