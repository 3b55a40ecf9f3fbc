#pragma once

#include <optional>
#include <string_view>

#include "evidence/logs/traces/trace.h"

// The traces of other runtimes than the JVM. Their frames come innermost first, and those of
// libraries are left out if the application has any.
namespace diag::logs {

inline constexpr std::string_view kTraceback = "Traceback (most recent call last):";

std::optional<Trace> find_python_trace(std::string_view text);
std::optional<Trace> find_go_trace(std::string_view text);
std::optional<Trace> find_node_trace(std::string_view text);

// "    at sell (/srv/shop.js:12:5)"
bool is_node_frame(std::string_view line);

// Follows a traceback or a panic from line to line, since not all of their lines are indented.
class ForeignTraceWatch {
 public:
  static bool starts(std::string_view line);

  bool expects(std::string_view line) const;
  void see(std::string_view line);

 private:
  enum class State { outside, python_frames, python_raised, python_chained, go, node_fields };
  State state_ = State::outside;
};

}  // namespace diag::logs
