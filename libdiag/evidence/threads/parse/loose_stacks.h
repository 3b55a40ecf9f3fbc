#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "evidence/threads/parse/dump_builder.h"

namespace diag::threads {

// Finds the stacks that have no thread's header: those that a watchdog logs, and bare frames that
// someone pasted. An exception's frames look the same, so the lines above them decide.
//   WARN Task 'Sink (1/1)' did not react to cancelling signal; it is stuck for 30 seconds in:
//    java.net.SocketInputStream.socketRead0(Native Method)
class LooseStacks {
 public:
  explicit LooseStacks(const FrameClassifier& classifier) : classifier_(classifier) {}

  // Sees each line that no dump took; `text` is trimmed. True if it is a paste's and no log's.
  bool see(std::string_view text, const DumpBuilder::Position& position);
  // Whether the last line was a frame of a stack that is not wanted, such as an exception's.
  bool passes_over_stack() const { return in_stack_ && !open_; }
  // Adds them as excerpts, after the file's last dump is closed.
  void finish(DumpBuilder& builder);

 private:
  struct Text {
    std::string text;
    LineNumber line = 0;
  };
  struct Found {
    Text heading;
    std::vector<Text> lines;
    std::string name;
    std::optional<Timestamp> time;
    std::optional<Watch> watch;
    bool live = false;  // it has a state or a lock, which no exception prints
    bool spaced = false;
  };

  void open(const DumpBuilder::Position& position);
  void close(std::string_view next);
  void keep_watched(Found found);
  const Text& above(std::size_t lines) const { return above_[(seen_ - lines) % above_.size()]; }
  static void replay(const Found& found, const DumpFormat& format, DumpBuilder& builder);

  const FrameClassifier& classifier_;
  std::array<Text, 2> above_;  // the last lines that were no stack's
  std::size_t seen_ = 0;
  bool in_stack_ = false;
  bool after_exception_ = false;
  LineNumber last_line_ = 0;
  std::optional<Found> open_;
  std::vector<Found> watched_;
  std::vector<Found> bare_;
};

// The first ISO 8601 time in a log record.
std::optional<Timestamp> time_in_prefix(std::string_view prefix);

}  // namespace diag::threads
