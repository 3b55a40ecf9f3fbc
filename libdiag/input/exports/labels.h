#pragma once

#include <string_view>

#include "input/exports/entry.h"

namespace diag::exports {

// Names an entry's host and stream by Loki's labels, as {pod="a"} or {"pod":"a"}. Others, such as
// the level that Loki detects, differ between the lines of one writer.
void name_by_labels(std::string_view labels, Entry& entry);

// "ecs/shop/0123" is the task 0123.
inline std::string host_of_log_stream(std::string_view name) {
  return std::string(name.substr(name.rfind('/') + 1));
}

}  // namespace diag::exports
