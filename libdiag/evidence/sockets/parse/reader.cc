#include "evidence/sockets/parse/reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "text/cursor.h"
#include "text/pattern.h"
#include "text/secrets.h"

namespace diag::sockets {
namespace {

constexpr std::array kDialects = {&kSs, &kNetstat, &kLsof, &kProcNet, &kWindowsNetstat};

// A prompt or a label may stand between a `date` and the listing that it belongs to.
constexpr LineNumber kFramingLines = 5;

// Most lines are a log's or a stack's, and begin in a way that no row does.
bool is_plainly_foreign(std::string_view text) {
  Cursor in(text);
  if (in.skip("\tat ") || in.skip('[') || in.skip('{') || in.skip('"') || in.skip("\t- "))
    return true;
  return in.digits(4) && in.skip('-');
}

// grep puts "12:" or "ss.txt:" in front of a row.
std::string_view without_grep_prefix(std::string_view text) {
  const std::string_view first = Cursor(text).take_while([](char c) { return !is_blank(c); });
  const std::size_t colon = first.rfind(':');
  return colon == std::string_view::npos ? std::string_view() : text.substr(colon + 1);
}

// CLOSE is also how CLOSE_WAIT begins.
bool state_may_be_cut(const Entry& entry) {
  return !entry.untranslated_state.empty() || entry.state == State::close;
}

bool picks_rows(std::string_view command) {
  static const Pattern filter(
      R"(\|\s*(?:head|tail|[ef]?grep|rg|awk|sed|findstr|more|less)\b|\b(?:[sd]port|src|dst)\b)");
  return filter.found_in(command);
}

std::string state_advice(const Entry& entry) {
  if (entry.untranslated_state.empty()) {
    return "rows have no state column; say which state was selected with --state";
  }
  return fmt::format("'{}' is not a known TCP state; run netstat under LC_ALL=C",
                     clip(entry.untranslated_state, 40));
}

}  // namespace

bool ListingReader::take(const Line& line) {
  if (trim_left(line.text).empty()) {
    if (dialect_ && line.number == last_taken_ + 1) last_taken_ = line.number;
    return dialect_ != nullptr || statistics_.take(line);
  }
  if (line.number != last_taken_ + 1) dialect_ = nullptr;
  if (!dialect_ && !statistics_.ends_just_before(line)) run_start_ = line.number;
  if (!is_plainly_foreign(line.text)) {
    if (take_text(line.text, line)) return true;
    const std::string_view row = without_grep_prefix(line.text);
    if (!row.empty() && take_text(row, line)) return true;
    dialect_ = nullptr;
    return statistics_.take(line);
  }
  dialect_ = nullptr;
  return false;
}

bool ListingReader::take_text(std::string_view text, const Line& line) {
  const auto read_as = [&](const Dialect& dialect, bool within) {
    const auto entry = dialect.read(text, within);
    if (entry) add(dialect, *entry, line);
    return entry.has_value();
  };
  if (dialect_ && read_as(*dialect_, true)) return true;
  return std::ranges::any_of(kDialects, [&](const Dialect* dialect) {
    return dialect != dialect_ && read_as(*dialect, false);
  });
}

void ListingReader::add(const Dialect& dialect, const Entry& entry, const Line& line) {
  dialect_ = &dialect;
  last_taken_ = line.number;
  if (entry.role == Entry::Role::note) return;
  if (begins_snapshot(dialect, entry)) begin_snapshot(dialect, line);
  progress_.last_line = line.number;
  if (entry.role == Entry::Role::heading) {
    progress_.headed = snapshots_.back().headed = true;
    snapshots_.back().parts |= entry.part;
  } else if (entry.role == Entry::Role::damaged || (line.cut_off && state_may_be_cut(entry))) {
    source_.count_unread(line.number, line.text);
    if (line.cut_off) snapshots_.back().filtered = true;
  } else if (&dialect == &kLsof && !count_descriptor(entry, line)) {
    return;
  } else if (entry.role == Entry::Role::tcp && !progress_.not_tcp) {
    add_socket(dialect, entry, line);
  } else {
    ++snapshots_.back().other_rows;
  }
}

bool ListingReader::begins_snapshot(const Dialect& dialect, const Entry& entry) const {
  if (snapshots_.empty() || snapshots_.back().dialect != &dialect) return true;
  if (source_.last_stamp && source_.last_stamp->line > progress_.last_line) return true;
  const unsigned parts = snapshots_.back().parts;
  if (entry.role == Entry::Role::heading) return entry.part == 0 || (parts & entry.part) != 0;
  return source_.last_command && source_.last_command->line > progress_.last_line;
}

void ListingReader::begin_snapshot(const Dialect& dialect, const Line& line) {
  // A line with a time dates only the first listing of each tool after it.
  const bool again = !snapshots_.empty() && snapshots_.back().dialect == &dialect;
  const LineNumber earliest_stamp =
      std::max(run_start_ - kFramingLines, again ? progress_.last_line : 0);
  Snapshot snapshot{.dialect = &dialect};
  if (line.wrapper) snapshot.time = line.wrapper->time;
  if (source_.last_stamp && source_.last_stamp->line >= earliest_stamp) {
    snapshot.time = source_.last_stamp->time;
  }
  snapshots_.push_back(std::move(snapshot));
  progress_ = {.selected = assumed_};
  const auto& command = source_.last_command;
  if (!command || command->line < run_start_ - kFramingLines) return;
  snapshots_.back().command = command->text;
  snapshots_.back().filtered = picks_rows(command->text);
  if (&dialect == &kSs) read_command(command->text);
}

// ss leaves out the columns that its arguments settle: "ss -un", "ss -tn state close-wait".
void ListingReader::read_command(std::string_view command) {
  const auto words = split(command.substr(0, command.find('|')));
  bool tcp = false;
  bool udp = false;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (words[at].starts_with('-') && !words[at].starts_with("--")) {
      tcp = tcp || contains(words[at], "t");
      udp = udp || contains(words[at], "u");
    } else if (words[at] == "state" && at + 1 < words.size()) {
      progress_.selected = parse_typed_state(words[at + 1]).value_or(assumed_);
    }
  }
  progress_.not_tcp = udp && !tcp;
}

