#include "identity/clocks.h"

#include <absl/time/time.h>
#include <fmt/core.h>

#include "core/error.h"
#include "text/pattern.h"

namespace diag::identity {
namespace {

struct Range {
  std::optional<Timestamp> first;
  std::optional<Timestamp> last;

  void add(const std::optional<Timestamp>& from, const std::optional<Timestamp>& to) {
    first = earliest(first, from);
    last = latest(last, to);
  }
};

// Whether local times, read with this offset, fall in the reference. Zones differ by more than
// the margin, so a short range fits under one offset only.
bool fits(const Range& local, UtcOffset offset, const Range& reference) {
  constexpr std::chrono::minutes kMargin(10);
  if (!local.first || !local.last || !reference.first || !reference.last) return false;
  return Timestamp{local.first->wall, offset} <= *reference.last + kMargin &&
         Timestamp{local.last->wall, offset} >= *reference.first - kMargin;
}

Zone fixed_zone(UtcOffset offset) {
  return [offset](WallClock /*time*/) { return offset; };
}

// The offset that the host's evidence shows nearest to a time, which follows daylight saving.
Zone shown_zone(const HostFiles& host) {
  std::vector<Timestamp> shown;
  for (const File* file : host.files) {
    const OriginHints& hints = *file->hints;
    if (!hints.local_offset) continue;
    shown.push_back({hints.last_time.value_or(Timestamp{}).wall, hints.local_offset});
    if (hints.first_time && hints.last_time && hints.last_time->offset == hints.local_offset &&
        change_between(*hints.first_time, *hints.last_time)) {
      shown.push_back(*hints.first_time);
    }
  }
  if (shown.empty()) return {};
  const auto [first, last] = std::ranges::minmax(shown);
  if (const auto change = change_between(first, last)) {
    shown.push_back({*change, first.offset});
    shown.push_back({*change + Duration(1), last.offset});
    // Both offsets are right in an hour that comes twice, and a zone gives the first.
    std::erase_if(shown, [&, after = last.offset](const Timestamp& each) {
      return each.wall <= *change && each.wall > *change - std::chrono::hours(1) &&
             each.offset == after;
    });
  }
  std::map<WallClock, UtcOffset> offsets;
  for (const Timestamp& each : shown) offsets.emplace(each.wall, *each.offset);
  return [offsets](WallClock time) {
    const auto later = offsets.lower_bound(time);
    if (later == offsets.begin()) return later->second;
    const auto earlier = std::prev(later);
    const bool is_nearer = later != offsets.end() && later->first - time < time - earlier->first;
    return (is_nearer ? later : earlier)->second;
  };
}

Range range_of(const HostFiles& host, const HostClock& clock, bool offset_bearing_only = false) {
  Range range;
  for (const File* file : host.files) {
    const OriginHints& hints = *file->hints;
    if (!hints.first_time || !hints.last_time) continue;
    if (offset_bearing_only && !hints.last_time->offset) continue;
    range.add(clock.with_zone(*hints.first_time, file->path),
              clock.with_zone(*hints.last_time, file->path));
  }
  return range;
}

// The only one of the offsets under which the times fit, or else the one that ends nearest.
std::optional<UtcOffset> fitting_offset(const Range& local, const std::set<UtcOffset>& offsets,
                                        const Range& reference) {
  std::optional<UtcOffset> best;
  const auto gap = [&](UtcOffset offset) {
    return std::chrono::abs(Timestamp{local.last->wall, offset} - *reference.last);
  };
  for (const UtcOffset offset : offsets) {
    if (fits(local, offset, reference) && (!best || gap(offset) < gap(*best))) best = offset;
  }
  return best;
}

class ClockSetter {
 public:
  ClockSetter(const std::vector<HostFiles>& hosts, std::vector<Assumption>& assumptions)
      : hosts_(hosts), assumptions_(assumptions), clocks_(hosts.size()) {}

  std::vector<HostClock> set(const Overrides& overrides) {
    for (std::size_t index = 0; index < hosts_.size(); ++index) {
      set_known(hosts_[index], overrides, clocks_[index]);
    }
    for (std::size_t index = 0; index < hosts_.size(); ++index) {
      const HostFiles& host = hosts_[index];
      HostClock& clock = clocks_[index];
      if (!clock.zone) {
        infer_zone(host, clock);
      } else if (!clock.told) {
        find_stray_files(host, clock);
      }
      const Range range = range_of(host, clock);
      clock.first_time = range.first;
      clock.last_time = range.last;
    }
    return std::move(clocks_);
  }

 private:
  void set_known(const HostFiles& host, const Overrides& overrides, HostClock& clock) {
    const auto is_for_host = [&](const auto& entry) {
      return matches_glob(entry.first, host.name);
    };
    const auto ahead = std::ranges::find_if(overrides.clock_offsets, is_for_host);
    clock.ahead = ahead == overrides.clock_offsets.end() ? host.ahead : ahead->second;
    const auto given = std::ranges::find_if(overrides.zones, is_for_host);
    clock.told = given != overrides.zones.end() || host.zone;
    if (given != overrides.zones.end()) {
      clock.zone = parse_zone(given->second);
    } else {
      clock.zone = host.zone ? fixed_zone(*host.zone) : shown_zone(host);
    }
    const Range range = range_of(host, clock, !clock.zone);
    known_times_.add(range.first, range.last);
    if (clock.zone && range.last) known_offsets_.insert(clock.zone(range.last->wall));
  }

