#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/fact.h"
#include "evidence/sockets/dialect.h"
#include "evidence/sockets/services.h"

namespace diag::sockets {

struct Owner {
  Pid pid = 0;
  std::string program;
};

// Numbers the addresses, port names and owners of one file, so that a row is a few integers.
class Names {
 public:
  using Index = std::uint32_t;
  static constexpr Index kNobody = 0;

  Index address_index(std::string_view printed, const Dialect& dialect);
  Index port_index(const Endpoint& endpoint, const Services& services);
  Index owner_index(std::optional<Pid> pid, std::string_view program);

  const std::string& address(Index index) const { return addresses_[index]; }
  Port port(Index index) const;
  // Null for kNobody.
  const Owner* owner(Index index) const { return index == kNobody ? nullptr : &owners_[index - 1]; }
  const std::vector<Owner>& owners() const { return owners_; }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  using Indexes = std::unordered_map<std::string, Index, Hash, std::equal_to<>>;
  static constexpr Index kFirstNamedPort = 65536;

  static Index intern(std::string_view text, Indexes& indexes, std::vector<std::string>& texts);

  Indexes printed_addresses_;
  Indexes address_indexes_;
  std::vector<std::string> addresses_;
  Indexes port_indexes_;
  std::vector<std::string> port_names_;
  std::map<Pid, Index> owner_indexes_;
  std::vector<Owner> owners_;
};

struct Socket {
  static constexpr std::int32_t kUnknownQueue = -1;

  Names::Index local_address = 0;
  Names::Index local_port = 0;
  Names::Index peer_address = 0;
  Names::Index peer_port = 0;
  Names::Index owner = Names::kNobody;
  std::int32_t receive_queue = kUnknownQueue;
  std::int32_t send_queue = kUnknownQueue;
  std::uint32_t quote = 0;  // into Snapshot::quotes: its own line, or that of a row like it
  State state = State::unknown;
};

// One process's descriptors, as lsof lists them.
struct Descriptors {
  std::string program;
  std::string task;
  bool whole = false;  // lsof -i lists nothing but sockets
  std::int64_t open = 0;
  std::int64_t sockets = 0;
  std::int64_t connections = 0;
  std::int64_t dead_sockets = 0;
  std::int64_t files = 0;
  std::int64_t pipes = 0;
  Citation last;
  std::optional<Citation> first_dead;
};

// One run of a tool. Rows are kept, because which end is the service shows only in the whole.
struct Snapshot {
  const Dialect* dialect = nullptr;
  unsigned parts = 0;
  std::optional<Timestamp> time;
  std::deque<Socket> sockets;
  std::vector<Citation> quotes;
  std::map<std::uint32_t, std::int64_t> backlogs;  // of listeners, by their quote
  std::map<Pid, Descriptors> descriptors;
  std::int64_t other_rows = 0;
  std::string command;  // as typed at the prompt above it, if there is one
  bool headed = false;
  bool filtered = false;  // its command picks some of the rows, or the file ends within one

  // grep and tail drop the heading, and so do people who paste a few rows.
  bool is_whole() const { return headed && !filtered; }

  bool empty() const { return sockets.empty() && descriptors.empty(); }
};

// One run of a tool that prints the kernel's counters or its sums of sockets.
struct Statistics {
  struct Reading {
    std::int64_t value = 0;
    Citation citation;
  };

  std::string_view tool;
  bool is_summary = false;  // of `ss -s`: how many there are, not how many there have been
  std::optional<Timestamp> time;
  std::map<std::string_view, Reading> readings;  // by the names of the facts' fields
};

// The model of one file.
struct Listings {
  Names names;
  std::vector<Snapshot> snapshots;
  std::vector<Statistics> statistics;
};

// Folds one more number into a hash.
constexpr std::uint64_t mixed(std::uint64_t hash, std::uint64_t number) {
  hash = (hash ^ number) * 0x9e3779b97f4a7c15U;
  return hash ^ (hash >> 32U);
}

}  // namespace diag::sockets
