#pragma once

#include <cstdint>
#include <mutex>
#include <string_view>
#include <unordered_map>

namespace diag::ci {

// How often each line was printed. Lines that differ only in times, counts and ids are one.
class LineCounts {
 public:
  using Key = std::uint64_t;
  static Key key_of(std::string_view text);

  // Returns the new count. Past a million different lines, new ones are not kept.
  std::int64_t add(Key key);
  std::int64_t count(Key key) const;
  void take_larger(const LineCounts& other);

 private:
  std::unordered_map<Key, std::int64_t> counts_;
};

// What the logs of a run that passed have printed. Logs that are read before `close` are that
// run's, and those read after it are held against it.
class GoodRun {
 public:
  void add(const LineCounts& log) {
    const std::scoped_lock alone(mutex_);
    lines_.take_larger(log);
  }
  void close() { closed_ = true; }

  bool is_closed() const { return closed_; }
  const LineCounts& lines() const { return lines_; }

 private:
  std::mutex mutex_;
  LineCounts lines_;
  bool closed_ = false;
};

}  // namespace diag::ci
