#pragma once

#include <set>
#include <string>
#include <vector>

#include "evidence/sockets/model.h"
#include "input/routing/source.h"

namespace diag::sockets {

// Reads `netstat -s`, `nstat`, /proc/net/snmp and /proc/net/netstat, whole or through grep, and
// `ss -s`.
class StatisticsReader {
 public:
  explicit StatisticsReader(Source& source) : source_(source) {}

  bool take(const Line& line);
  bool ends_just_before(const Line& line) const { return is_within(tool_, line); }
  std::vector<Statistics> finish();

 private:
  bool take_netstat(std::string_view text, const Line& line);
  bool take_nstat(std::string_view text, const Line& line);
  bool take_table(std::string_view text, const Line& line);
  bool take_summary(std::string_view text, const Line& line);

  bool is_within(std::string_view tool, const Line& line) const;
  // `key` is a heading or a counter; one that comes again begins the next snapshot.
  void enter(std::string_view tool, std::string_view key, const Line& line);
  void note(std::string_view tool, std::string_view field, std::int64_t value, const Line& line);
  void end_snapshot();

  Source& source_;
  std::vector<Statistics> all_;
  std::string_view tool_;  // of the last line that was taken
  LineNumber last_line_ = 0;
  std::set<std::string, std::less<>> keys_;  // of the last snapshot
  LineNumber last_key_line_ = 0;
  std::map<std::string_view, LineNumber> begun_;  // where each tool's last snapshot began
  std::vector<std::string> columns_;              // of a table in /proc
};

}  // namespace diag::sockets
