#pragma once

#include <cstring>
#include <exception>
#include <string>
#include <string_view>

#include "input/files/byte_stream.h"
#include "input/lines/line.h"
#include "input/lines/noise.h"

namespace diag {

// Splits UTF-8 into numbered lines, without line endings, terminal escape codes, byte-order marks
// and NULs, and with plain spaces for non-breaking ones.
class LineReader {
 public:
  // `name` is for the message when a line is past the limit.
  LineReader(ByteStream& text, const std::string& name);

  static constexpr std::ptrdiff_t kHeadBytes = 8192;
  // That many of the first bytes, after any NULs. Call it before `next`.
  std::string_view head();

  // Sets all of the line but its wrapper; false at the end. Throws ReadError.
  bool next(Line& line) {
    const char* newline = find_newline();
    if (newline == nullptr) newline = refill_to_newline();
    if (newline == nullptr && begin_ == end_) return false;
    line.cut_off = newline == nullptr;
    std::string_view text(begin_, newline ? newline : end_);
    begin_ = newline ? newline + 1 : end_;
    while (text.ends_with('\r')) text.remove_suffix(1);
    if (noise_.any()) text = without_noise(text, noise_, cleaned_);
    line.text = text;
    line.whole = text;
    ++line.number;
    return true;
  }

 private:
  const char* find_newline() const {
    return static_cast<const char*>(std::memchr(begin_, '\n', end_ - begin_));
  }
  const char* refill_to_newline();
  bool refill();

  ByteStream& text_;
  const std::string& name_;
  std::string buffer_;
  const char* begin_;
  const char* end_;
  Noise noise_;  // of the whole buffer, which spares most lines the search
  std::string cleaned_;
  bool cr_ends_lines_ = false;
  std::exception_ptr failure_;  // met by `head`, and held until the lines before it are read
};

// False if a file's first bytes are no text.
bool starts_as_text(std::string_view head);

// Throws PastLimit if a line of this size is past the limit.
void check_line_size(std::size_t bytes, const std::string& name);

}  // namespace diag
