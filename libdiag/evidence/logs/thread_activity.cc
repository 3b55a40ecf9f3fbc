#include "evidence/logs/thread_activity.h"

#include <algorithm>

namespace diag::logs {
namespace {

using Habit = ThreadActivity::Habit;

constexpr std::int64_t kHabitual = 3;

void note_habit(std::vector<Habit>& habits, MessageKey message_key, std::int64_t ordinal) {
  constexpr std::size_t kMostHabits = 16;
  auto habit = std::ranges::find(habits, message_key, &Habit::message_key);
  if (habit == habits.end()) {
    habit = habits.size() < kMostHabits ? habits.emplace(habits.end())
                                        : std::ranges::min_element(habits, {}, &Habit::records);
    *habit = {message_key};
  }
  ++habit->records;
  habit->last_ordinal = ordinal;
}

}  // namespace

const Habit& ThreadActivity::main_habit() const {
  return *std::ranges::max_element(habits, {}, &Habit::records);
}

bool ThreadActivity::ended_mid_stream() const {
  return std::ranges::find(habits, last_message_key, &Habit::message_key)->records >= kHabitual;
}

void Threads::add(const Record& record, const Record::Quote& quote, MessageKey message_key) {
  auto found = threads_.find(record.thread);
  if (found == threads_.end()) {
    if (!make_room()) return;
    found = threads_.try_emplace(std::string(record.thread)).first;
  }
  ThreadActivity& thread = found->second;
  if (thread.records++ > 0) thread.cadence.add(*record.time - thread.last_time);
  note_habit(thread.habits, message_key, record.ordinal);
  thread.last_time = *record.time;
  thread.last_ordinal = record.ordinal;
  thread.last_line = quote.line;
  thread.last_quote = quote.text;
  thread.last_message_key = message_key;
}

// Threads that are made for one task each would otherwise take every place.
bool Threads::make_room() {
  constexpr std::size_t kMostThreads = 4096;
  if (!full_ && threads_.size() >= kMostThreads) {
    std::erase_if(threads_, [](const auto& entry) { return entry.second.records < kHabitual; });
    full_ = threads_.size() > kMostThreads * 3 / 4;
  }
  return threads_.size() < kMostThreads;
}

std::map<MessageKey, std::int64_t> Threads::last_ordinals() const {
  std::map<MessageKey, std::int64_t> last;
  for (const auto& [name, thread] : threads_) {
    for (const Habit& habit : thread.habits) {
      last[habit.message_key] = std::max(last[habit.message_key], habit.last_ordinal);
    }
  }
  return last;
}

}  // namespace diag::logs
