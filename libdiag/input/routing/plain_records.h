#pragma once

#include <string_view>

#include "input/routing/parser.h"
#include "text/cursor.h"

namespace diag {

inline bool is_plain_frame(std::string_view text) {
  return text.starts_with("\tat ");
}

// "java.io.IOException: closed"
inline bool is_plain_exception(std::string_view text) {
  const std::string_view name = text.substr(0, text.find(':'));
  return name.ends_with("Exception") && contains(name, ".") && !contains(name, " ");
}

// "2026-03-14 19:30:05,120 INFO ..." or a trace below it, as most lines of most logs are. No tool's
// output begins so, and the router does not ask their readers.
inline bool is_plain_record(std::string_view text) {
  const Cursor in(text);
  if (!is_digit(in.peek())) return is_plain_frame(text) || is_plain_exception(text);
  return in.peek(23) == ' ' && text[4] == '-' && text[7] == '-' && text[10] == ' ' &&
         text[13] == ':' && (text[19] == ',' || text[19] == '.') &&
         (is_letter(in.peek(24)) || in.peek(24) == '[');
}

// A reader that is asked all the same, since its format may be printed into a log's records.
class ReaderWithinRecords : public Reader {};

}  // namespace diag