  void infer_zone(const HostFiles& host, HostClock& clock) {
    Range local;
    for (const File* file : host.files) {
      const OriginHints& hints = *file->hints;
      if (hints.last_time && !hints.last_time->offset) local.add(hints.first_time, hints.last_time);
    }
    if (!local.last) return;
    const Range own = range_of(host, clock, true);
    const Range& reference = own.last ? own : known_times_;
    auto offset = fitting_offset(local, known_offsets_, reference);
    if (!offset) offset = fitting_offset(local, {UtcOffset::zero()}, reference);
    if (!offset && own.last) offset = fitting_offset(local, whole_and_half_hours(), own);
    const std::string flag = fmt::format("--tz {}=ZONE", host.name);
    if (offset) {
      clock.zone = fixed_zone(*offset);
      // The host's own timestamps carry this offset, so it is not worth listing as an assumption.
      if (own.last && own.last->offset == offset) return;
      assumptions_.push_back({fmt::format("{} shows no zone; UTC{} fits the other evidence",
                                          host.name, to_iso(*offset)),
                              flag});
    } else if (hosts_.size() > 1) {
      const std::string_view effect = known_offsets_.empty() ? "all hosts are taken to share one"
                                                             : "its times order nothing elsewhere";
      assumptions_.push_back({fmt::format("{} shows no zone; {}", host.name, effect), flag});
    }
  }

  // A JVM may log in another zone than its host's, most often UTC.
  void find_stray_files(const HostFiles& host, HostClock& clock) {
    const Range shown = range_of(host, clock, true);
    std::set<UtcOffset> offsets = known_offsets_;
    offsets.insert(UtcOffset::zero());
    for (const File* file : host.files) {
      const Range local{file->hints->first_time, file->hints->last_time};
      if (!local.last || local.last->offset || fits(local, clock.zone(local.last->wall), shown))
        continue;
      const auto offset = fitting_offset(local, offsets, shown);
      // Any file overlaps a long log under some offset, so require that both also end together.
      if (!offset || !fits({local.last, local.last}, *offset, {shown.last, shown.last})) continue;
      clock.file_offsets.emplace(file->path, *offset);
      assumptions_.push_back({fmt::format("{} is taken to be in UTC{}, unlike the rest of {}",
                                          file->path, to_iso(*offset), host.name),
                              fmt::format("--tz {}=ZONE", host.name)});
    }
  }

  static std::set<UtcOffset> whole_and_half_hours() {
    std::set<UtcOffset> offsets;
    for (int minutes = -12 * 60; minutes <= 14 * 60; minutes += 30) offsets.emplace(minutes);
    return offsets;
  }

  const std::vector<HostFiles>& hosts_;
  std::vector<Assumption>& assumptions_;
  std::vector<HostClock> clocks_;
  Range known_times_;
  std::set<UtcOffset> known_offsets_;
};

}  // namespace

Zone parse_zone(const std::string& name) {
  static const Pattern numeric(R"(^(?:UTC|GMT)?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?$)");
  if (name == "UTC" || name == "Z") return fixed_zone(UtcOffset::zero());
  if (const auto match = numeric.search(name)) {
    const auto part = [&](std::size_t at) { return std::stoi("0" + std::string((*match)[at])); };
    const UtcOffset offset(part(2) * 60 + part(3));
    return fixed_zone((*match)[1] == "-" ? -offset : offset);
  }
  absl::TimeZone zone;
  // "localtime" would make the result depend on this machine.
  if (name == "localtime" || name.empty() || !absl::LoadTimeZone(name, &zone)) {
    throw UserError(fmt::format(
        "--tz: this machine's zone database has no '{}'; write it like Europe/Berlin or +08:00",
        name));
  }
  return [zone](WallClock time) {
    const CivilTime at = to_civil(time);
    const absl::CivilSecond civil(at.year, at.month, at.day, at.hour, at.minute, at.second);
    return UtcOffset(zone.At(zone.At(civil).pre).offset / 60);
  };
}

Zone zone_of_every_host(const Overrides& overrides) {
  const auto& zones = overrides.zones;
  return zones.size() == 1 && zones.front().first.empty() ? parse_zone(zones.front().second)
                                                          : Zone();
}

Timestamp HostClock::with_zone(Timestamp time, std::string_view file) const {
  if (time.offset) return time;
  if (const auto own = file_offsets.find(file); own != file_offsets.end()) {
    time.offset = own->second;
  } else if (zone) {
    time.offset = zone(time.wall);
  }
  return time;
}

std::vector<HostClock> set_clocks(const std::vector<HostFiles>& hosts, const Overrides& overrides,
                                  std::vector<Assumption>& assumptions) {
  return ClockSetter(hosts, assumptions).set(overrides);
}

}  // namespace diag::identity
