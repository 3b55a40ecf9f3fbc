#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "evidence/packets/packet.h"

namespace diag::packets {

// What --since and --until keep of a capture. Times count from 1970.
struct Window {
  std::optional<Duration> since;
  std::optional<Duration> until;
  std::optional<Duration> last;  // in place of `since`: so long before the capture's end
};

// Passes on the frames within a window. A capture is read only once, so frames are held for as long
// as they may be among its last.
class WindowCutter {
 public:
  using Pass = std::function<void(const Frame& frame, std::int64_t number)>;

  WindowCutter(const Window& window, Pass pass) : window_(window), pass_(std::move(pass)) {}

  void add(const Frame& frame, std::int64_t number);
  // Returns where the window began: later than was asked, if that was too much to hold.
  std::optional<Duration> finish();

 private:
  struct Held {
    Frame frame;
    std::string bytes;
    std::int64_t number = 0;
  };

  Window window_;
  Pass pass_;
  std::deque<Held> held_;
  std::size_t held_bytes_ = 0;
};

}  // namespace diag::packets
