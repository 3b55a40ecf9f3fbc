#pragma once

#include <exception>
#include <memory>
#include <string>
#include <vector>

#include "input/exports/order.h"
#include "input/lines/line_reader.h"
#include "input/prefixes/prefix_stripper.h"

namespace diag::exports {

// An export's lines as their writers printed them, oldest first. They are numbered in that order,
// which readers rely on; `origins` leads back to the file's own numbers.
class ExportedLines {
 public:
  // From this number on, until the next, the lines count up from that line of the file.
  struct Origin {
    LineNumber number = 0;
    LineNumber in_file = 0;
  };

  ExportedLines(LineReader& lines, std::unique_ptr<Unwrapper> unwrapper)
      : lines_(lines), unwrapper_(std::move(unwrapper)) {}

  // Null at the end. The line lasts until the next call. Throws ReadError and JsonTooDeep.
  const Line* next();
  // The host and stream that the last line came from.
  std::string_view writer() const { return writer_; }

  const std::vector<Origin>& origins() const { return origins_; }
  std::string caveat() const { return unwrapper_->caveat(); }
  // Why evidence may be missed, if the entries have another wrapper within.
  const std::optional<std::string>& hidden() const { return hidden_; }
  LineNumber lines_in_file() const { return read_.number; }

 private:
  void read_batch();
  void read_until(std::size_t bytes);
  bool start_next_entry();

  LineReader& lines_;
  std::unique_ptr<Unwrapper> unwrapper_;
  Line read_;
  bool ended_ = false;
  std::exception_ptr failure_;  // held until the entries before it are handed out

  Entries batch_;
  std::size_t batch_bytes_ = 0;
  std::optional<bool> lines_have_times_;
  std::optional<std::string> hidden_;
  Entry entry_;
  std::optional<Cursor> rest_;  // of the entry
  std::string writer_;

  PrefixStripper stripper_;
  std::string cleaned_;
  Wrapper wrapper_;
  Line line_;
  LineNumber in_file_ = 0;
  std::vector<Origin> origins_;
};

}  // namespace diag::exports
