#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "evidence/logs/cadence.h"
#include "evidence/logs/names.h"

namespace diag::logs {

// What one thread logged, and how regularly.
struct ThreadActivity {
  struct Habit {
    MessageKey message_key = 0;
    std::int64_t records = 0;
    std::int64_t last_ordinal = 0;
  };

  std::int64_t records = 0;
  Cadence cadence;
  std::vector<Habit> habits;  // its commonest messages

  Timestamp last_time;
  std::int64_t last_ordinal = 0;
  LineNumber last_line = 0;
  std::string last_quote;
  MessageKey last_message_key = 0;

  const Habit& main_habit() const;
  // Whether its last message is one that it wrote again and again, rather than a farewell.
  bool ended_mid_stream() const;
};

class Threads {
 public:
  struct NameHash : std::hash<std::string_view> {
    using is_transparent = void;  // NOLINT(readability-identifier-naming)
  };
  using ByName = std::unordered_map<std::string, ThreadActivity, NameHash, std::equal_to<>>;

  // The record has a thread and its own time.
  void add(const Record& record, const Record::Quote& quote, MessageKey message_key);

  // In no particular order.
  const ByName& all() const { return threads_; }
  // When any thread last wrote each message.
  std::map<MessageKey, std::int64_t> last_ordinals() const;

 private:
  bool make_room();

  ByName threads_;
  bool full_ = false;
};

}  // namespace diag::logs
