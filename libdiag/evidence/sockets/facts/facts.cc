#include "evidence/sockets/facts/facts.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/strings.h"

namespace diag::sockets {
namespace {

constexpr std::size_t kMostOfOneType = 300;

std::optional<Pid> pid_of(const Owner* owner) {
  return owner ? std::optional(owner->pid) : std::nullopt;
}

Value program_of(const Owner* owner) {
  return owner && !owner->program.empty() ? Value(owner->program) : Value();
}

Value share(std::int64_t part, std::int64_t whole) {
  if (whole <= 0) return {};
  return Ratio{static_cast<double>(part) / static_cast<double>(whole)};
}

Node peer_node(const SocketGroup& group) {
  if (group.traffic.direction == Direction::inbound) return {std::string(group.peer)};
  const std::string port = group.traffic.port.text();
  return {contains(group.peer, ":") ? fmt::format("[{}]:{}", group.peer, port)
                                    : fmt::format("{}:{}", group.peer, port)};
}

Fact fact_about(std::string type, const Port& port, const HostSockets& host, Fields fields) {
  fields.set("port", port.id());
  fields.set("port_name", port.text());
  fields.set("service", host.services.on(port));
  return {.type = std::move(type), .fields = std::move(fields)};
}

void extend(Span& span, const SocketCounts& listing) {
  span = Span::state(earliest(span.start, listing.time), latest(span.end, listing.time));
}

// The sockets that take up a descriptor of the series' process.
std::int64_t held_beside(const SocketSeries& series) {
  std::int64_t held = 0;
  for (const SocketGroup& group : series.last().listing->groups) {
    if (group.owner != nullptr && pid_of(group.owner) == pid_of(series.owner) &&
        group.traffic.state != State::time_wait) {
      held += group.counts.sockets - group.counts.unaccepted;
    }
  }
  return std::max(held, series.last().counts.sockets - series.last().counts.unaccepted);
}

void add_limit(Fields& fields, const SocketSeries& series, const HostSockets& host) {
  const auto limit = host.limit_for(pid_of(series.owner));
  if (!limit || series.traffic.state == State::time_wait) return;
  const std::int64_t held = held_beside(series);
  // More sockets than the limit allows: it is some other process's, or a shell's.
  if (held > *limit) return;
  fields.set("limit", limit);
  fields.set("limit_share", share(series.last().counts.sockets, *limit));
  // The growth of a small series says nothing of when the process reaches its limit.
  if (const auto rate = series.per_minute(); rate > 0 && 4 * series.last().counts.sockets >= held) {
    fields.set("until_limit", from_seconds(static_cast<double>(*limit - held) / *rate * 60));
  }
}

Fact tally_fact(const SocketSeries& series, const HostSockets& host) {
  const SocketSeries::Sample& last = series.last();
  const Counts& counts = last.counts;
  const bool queues = last.listing->shows_queues;
  Fact fact =
      fact_about("sockets.tally", series.traffic.port, host,
                 {{"state", name_of(series.traffic.state)},
                  {"direction", name_of(series.traffic.direction)},
                  {"program", program_of(series.owner)},
                  {"count", counts.sockets},
                  {"share", share(counts.sockets, last.listing->states.at(series.traffic.state))},
                  {"peers", last.peers},
                  {"peer", peer_node(*last.largest)},
                  {"peer_count", last.largest->counts.sockets},
                  {"unread", queues ? Value(counts.unread) : Value()},
                  {"unread_share", queues ? share(counts.unread, counts.sockets) : Value()},
                  {"unaccepted", last.listing->shows_owners ? Value(counts.unaccepted) : Value()},
                  {"snapshots", series.samples.size()},
                  {"first_count", series.samples.front().counts.sockets},
                  {"per_minute", series.per_minute()}});
  if (series.samples.size() > 1) {
    const std::int64_t before = series.samples[series.samples.size() - 2].counts.sockets;
    fact.fields.set("growth", series.growth());
    fact.fields.set("persisting", share(std::min(counts.persisting, before), before));
  }
  const Snapshot& snapshot = *last.listing->snapshot;
  fact.fields.set("row_share", share(counts.sockets, std::ssize(snapshot.sockets)));
  // A heading above rows of one state is a choice too.
  fact.fields.set("whole", snapshot.is_whole() && last.listing->states.size() > 1);
  add_limit(fact.fields, series, host);
  fact.pid = pid_of(series.owner);
  fact.evidence = {*last.largest->quote};
  std::int64_t peak = 0;
  for (const SocketSeries::Sample& sample : series.samples) {
    if (!sample.largest) continue;
    if (peak == 0 && &sample != &last) fact.evidence.push_back(*sample.largest->quote);
    peak = std::max(peak, sample.counts.sockets);
    extend(fact.span, *sample.listing);
  }
  fact.fields.set("peak", peak);
  fact.fields.set(kAsOf, last.listing->time);
  return fact;
}

// A tally without what belongs to one port.
Fact unclosed_fact(const SocketSeries& series, const HostSockets& host) {
  std::map<Port, std::int64_t> by_port;
  const SocketGroup& largest = *series.last().largest;
  for (const SocketGroup& group : series.last().listing->groups) {
    if (group.traffic.state == State::close_wait && group.traffic.direction != Direction::inbound &&
        pid_of(group.owner) == pid_of(largest.owner)) {
      by_port[group.traffic.port] += group.counts.sockets;
    }
  }
  std::int64_t most = 0;
  for (const auto& entry : by_port) most = std::max(most, entry.second);
  Fact fact = tally_fact(series, host);
  fact.type = "sockets.unclosed";
  const Fields tally =
      std::exchange(fact.fields, {{"ports", by_port.size()}, {"most_to_one_port", most}});
  for (const std::string_view name : kFieldsOverPorts) fact.fields.set(name, tally[name]);
  return fact;
}

// Keeps, for each key, what the snapshot with the most shows, and the span of all that show it.
template <class Key, class Observed>
class Largest {
 public:
  void offer(const Key& key, std::int64_t size, const Observed& sighting,
             const SocketCounts& listing) {
    Kept& kept = kept_[key];
    if (size >= kept.size) {
      kept.size = size;
      kept.sighting = sighting;
      kept.time = listing.time;
    }
    extend(kept.span, listing);
  }

