#include "identity/host_map.h"

#include <fmt/core.h>

#include "core/error.h"
#include "core/strings.h"
#include "identity/host_groups.h"

namespace diag::identity {
namespace {

template <class Entries>
void check_hosts_named(std::string_view flag, const Entries& entries,
                       const std::vector<HostFiles>& hosts) {
  std::vector<std::string> names;
  names.reserve(hosts.size());
  for (const HostFiles& host : hosts) names.push_back(host.name);
  for (const auto& entry : entries) {
    const auto is_named = [&](const std::string& name) { return matches_glob(entry.first, name); };
    if (!hosts.empty() && std::ranges::none_of(names, is_named)) {
      throw UserError(fmt::format("{}: there is no host '{}'; the hosts are: {}", flag, entry.first,
                                  to_text(names)));
    }
  }
}

std::string owner_of(const File& file, const Processes& processes) {
  const auto owner = processes.owner.find(&file);
  return owner == processes.owner.end() ? "" : processes.all[owner->second].name;
}

HostEntry entry_of(const HostFiles& files, const HostMap::Host& host) {
  HostEntry entry{files.name, files.folders, files.known_as};
  entry.named = files.named;
  for (const File* file : files.files) {
    const OriginHints& hints = *file->hints;
    for (const std::string& alias : hints.aliases)
      entry.aliases[alias] = owner_of(*file, host.processes);
    for (const auto& [port, pid] : hints.listeners) {
      std::string& owner = entry.listeners[port];
      if (pid) owner = host.process_with(*pid);
    }
    entry.address_of_name.insert(hints.address_of_name.begin(), hints.address_of_name.end());
  }
  return entry;
}

// A part of `yarn logs` is placed as if it had been saved in its host's and container's folder.
void place_container(File& file) {
  const OriginHints& hints = *file.hints;
  if (hints.container.empty()) return;
  file.hint.container = hints.container;
  if (hints.host_names.empty()) return;
  file.hint.folders.push_back(short_name(*hints.host_names.begin()));
  file.hint.whole_folders.push_back(file.hint.folders.back());
  file.hint.label.clear();
  file.hint.name = to_lower(hints.part);
}

// Paths are compared only with those that they were first read with.
void set_hints(std::vector<File>& files, const Vocabulary& vocabulary) {
  std::map<std::string, std::vector<File*>> by_facts_file;
  for (File& file : files)
    by_facts_file[file.origin ? file.origin->facts_file : ""].push_back(&file);
  for (const auto& [facts_file, together] : by_facts_file) {
    std::vector<std::string> paths;
    for (const File* file : together) {
      const bool prefixed = file->origin != nullptr && file->path.starts_with(facts_file + "!");
      paths.push_back(file->path.substr(prefixed ? facts_file.size() + 1 : 0));
    }
    std::vector<PathHint> hints = read_paths(paths, vocabulary);
    for (std::size_t index = 0; index < hints.size(); ++index) {
      together[index]->hint = std::move(hints[index]);
      place_container(*together[index]);
    }
    drop_snapshot_numbers(together);
  }
}

Origin origin_of(Origin origin, const HostClock& clock) {
  if (clock.told) origin.zone = clock.zone(clock.last_time.value_or(Timestamp{}).wall);
  origin.ahead = clock.ahead;
  return origin;
}

}  // namespace

std::string HostMap::Host::process_with(Pid pid) const {
  if (const auto owner = processes.by_pid.find(pid); owner != processes.by_pid.end())
    return processes.all[owner->second].name;
  const bool may_be_known = (jvms.empty() || jvms.contains(pid)) && processes.some_lack_pid;
  return may_be_known ? "" : fmt::format("pid {}", pid);
}

const Process* HostMap::Host::process_named(const std::string& process) const {
  const auto found = processes.by_name.find(process);
  return found == processes.by_name.end() ? nullptr : &processes.all[found->second];
}

HostMap::HostMap(std::vector<File> files, const Overrides& overrides, const Vocabulary& vocabulary)
    : files_(std::move(files)), places_(files_.size()) {
  set_hints(files_, vocabulary);
  std::vector<HostFiles> groups = group_by_host(files_, overrides, assumptions_);
  const std::vector<Origin> origins(groups.begin(), groups.end());
  if (groups.size() == 1) groups.front().name = name_when_alone(groups.front());
  for (const auto& told : overrides.hosts) {
    if (!groups.empty() && std::ranges::count(groups, told.second, &HostFiles::name) == 0) {
      throw UserError(fmt::format("--host: '{}' matches no file with evidence", told.first));
    }
  }
  check_hosts_named("--tz", overrides.zones, groups);
  check_hosts_named("--clock-offset", overrides.clock_offsets, groups);
  std::vector<HostClock> clocks = set_clocks(groups, overrides, assumptions_);
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const HostFiles& group = groups[index];
    Host& host = hosts_[group.name];
    host = {group.name, group_by_process(group.files), std::move(clocks[index])};
    host.origin = origin_of(origins[index], host.clock);
    for (const File* file : group.files) {
      host.jvms.insert(file->hints->jvms.begin(), file->hints->jvms.end());
      places_[file - files_.data()] = {group.name, owner_of(*file, host.processes)};
    }
    entries_.push_back(entry_of(group, host));
  }
}

Place HostMap::place_of(std::size_t file) const {
  return places_.at(file);
}

}  // namespace diag::identity
