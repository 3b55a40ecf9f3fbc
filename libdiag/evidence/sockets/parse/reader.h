#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "evidence/sockets/model.h"
#include "evidence/sockets/parse/statistics.h"
#include "input/routing/parser.h"

namespace diag::sockets {

// Cuts one file into snapshots.
class ListingReader final : public Reader {
 public:
  // `assumed` is the state of rows that print none.
  ListingReader(Source& source, const Services& services, State assumed)
      : source_(source), services_(services), assumed_(assumed), statistics_(source) {}

  bool take(const Line& line) override;
  void finish(Models& models) override;

 private:
  // What matters only while a snapshot is being read.
  struct Progress {
    LineNumber last_line = 0;
    bool headed = false;
    bool not_tcp = false;
    State selected = State::unknown;
    std::unordered_map<std::uint64_t, std::uint32_t> quoted;
    std::unordered_set<std::string> devices;
    std::vector<std::uint64_t> first_connections;
  };

  bool take_text(std::string_view text, const Line& line);
  void add(const Dialect& dialect, const Entry& entry, const Line& line);
  bool begins_snapshot(const Dialect& dialect, const Entry& entry) const;
  void begin_snapshot(const Dialect& dialect, const Line& line);
  void read_command(std::string_view command);
  bool count_descriptor(const Entry& entry, const Line& line);
  void add_socket(const Dialect& dialect, const Entry& entry, const Line& line);
  bool starts_over(const Socket& socket);
  std::uint32_t quote_for(const Socket& socket, const Line& line);
  void leave_hints(const Snapshot& snapshot);

  Source& source_;
  const Services& services_;
  State assumed_;
  StatisticsReader statistics_;
  Names names_;
  std::vector<Snapshot> snapshots_;
  Progress progress_;
  const Dialect* dialect_ = nullptr;  // of the line before, while a listing goes on
  LineNumber run_start_ = 0;          // where the present run of this kind's lines began
  LineNumber last_taken_ = 0;
  bool warned_of_state_ = false;
};

}  // namespace diag::sockets
