#include "evidence/packets/parse/window.h"

#include <algorithm>

namespace diag::packets {

void WindowCutter::add(const Frame& frame, std::int64_t number) {
  constexpr std::size_t kMostHeldBytes = std::size_t{256} << 20;
  if (!window_.last) {
    if (frame.time >= window_.since.value_or(frame.time) &&
        frame.time <= window_.until.value_or(frame.time)) {
      pass_(frame, number);
    }
    return;
  }
  window_.since = std::max(window_.since, std::optional(frame.time - *window_.last));
  held_.push_back({frame, std::string(frame.bytes.text()), number});
  held_bytes_ += sizeof(Held) + frame.bytes.size();
  while (!held_.empty() &&
         (held_.front().frame.time < *window_.since || held_bytes_ > kMostHeldBytes)) {
    window_.since = std::max(*window_.since, held_.front().frame.time);
    held_bytes_ -= sizeof(Held) + held_.front().bytes.size();
    held_.pop_front();
  }
}

std::optional<Duration> WindowCutter::finish() {
  for (Held& held : held_) {
    held.frame.bytes = Octets(held.bytes);
    if (held.frame.time >= *window_.since) pass_(held.frame, held.number);
  }
  held_.clear();
  return window_.since;
}

}  // namespace diag::packets