// Returns false for a row that repeats one counted before.
bool ListingReader::count_descriptor(const Entry& entry, const Line& line) {
  const auto [found, added] = snapshots_.back().descriptors.try_emplace(entry.pid.value_or(0));
  Descriptors& held = found->second;
  if (added) held = {.program = std::string(entry.program), .task = std::string(entry.task)};
  if (held.task != entry.task) return false;
  held.whole = held.whole || (entry.holds != Holds::socket && entry.holds != Holds::dead_socket);
  if (entry.holds == Holds::nothing) return true;
  ++held.open;
  held.last = source_.cite(line);
  switch (entry.holds) {
    case Holds::file: ++held.files; break;
    case Holds::pipe: ++held.pipes; break;
    case Holds::dead_socket:
      if (held.dead_sockets++ == 0) held.first_dead = held.last;
      [[fallthrough]];
    case Holds::socket: ++held.sockets; break;
    default: break;
  }
  if (entry.role != Entry::Role::tcp) return true;
  ++held.connections;
  // Forked processes share a socket. Some sandboxes show every device as 0.
  return entry.device.size() < 2 || progress_.devices.emplace(entry.device).second;
}

void ListingReader::add_socket(const Dialect& dialect, const Entry& entry, const Line& line) {
  const auto queue = [](const std::optional<std::int64_t>& bytes) {
    constexpr std::int64_t kLongestQueue = std::numeric_limits<std::int32_t>::max();
    return static_cast<std::int32_t>(
        std::min(bytes.value_or(Socket::kUnknownQueue), kLongestQueue));
  };
  Socket socket{.local_address = names_.address_index(entry.local.address, dialect),
                .local_port = names_.port_index(entry.local, services_),
                .peer_address = names_.address_index(entry.peer.address, dialect),
                .peer_port = names_.port_index(entry.peer, services_),
                .owner = names_.owner_index(entry.pid, entry.program),
                .receive_queue = queue(entry.receive_queue),
                .send_queue = queue(entry.send_queue),
                .state = entry.state};
  if (socket.state == State::unknown && entry.untranslated_state.empty()) {
    socket.state = progress_.selected;
  }
  if (socket.state == State::unknown && !std::exchange(warned_of_state_, true)) {
    source_.warn(line.number, state_advice(entry));
  }
  if (!progress_.headed && starts_over(socket)) {
    begin_snapshot(dialect, line);
    progress_.last_line = line.number;
    starts_over(socket);
    if (&dialect == &kLsof) count_descriptor(entry, line);
  }
  socket.quote = quote_for(socket, line);
  if (entry.backlog) snapshots_.back().backlogs[socket.quote] = *entry.backlog;
  snapshots_.back().sockets.push_back(socket);
}

