#include "evidence/snapshots/reader.h"

#include <utility>

#include "input/lines/placeholder_line.h"
#include "text/cursor.h"

namespace diag::snapshots {
namespace {

// No tool's output starts with a date, a time, a bracket or a frame, and most lines of a log do.
bool is_plainly_logged(std::string_view text) {
  const Cursor in(text);
  if (in.peek() == '[' || text.starts_with("\tat ")) return true;
  if (in.peek() == '{') {
    return text.starts_with("{\"@timestamp\"") || text.starts_with("{\"level\"");
  }
  return is_digit(in.peek()) && is_digit(in.peek(1)) && is_digit(in.peek(3)) &&
         (in.peek(4) == '-' || in.peek(4) == '/' || in.peek(2) == '/' ||
          (in.peek(2) == ':' && in.peek(5) == ':'));
}

}  // namespace

DialectsReader::DialectsReader(Source& source, const std::vector<DialectEntry>& entries)
    : host_facts_(source) {
  for (const DialectEntry& entry : entries) dialects_.push_back(entry.make(host_facts_));
}

bool DialectsReader::take(const Line& line) {
  if (is_placeholder_line(line)) return current_ != nullptr;
  if (current_ && current_->take(line)) return true;
  Dialect* declined = end_current();
  if (is_plainly_logged(line.text)) return false;
  for (const auto& dialect : dialects_) {
    if (dialect.get() == declined || !dialect->take(line)) continue;
    current_ = dialect.get();
    return true;
  }
  return false;
}

std::optional<std::vector<HostFacts::Note>> DialectsReader::take_notes() {
  end_current();
  return host_facts_.recognised() ? std::optional(host_facts_.take_notes()) : std::nullopt;
}

Dialect* DialectsReader::end_current() {
  if (current_) current_->end();
  return std::exchange(current_, nullptr);
}

}  // namespace diag::snapshots
