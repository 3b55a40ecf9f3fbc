#pragma once

#include <optional>
#include <vector>

#include "evidence/sockets/facts/counts.h"

namespace diag::sockets {

// One process's sockets of one state, direction and port, followed through a history.
struct SocketSeries {
  struct Sample {
    const SocketCounts* listing = nullptr;
    Counts counts;
    std::int64_t peers = 0;                // once for each port
    const SocketGroup* largest = nullptr;  // null if the sample has no sockets
  };

  Traffic traffic;
  const Owner* owner = nullptr;
  std::vector<Sample> samples;  // never empty; oldest first

  const Sample& last() const { return samples.back(); }
  std::int64_t growth() const { return last().counts.sockets - samples.front().counts.sockets; }
  std::optional<double> per_minute() const;
};

// The series of a host, largest first. If several histories show the same traffic, the one with the
// most samples is used; ties go to the one that shows queues, then owners, then more sockets.
std::vector<SocketSeries> follow_series(const std::vector<History>& histories);

// Likewise for each process's CLOSE_WAIT that are not inbound, whatever their ports.
std::vector<SocketSeries> follow_unclosed(const std::vector<History>& histories);

}  // namespace diag::sockets
