#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/result.h"
#include "identity/hosts.h"
#include "text/time/clock_changes.h"

namespace diag::identity {

// "Europe/Berlin", "UTC" or "+08:00". Throws UserError.
Zone parse_zone(const std::string& name);

// The zone of a lone --tz that names no host, else empty. Only that is known before the hosts are.
Zone zone_of_every_host(const Overrides& overrides);

// How one host's local times relate to UTC.
struct HostClock {
  bool told = false;                                           // the user gave the zone
  Zone zone;                                                   // empty if unknown
  std::map<std::string, UtcOffset, std::less<>> file_offsets;  // files in a zone of their own
  Duration ahead{};                                            // by --clock-offset
  std::optional<Timestamp> first_time;
  std::optional<Timestamp> last_time;

  // A time that has an offset keeps it.
  Timestamp with_zone(Timestamp time, std::string_view file = {}) const;
};

// One clock for each host. Zones that are not shown but inferred are added to `assumptions`.
std::vector<HostClock> set_clocks(const std::vector<HostFiles>& hosts, const Overrides& overrides,
                                  std::vector<Assumption>& assumptions);

}  // namespace diag::identity