// A loop around `ss | grep` prints nothing between its rounds, but its first rows come again.
bool ListingReader::starts_over(const Socket& socket) {
  constexpr std::size_t kRowsRemembered = 4;
  if (socket.state == State::listen || socket.peer_port == 0) return false;
  const std::uint64_t connection =
      mixed(mixed(mixed(mixed(0, socket.local_address), socket.local_port), socket.peer_address),
            socket.peer_port);
  auto& first = progress_.first_connections;
  if (std::ranges::find(first, connection) != first.end()) return true;
  if (first.size() < kRowsRemembered) first.push_back(connection);
  return false;
}

// Rows that differ only in the client's port share one quote, whichever end the client is.
std::uint32_t ListingReader::quote_for(const Socket& socket, const Line& line) {
  constexpr std::size_t kQuotesThatNamePeers = 20'000;
  std::vector<Citation>& quotes = snapshots_.back().quotes;
  const auto quote = static_cast<std::uint32_t>(quotes.size());
  if (socket.state != State::listen) {
    const std::uint64_t peer = quotes.size() < kQuotesThatNamePeers ? socket.peer_address : 0;
    const std::uint64_t alike =
        mixed(mixed(mixed(0, static_cast<std::uint64_t>(socket.state)), socket.owner), peer);
    const std::array keys = {mixed(mixed(alike, 1), socket.peer_port),
                             mixed(mixed(alike, 2), socket.local_port)};
    for (const std::uint64_t key : keys) {
      const auto found = progress_.quoted.find(key);
      if (found != progress_.quoted.end()) return found->second;
    }
    for (const std::uint64_t key : keys) progress_.quoted.emplace(key, quote);
  }
  quotes.push_back(source_.cite(line));
  return quote;
}

void ListingReader::finish(Models& models) {
  progress_ = {};
  std::vector<Statistics> statistics = statistics_.finish();
  if (snapshots_.empty() && statistics.empty()) return;
  // An empty ss listing says that nothing matched. Other empty tables are of other protocols.
  const auto says_nothing = [](const Snapshot& snapshot) {
    return snapshot.empty() && (snapshot.dialect != &kSs || snapshot.other_rows > 0);
  };
  if (std::ranges::all_of(snapshots_, says_nothing)) {
    snapshots_.resize(std::min<std::size_t>(snapshots_.size(), 1));
  } else {
    std::erase_if(snapshots_, says_nothing);
  }
  for (const Snapshot& snapshot : snapshots_) leave_hints(snapshot);
  for (const Owner& owner : names_.owners()) {
    if (owner.program == "java") source_.hints.jvms.insert(owner.pid);
  }
  source_.hints.describes_host = true;
  models.add(Listings{std::move(names_), std::move(snapshots_), std::move(statistics)});
}

void ListingReader::leave_hints(const Snapshot& snapshot) {
  constexpr std::size_t kMostAddresses = 32;
  constexpr std::size_t kMostListeners = 256;
  OriginHints& hints = source_.hints;
  std::unordered_set<Names::Index> seen;
  for (const Socket& socket : snapshot.sockets) {
    if (hints.addresses.size() < kMostAddresses && seen.insert(socket.local_address).second) {
      const std::string& address = names_.address(socket.local_address);
      // netstat cuts IPv6 addresses short, and a stump can look like another whole address.
      const bool may_be_cut = snapshot.dialect == &kNetstat && contains(address, ":");
      if (!may_be_cut && is_routable(address)) hints.addresses.insert(address);
    }
    if (socket.state != State::listen || hints.listeners.size() >= kMostListeners) continue;
    const int port = names_.port(socket.local_port).number;
    if (port == 0) continue;
    auto& pid = hints.listeners[port];
    if (const Owner* owner = names_.owner(socket.owner)) pid = owner->pid;
  }
}

}  // namespace diag::sockets
