#include "evidence/sockets/parse/statistics.h"

#include <algorithm>
#include <array>
#include <functional>

#include "text/cursor.h"
#include "text/pattern.h"

namespace diag::sockets {
namespace {

constexpr std::string_view kNetstatTool = "netstat -s";
constexpr std::string_view kNstatTool = "nstat";
constexpr std::string_view kTableTool = "/proc/net";
constexpr std::string_view kSummaryTool = "ss -s";

struct KernelCounter {
  std::string_view field;
  std::string_view name;        // in nstat
  std::string_view in_netstat;  // what stands before or after the number
};

// Older netstats misspell two.
constexpr auto kKernelCounters = std::to_array<KernelCounter>({
    {"accepted", "TcpPassiveOpens", "passive connection openings"},
    {"segments_sent", "TcpOutSegs", "segments sent out"},
    {"segments_sent", "", "segments send out"},
    {"retransmitted", "TcpRetransSegs", "segments retransmitted"},
    {"retransmitted", "", "segments retransmited"},
    {"connects_repeated", "TcpExtTCPSynRetrans", "TCPSynRetrans:"},
    {"listen_overflows", "TcpExtListenOverflows", "times the listen queue of a socket overflowed"},
    {"listen_drops", "TcpExtListenDrops", "SYNs to LISTEN sockets dropped"},
    {"memory_pressures", "TcpExtTCPMemoryPressures", "TCP ran low on memory"},
    {"memory_aborts", "TcpExtTCPAbortOnMemory", "connections aborted due to memory pressure"},
});

constexpr auto kProtocols =
    std::to_array<std::string_view>({"Ip", "Icmp", "IcmpMsg", "Tcp", "Udp", "UdpLite", "TcpExt",
                                     "IpExt", "MPTcpExt", "Sctp", "Ip6", "Icmp6", "Udp6"});

const KernelCounter* counter_named(std::string_view name) {
  const auto* found = std::ranges::find(kKernelCounters, name, &KernelCounter::name);
  return found == kKernelCounters.end() ? nullptr : found;
}

}  // namespace

bool StatisticsReader::take(const Line& line) {
  const std::string_view text = trim(line.text);
  if (text.empty()) return is_within(kSummaryTool, line);
  const bool may_open = is_digit(text.front()) || contains("IMSTU#", text.substr(0, 1));
  if (!may_open && !is_within(tool_, line)) return false;
  const bool taken = take_nstat(text, line) || take_table(text, line) || take_summary(text, line) ||
                     take_netstat(text, line);
  if (taken) last_line_ = line.number;
  return taken;
}

bool StatisticsReader::is_within(std::string_view tool, const Line& line) const {
  const LineNumber blank_lines = tool == kSummaryTool ? 1 : 0;
  return !tool.empty() && tool == tool_ && line.number <= last_line_ + 1 + blank_lines;
}

// "TcpExt:", "    596 times the listen queue of a socket overflowed", "    TCPSynRetrans: 447"
bool StatisticsReader::take_netstat(std::string_view text, const Line& line) {
  if (text.ends_with(':') && is_one_of(text.substr(0, text.size() - 1), kProtocols)) {
    enter(kNetstatTool, text, line);
    return true;
  }
  Cursor in(text);
  auto value = in.integer();
  if (value && !in.skip(' ')) return false;
  const std::string_view words = value ? in.rest() : trim(in.take_while(std::not_fn(is_digit)));
  if (!value) value = in.integer();
  const auto* counter = std::ranges::find(kKernelCounters, words, &KernelCounter::in_netstat);
  if (value && counter != kKernelCounters.end()) {
    note(kNetstatTool, counter->field, *value, line);
    return true;
  }
  // A paste may have lost the indent.
  static const Pattern other(
      R"(^(?:\d+ [^:]+|[\w ]+: -?\d+|ICMP \w+ histogram:|[A-Za-z ]+ \d+ times.*)$)");
  return is_within(kNetstatTool, line) && (is_blank(line.text.front()) || other.found_in(text));
}

// "#kernel", "TcpExtListenOverflows           596                0.0"
bool StatisticsReader::take_nstat(std::string_view text, const Line& line) {
  if (text == "#kernel") {
    enter(kNstatTool, text, line);
    return true;
  }
  if (!starts_with_one_of(text, kProtocols)) return false;
  Cursor in(text);
  const std::string_view name = in.word();
  const std::string_view number = in.word();
  if (name.ends_with(':') || !is_number(number) || !in.skip_blanks() || !in.decimal() ||
      !in.done()) {
    return false;
  }
  const auto value = to_integer(number);
  if (const KernelCounter* counter = counter_named(name); counter != nullptr && value) {
    note(kNstatTool, counter->field, *value, line);
  }
  return true;
}

// "Tcp: RtoAlgorithm RtoMin ..." and then "Tcp: 1 200 ..."
bool StatisticsReader::take_table(std::string_view text, const Line& line) {
  constexpr std::size_t kFewestColumns = 5;
  if (!starts_with_one_of(text, kProtocols)) return false;
  const std::vector<std::string_view> cells = split(text);
  const std::string protocol(cells[0].substr(0, cells[0].size() - 1));
  if (cells.size() < 2 || !cells[0].ends_with(':') || !is_one_of(protocol, kProtocols))
    return false;
  if (!is_digit(cells[1].back()) || is_letter(cells[1].front())) {
    if (cells.size() < kFewestColumns && !is_within(kTableTool, line)) return false;
    enter(kTableTool, protocol, line);
    columns_.assign(cells.begin(), cells.end());
    return true;
  }
  if (!is_within(kTableTool, line) || cells.size() != columns_.size()) return false;
  for (std::size_t at = 1; at < cells.size(); ++at) {
    const KernelCounter* counter = counter_named(protocol + columns_[at]);
    const auto value = to_integer(cells[at]);
    if (counter != nullptr && value) note(kTableTool, counter->field, *value, line);
  }
  return true;
}

// "Total: 253", "TCP:   282 (estab 102, closed 29, orphaned 0, timewait 20)", and a table.
bool StatisticsReader::take_summary(std::string_view text, const Line& line) {
  static const Pattern total(R"(^Total: (\d{1,9})(?: \(kernel \d+\))?$)");
  static const Pattern tcp(
      R"(^TCP: +(\d{1,9}) \(estab (\d{1,9}), closed (\d{1,9}), orphaned (\d{1,9}),.* timewait (\d{1,9}))");
  static const Pattern row(
      R"(^(?:Transport +Total .*|(?:\*|RAW|UDP|TCP|INET|FRAG)\s+\d+[\s\d-]+)$)");
  const auto follows = [&](const auto& framing) {
    return framing && framing->line + 1 == line.number;
  };
  // Any program may print a total, so it counts only where a tool's output can begin.
  const bool may_begin =
      line.number <= last_line_ + 2 || follows(source_.last_stamp) || follows(source_.last_command);
  if (const auto match =
          may_begin && text.starts_with("Total") ? total.search(text) : std::nullopt) {
    note(kSummaryTool, "sockets", *to_integer(match->back()), line);
    return true;
  }
  if (const auto match = text.starts_with("TCP: ") ? tcp.search(text) : std::nullopt) {
    std::size_t group = 0;
    for (const std::string_view field : {"tcp", "established", "closed", "orphaned", "time_wait"}) {
      note(kSummaryTool, field, *to_integer((*match)[++group]), line);
    }
    return true;
  }
  return is_within(kSummaryTool, line) && row.found_in(text);
}

void StatisticsReader::enter(std::string_view tool, std::string_view key, const Line& line) {
  const auto& stamp = source_.last_stamp;
  if (tool != tool_ || keys_.contains(key) || (stamp && stamp->line > last_key_line_)) {
    end_snapshot();
    Statistics& next = all_.emplace_back(Statistics{tool, tool == kSummaryTool});
    if (line.wrapper) next.time = line.wrapper->time;
    // A line with a time dates only the first output of each tool after it.
    if (stamp && stamp->line > begun_[tool]) next.time = stamp->time;
    begun_[tool] = line.number;
  }
  tool_ = tool;
  keys_.emplace(key);
  last_key_line_ = line.number;
}

void StatisticsReader::note(std::string_view tool, std::string_view field, std::int64_t value,
                            const Line& line) {
  enter(tool, field, line);
  all_.back().readings[field] = {value, source_.cite(line)};
}

void StatisticsReader::end_snapshot() {
  constexpr std::size_t kMostSnapshots = 4000;
  if (keys_.empty()) return;
  auto& readings = all_.back().readings;
  const auto sent = readings.find("segments_sent");
  if (keys_.contains("Tcp:") && sent == readings.end()) {
    source_.warn(begun_[tool_],
                 "its TCP counters are cut off or translated; run netstat under LC_ALL=C");
  }
  // These leave out counters that are zero, so output that goes on past them tells those too.
  if (sent != readings.end() && (keys_.contains("IpExt:") || keys_.contains("#kernel"))) {
    for (const KernelCounter& counter : kKernelCounters) {
      readings.try_emplace(counter.field, Statistics::Reading{0, sent->second.citation});
    }
  }
  if (readings.empty() || (all_.back().is_summary && !readings.contains("tcp"))) all_.pop_back();
  if (all_.size() == kMostSnapshots) all_.erase(all_.begin(), all_.begin() + kMostSnapshots / 2);
  keys_.clear();
}

std::vector<Statistics> StatisticsReader::finish() {
  end_snapshot();
  return std::move(all_);
}

}  // namespace diag::sockets
