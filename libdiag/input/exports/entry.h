#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "input/files/byte_stream.h"
#include "input/lines/line.h"

// What log platforms export: each entry is a line or a record of some file, in the platform's
// wrapper.
namespace diag::exports {

struct Entry {
  std::string text;  // one line or several
  LineNumber line = 0;
  bool spans_lines = false;  // in the export too; JSON writes all of it on one line
  std::optional<Timestamp> time;
  std::string host;         // or pod
  std::string stream;       // the container or file on that host
  std::string level;        // as the platform has it, beside the text
  std::int64_t offset = 0;  // in the file that it came from, if a shipper says
};

// Takes one sort of export apart.
class Unwrapper {
 public:
  using Emit = std::function<void(Entry)>;

  virtual ~Unwrapper() = default;
  // Throws JsonTooDeep and ReadError.
  virtual void take(const Line& line, const Emit& emit) = 0;
  // Throws ReadError if the export is damaged.
  virtual void finish(const Emit& emit) = 0;
  // What the user should know of how the file was read, if anything.
  virtual std::string caveat() const { return {}; }
};

// Null unless a file that begins so is a log platform's export.
std::unique_ptr<Unwrapper> unwrapper_for(std::string_view head);

// Each returns null unless a file that begins so is of its sort.
std::unique_ptr<Unwrapper> json_unwrapper(std::string_view head);
std::unique_ptr<Unwrapper> csv_unwrapper(std::string_view head);
std::unique_ptr<Unwrapper> text_unwrapper(std::string_view head);

// Why the rest of an export is left out.
std::string too_large_to_hold();

// Takes off a shipper's JSON, which a platform has stored as the entry's text.
void unwrap_shipped(Entry& entry);
// Makes one JSON record of a bare message and the entry's level and time.
void join_with_level(Entry& entry);

}  // namespace diag::exports
