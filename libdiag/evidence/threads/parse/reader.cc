#include "evidence/threads/parse/reader.h"

#include <algorithm>
#include <array>
#include <utility>

#include "evidence/threads/parse/quoted_header.h"
#include "evidence/threads/parse/retyped.h"
#include "text/cursor.h"

namespace diag::threads {
namespace {

constexpr std::array kDialects = {
    make_json_dialect,     make_deadlock_report_dialect, make_quoted_dialect,
    make_forced_dialect,   make_jcmd_plain_dialect,      make_hadoop_dialect,
    make_jconsole_dialect, make_javacore_dialect,        make_hot_threads_dialect,
};

constexpr std::size_t kLongestPrefix = 250;

// Where a dump's first line would begin within a log record. Runs on every line of every log.
std::size_t find_opening(std::string_view text) {
  // The banner of JDK 21.0.13 has lost its colon.
  if (text.ends_with(':') || text.ends_with(" mode)") || text.ends_with(" sharing)")) {
    for (const std::string_view mark : {"Full thread dump", "Found one Java-level", "Thread "}) {
      if (const std::size_t at = text.find(mark); at != std::string_view::npos) return at;
    }
  }
  const std::size_t quote = text.substr(0, kLongestPrefix).find('"');
  const bool has_fields =
      quote != std::string_view::npos && text.find_first_of("=@", quote) != std::string_view::npos;
  return has_fields ? quote : std::string_view::npos;
}

// The "a.B.c(Native Method)" at the end of a record.
std::string_view last_call_in(std::string_view text) {
  return text.substr(text.find_last_of(" \t", text.rfind('(')) + 1);
}

bool heads_stack_trace(std::string_view text) {
  return contains(text, "Exception") || contains(text, "Error") || contains(text, "Throwable");
}

}  // namespace

DumpReader::DumpReader(Source& source, const FrameClassifier& classifier)
    : builder_(source, classifier), stack_lines_(builder_), loose_(classifier) {
  for (const auto make : kDialects) dialects_.push_back(make(builder_));
}

bool DumpReader::take(const Line& line) {
  // In a log rich in traces, most lines are the rest of one.
  if (loose_.passes_over_stack() && builder_.dump() == nullptr && is_plain_frame(line.text))
    return false;
  std::string_view text = trim(line.text);
  retyped_ = (retyped_ && builder_.dump() != nullptr) || is_retyped_header(text);
  if (retyped_) text = restored_ = as_printed(text);
  DumpBuilder::Position& position = builder_.position();
  // A line that is only a time, to the nanosecond, arrives as an empty line with a wrapper.
  const bool timed = line.wrapper != nullptr && line.wrapper->time;
  if (timed) {
    position.time = line.wrapper->time;
  } else if (!below_lone_time_) {
    position.time.reset();
  }
  below_lone_time_ = timed && text.empty();
  if (text.empty()) {
    after_blank_ = true;
    return builder_.dump() != nullptr && strangers_ == 0;
  }
  // Cut before its ids, a header would pass for another format's and begin a new dump.
  if (line.cut_off && text.starts_with('"') && !contains(text, "d=")) return false;
  position.line = line.number;
  position.quotable = true;
  if (take_text(text) || take_behind_prefix(text) ||
      (strangers_ == 0 && stack_lines_.take_unmarked(text))) {
    if (line.wrapper && line.wrapper->pid && builder_.dump()) {
      builder_.source().hints.pid = line.wrapper->pid;
    }
    strangers_ = 0;
    after_blank_ = false;
    return true;
  }
  if (builder_.dump()) pass_over(text);
  return loose_.see(text, position);
}

bool DumpReader::take_text(std::string_view text) {
  if (current_ && current_->take(text)) return true;
  if (stack_lines_.take(text)) return true;
  // Most lines of a log begin with a date, and no dialect begins with one.
  if (Cursor in(text); in.digits(4) && in.skip('-')) return false;
  for (const auto& dialect : dialects_) {
    if (dialect.get() == current_ || !dialect->take(text)) continue;
    current_ = dialect.get();
    return true;
  }
  return false;
}

// A prefix varies in width and wording, so each word is tried as the start of the dump's own text.
bool DumpReader::take_behind_prefix(std::string_view text) {
  prefixed_ = prefixed_ && builder_.dump() != nullptr;
  if (prefixed_) {
    for (std::size_t at = 1; at < std::min(text.size(), kLongestPrefix); ++at) {
      if (!is_blank(text[at - 1]) || is_blank(text[at])) continue;
      if (take_from(text, at)) return true;
    }
    if (strangers_ == 0 && stack_lines_.take_unmarked(last_call_in(text))) return true;
  }
  const std::size_t at = find_opening(text);
  if (at == 0 || at == std::string_view::npos || !take_from(text, at)) return false;
  prefixed_ = true;
  return true;
}

bool DumpReader::take_from(std::string_view text, std::size_t at) {
  const std::string_view own = text.substr(at);
  // A quoted word or a number with a colon ends many a log record.
  if (own.starts_with('"') && !own.ends_with("\":") && !split_header(own.substr(1))) return false;
  if (is_digit(own.front()) && own.ends_with(':')) return false;
  if (!take_text(own)) return false;
  Dump* dump = builder_.dump();
  if (dump && !dump->time) dump->time = time_in_prefix(text.substr(0, at));
  return true;
}

// kill -3 shares its output with the application, so other lines can come in mid-stack.
void DumpReader::pass_over(std::string_view text) {
  constexpr std::int64_t kWithinThread = 5;
  constexpr std::int64_t kAfterDump = 20;
  constexpr std::int64_t kWithinDump = 500;
  ++strangers_;
  if (after_blank_ || strangers_ > kWithinThread || heads_stack_trace(text)) {
    builder_.close_thread();
  }
  const bool unfinished = builder_.dump()->whole && !builder_.thread_list_ended();
  if (strangers_ > (unfinished ? kWithinDump : kAfterDump)) builder_.close_dump();
}

void DumpReader::finish(Models& models) {
  for (const auto& dialect : dialects_) dialect->finish();
  builder_.close_dump();
  loose_.finish(builder_);
  if (!builder_.dumps().empty()) models.add(builder_.take_file());
}

}  // namespace diag::threads
