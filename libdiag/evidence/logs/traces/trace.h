#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace diag::logs {

// An exception as a record shows it. The views point into the record's text, but for frames that
// were printed in another form, such as Python's.
struct Trace {
  struct MadeName {
    std::string name;
    std::string_view printed;
  };

  std::string_view type;
  std::string_view root_cause;           // the class of its deepest cause, or its own
  std::vector<std::string_view> frames;  // "org.example.Shop.sell", as printed
  std::size_t first_root_frame = 0;      // in `frames`
  bool uncaught = false;
  std::shared_ptr<const std::vector<MadeName>> made_names;  // what such frames point into

  // The part of the record's text that one of `frames` stands for.
  std::string_view printed(std::string_view frame) const;

  // Where the root cause was thrown: its first frame outside the JDK, if it has one.
  std::string_view origin() const;
};

// Also reads a trace whose lines were joined into one, and an exception that a message only names.
std::optional<Trace> find_trace(std::string_view text);

// "\tat org.example.Shop.sell(Shop.java:12)" or "\t... 3 more".
bool is_frame_line(std::string_view line);
// A frame, or "Caused by: ..." and its like.
bool continues_trace(std::string_view line);
// "java.io.IOException: ..." or "Exception in thread ...".
bool starts_trace(std::string_view line);
// A class and perhaps a message, which are an exception if a frame follows.
bool may_head_trace(std::string_view line);
// The name in 'Exception in thread "main" ...'.
std::optional<std::string_view> uncaught_in_thread(std::string_view line);

}  // namespace diag::logs