  template <class Make>
  void emit(std::vector<Fact>& facts, Make make) const {
    std::vector<const Kept*> ranked;
    ranked.reserve(kept_.size());
    for (const auto& entry : kept_) ranked.push_back(&entry.second);
    std::ranges::stable_sort(ranked, std::greater<>(), &Kept::size);
    ranked.resize(std::min(ranked.size(), kMostOfOneType));
    for (const Kept* kept : ranked) {
      Fact& fact = facts.emplace_back(make(kept->sighting));
      fact.span = kept->span;
      fact.fields.set(kAsOf, kept->time);
    }
  }

 private:
  struct Kept {
    std::int64_t size = 0;
    Observed sighting{};
    Span span;
    std::optional<Timestamp> time;  // of the sighting
  };
  std::map<Key, Kept> kept_;
};

void add_connections(std::vector<Fact>& facts, const HostSockets& host) {
  using Observed = std::pair<const SocketGroup*, const SocketCounts*>;
  Largest<std::tuple<Traffic, Pid, std::string_view>, Observed> largest;
  for (const SocketCounts& listing : host.listings) {
    for (const SocketGroup& group : listing.groups) {
      if (group.traffic.state == State::listen) continue;
      largest.offer({group.traffic, pid_of(group.owner).value_or(0), group.peer},
                    group.counts.sockets, {&group, &listing}, listing);
    }
  }
  largest.emit(facts, [&](const Observed& sighting) {
    const SocketGroup& group = *sighting.first;
    const bool queues = sighting.second->shows_queues;
    Fact fact = fact_about("sockets.connections", group.traffic.port, host,
                           {{"state", name_of(group.traffic.state)},
                            {"direction", name_of(group.traffic.direction)},
                            {"peer", peer_node(group)},
                            {"count", group.counts.sockets},
                            {"unread", queues ? Value(group.counts.unread) : Value()}});
    fact.pid = pid_of(group.owner);
    fact.evidence = {*group.quote};
    return fact;
  });
}

void add_destinations(std::vector<Fact>& facts, const HostSockets& host) {
  struct Destination {
    const SocketGroup* largest = nullptr;
    std::int64_t sockets = 0;
    std::int64_t time_wait = 0;
  };
  using Key = std::pair<std::string_view, Port>;
  Largest<Key, Destination> largest;
  for (const SocketCounts& listing : host.listings) {
    std::map<Key, Destination> destinations;
    for (const SocketGroup& group : listing.groups) {
      if (group.traffic.direction != Direction::outbound) continue;
      Destination& destination = destinations[{group.peer, group.traffic.port}];
      if (!destination.largest) destination.largest = &group;
      destination.sockets += group.counts.sockets;
      if (group.traffic.state == State::time_wait) destination.time_wait += group.counts.sockets;
    }
    for (const auto& [key, found] : destinations) largest.offer(key, found.sockets, found, listing);
  }
  largest.emit(facts, [&](const Destination& destination) {
    const SocketGroup& group = *destination.largest;
    Fact fact = fact_about("sockets.destination", group.traffic.port, host,
                           {{"peer", peer_node(group)},
                            {"count", destination.sockets},
                            {"time_wait", destination.time_wait}});
    fact.evidence = {*group.quote};
    return fact;
  });
}

using ListenerSightings = std::vector<std::pair<const Listener*, const SocketCounts*>>;

Fact listener_fact(const ListenerSightings& sightings, const HostSockets& host) {
  // A row with a backlog says more than a longer queue without one.
  const auto rank = [](const Listener& listener) {
    return std::pair(listener.backlog && listener.queued > listener.backlog, listener.queued);
  };
  auto fullest = sightings.front();
  const Owner* owner = nullptr;
  std::optional<std::int64_t> last_queued;
  const SocketCounts* last_listing = nullptr;
  std::set<const SocketCounts*> listings;
  for (const auto& sighting : sightings) {
    const auto& [listener, listing] = sighting;
    if (rank(*listener) >= rank(*fullest.first)) fullest = sighting;
    if (listener->owner) owner = listener->owner;
    listings.insert(listing);
    if (!listener->queued) continue;
    last_queued =
        listing == last_listing ? std::max(last_queued, listener->queued) : listener->queued;
    last_listing = listing;
  }
  const Listener& listener = *fullest.first;
  if (listener.owner) owner = listener.owner;
  Fact fact = fact_about("sockets.listener", listener.port, host,
                         {{"program", program_of(owner)},
                          {"queued", listener.queued},
                          {"backlog", listener.backlog},
                          {"snapshots", listings.size()},
                          {"last_queued", last_queued}});
  fact.pid = pid_of(owner);
  fact.evidence = {*listener.quote};
  for (const auto& [other, listing] : sightings) {
    if (other->queued >= listener.queued) extend(fact.span, *listing);
  }
  return fact;
}

void add_listeners(std::vector<Fact>& facts, const HostSockets& host) {
  std::map<Port, ListenerSightings> ports;
  for (const SocketCounts& listing : host.listings) {
    for (const Listener& listener : listing.listeners) {
      if (ports.size() < kMostOfOneType || ports.contains(listener.port) || listener.queued > 0) {
        ports[listener.port].emplace_back(&listener, &listing);
      }
    }
  }
  for (const auto& entry : ports) facts.push_back(listener_fact(entry.second, host));
}

// Whether a listener of `earlier` would be in `later` if it were still there.
bool would_show_listeners(const SocketCounts& earlier, const SocketCounts& later) {
  if (!earlier.snapshot->is_whole() || !later.snapshot->is_whole()) return false;
  const bool one_file = earlier.source == later.source;
  const bool ordered = earlier.time && later.time ? *earlier.time < *later.time : one_file;
  // Without -a, ss and netstat list no listener at all.
  return ordered && (!later.listeners.empty() ||
                     (one_file && earlier.snapshot->command == later.snapshot->command));
}

Fact closed_port_fact(const ListenerSightings& sightings, const SocketCounts& without,
                      const HostSockets& host) {
  const Listener& listener = *sightings.back().first;
  const SocketCounts& with = *sightings.back().second;
  std::int64_t clients = 0;
  for (const SocketGroup& group : with.groups) {
    if (group.traffic == Traffic{State::established, Direction::inbound, listener.port}) {
      clients += group.counts.sockets;
    }
  }
  Fact fact = fact_about("sockets.closed-port", listener.port, host,
                         {{"program", program_of(listener.owner)},
                          {"clients", clients},
                          {"snapshots", sightings.size()}});
  fact.pid = pid_of(listener.owner);
  if (fact.pid) {
    fact.fields.set("process_gone", std::ranges::none_of(without.groups, [&](const auto& group) {
                      return pid_of(group.owner) == fact.pid;
                    }));
  }
  fact.span = Span::event(with.time, without.time);
  fact.evidence = {*listener.quote};
  return fact;
}

void add_closed_ports(std::vector<Fact>& facts, const HostSockets& host) {
  std::map<Port, ListenerSightings> ports;
  for (const SocketCounts& listing : host.listings) {
    for (const Listener& listener : listing.listeners) {
      ListenerSightings& sightings = ports[listener.port];
      if (sightings.empty() || sightings.back().second != &listing) {
        sightings.emplace_back(&listener, &listing);
      }
    }
  }
  const std::vector<History> histories = histories_of(host.listings);
  const std::size_t most = facts.size() + kMostOfOneType;
  for (const auto& entry : ports) {
    const SocketCounts* with = entry.second.back().second;
    for (const History& history : histories) {
      const auto at = std::ranges::find(history, with);
      if (at == history.end() || facts.size() == most) continue;
      const auto without = std::find_if(at + 1, history.end(), [&](const SocketCounts* later) {
        return would_show_listeners(*with, *later);
      });
      if (without != history.end())
        facts.push_back(closed_port_fact(entry.second, **without, host));
    }
  }
}

bool stands(const SocketGroup& group) {
  return group.counts.standing_unread + group.counts.standing_unsent > 0;
}

// The group is of the history's last snapshot; its queues are followed back to where they moved.
Fact standing_queue_fact(const SocketGroup& group, const History& history,
                         const HostSockets& host) {
  const auto is_same = [&](const SocketGroup& other) {
    return stands(other) && other.traffic == group.traffic && other.peer == group.peer;
  };
  std::size_t first = history.size() - 1;
  while (first > 0 && std::ranges::any_of(history[first]->groups, is_same)) --first;
  Fact fact = fact_about("sockets.standing-queue", group.traffic.port, host,
                         {{"direction", name_of(group.traffic.direction)},
                          {"program", program_of(group.owner)},
                          {"peer", peer_node(group)},
                          {"unread", Bytes{group.counts.standing_unread}},
                          {"unsent", Bytes{group.counts.standing_unsent}},
                          {"snapshots", history.size() - first}});
  fact.pid = pid_of(group.owner);
  fact.evidence = {*group.quote};
  extend(fact.span, *history[first]);
  extend(fact.span, *history.back());
  return fact;
}

void add_standing_queues(std::vector<Fact>& facts, const HostSockets& host) {
  const std::size_t most = facts.size() + kMostOfOneType;
  for (const History& history : histories_of(host.listings)) {
    for (const SocketGroup& group : history.back()->groups) {
      if (stands(group) && facts.size() < most)
        facts.push_back(standing_queue_fact(group, history, host));
    }
  }
}

Fact descriptors_fact(Pid pid, const Descriptors& held, const HostSockets& host) {
  const std::int64_t limit = host.limit_for(pid).value_or(0);
  const bool limited = limit >= held.open;
  const auto if_whole = [&](std::int64_t count) { return held.whole ? Value(count) : Value(); };
  const bool mostly_dead = 2 * held.dead_sockets > held.open;
  Fact fact{.type = "sockets.descriptors",
            .fields = {{"program", held.program},
                       {"open", if_whole(held.open)},
                       {"sockets", held.sockets},
                       {"connections", held.connections},
                       {"dead_sockets", held.dead_sockets},
                       {"files", if_whole(held.files)},
                       {"pipes", if_whole(held.pipes)},
                       {"limit", limited ? Value(limit) : Value()},
                       {"limit_share", limited ? share(held.open, limit) : Value()}},
            .evidence = {held.last},
            .pid = pid};
  if (held.first_dead) {
    fact.evidence.insert(mostly_dead ? fact.evidence.begin() : fact.evidence.end(),
                         *held.first_dead);
  }
  return fact;
}

void add_descriptors(std::vector<Fact>& facts, const HostSockets& host) {
  using Observed = std::pair<Pid, const Snapshot*>;
  Largest<Pid, Observed> largest;
  for (const SocketCounts& listing : host.listings) {
    for (const auto& [pid, held] : listing.snapshot->descriptors) {
      if (held.open > 0) largest.offer(pid, held.open, {pid, listing.snapshot}, listing);
    }
  }
  largest.emit(facts, [&](const Observed& sighting) {
    const auto& [pid, snapshot] = sighting;
    Fact fact = descriptors_fact(pid, snapshot->descriptors.at(pid), host);
    fact.fields.set("whole", snapshot->is_whole());
    return fact;
  });
}

}  // namespace

std::optional<std::int64_t> HostSockets::limit_for(std::optional<Pid> pid) const {
  if (stated_limit) return stated_limit;
  std::optional<std::int64_t> found;
  for (const Fact* fact : limits) {
    const auto* open_files = fact->fields["open_files"].as<std::int64_t>();
    if (!open_files) continue;
    if (pid && fact->pid == pid) return *open_files;
    // If several limits may be this process's, take the highest, which cannot raise a false alarm.
    if (!pid || !fact->pid) found = std::max(found.value_or(0), *open_files);
  }
  return found;
}

std::vector<Fact> socket_facts(const HostSockets& host) {
  std::vector<Fact> facts;
  for (const SocketSeries& series : host.series) {
    if (series.last().largest) facts.push_back(tally_fact(series, host));
  }
  for (const SocketSeries& series : host.unclosed) {
    if (series.last().largest) facts.push_back(unclosed_fact(series, host));
  }
  add_connections(facts, host);
  add_destinations(facts, host);
  add_listeners(facts, host);
  add_closed_ports(facts, host);
  add_standing_queues(facts, host);
  add_descriptors(facts, host);
  return facts;
}

}  // namespace diag::sockets
