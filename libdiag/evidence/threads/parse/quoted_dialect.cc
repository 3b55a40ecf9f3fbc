// jstack, `jcmd Thread.print` and kill -3, and the texts that programs make from ThreadMXBean.
#include <fmt/core.h>

#include <algorithm>

#include "evidence/threads/parse/dialect.h"
#include "evidence/threads/parse/quoted_header.h"
#include "evidence/threads/parse/stack_lines.h"
#include "text/cursor.h"

namespace diag::threads {
namespace {

constexpr std::string_view kStateMark = "java.lang.Thread.State:";

// Before JDK 6 there is no line for the state, only these words in the header.
State state_from_words(std::string_view fields) {
  if (contains(fields, "waiting for monitor")) return State::blocked;
  if (contains(fields, " runnable")) return State::runnable;
  const bool waits = contains(fields, "in Object.wait") || contains(fields, "waiting on") ||
                     contains(fields, " sleeping");
  return waits ? State::waiting : State::unknown;
}

bool is_heap_line(std::string_view text) {
  return contains(text, "used") || text.starts_with("region size") || contains(text, "Heap") ||
         text.starts_with("No shared spaces") || text.starts_with("[0x");
}

bool continues_header(std::string_view text) {
  if (contains(text, "\"")) return false;
  return contains(text, "tid=") || contains(text, "nid=") || contains(text, "[0x") ||
         contains(text, kStateMark) || text.ends_with("condition") || text.ends_with("entry") ||
         text.ends_with("runnable") || text.ends_with("Object.wait()");
}

class QuotedDialect : public Dialect {
 public:
  explicit QuotedDialect(DumpBuilder& builder) : Dialect(builder), stack_lines_(builder) {}

  bool take(std::string_view text) override {
    if (text.starts_with('"')) return take_header(text);
    if (line() == name_line_ + name_lines_ && take_rest_of_name(text)) return true;
    if (line() == header_line_ + 1 && take_after_header(text)) return true;
    return take_unopened_header(text) || take_banner(text) ||
           (builder().dump() != nullptr && (take_nameless_header(text) || take_framing(text)));
  }

 private:
  bool take_header(std::string_view text) {
    if (split_header(text.substr(1))) {
      const std::string_view kept = builder().keep(text);
      open_thread(*split_header(kept.substr(1)), kept, line());
      return true;
    }
    // A name alone, or the first line of one that holds a newline: the next line tells.
    constexpr std::size_t kLongestName = 1000;
    if (text.size() > kLongestName) return false;
    name_ = first_line_of_name_ = text;
    name_line_ = line();
    name_lines_ = 1;
    return builder().dump() != nullptr && !builder().thread_list_ended();
  }

  // A selection with the mouse often misses the first quote.
  bool take_unopened_header(std::string_view text) {
    const std::size_t quote = text.find('"');
    if (quote == std::string_view::npos || !text.substr(quote).starts_with("\" ")) return false;
    const auto header = split_header(text);
    if (!header || header->name.size() != quote) return false;
    const std::string_view kept = builder().keep(text);
    open_thread(*split_header(kept), kept, line());
    return true;
  }

  // JDK 17 and 21 print the flight recorder's sampler thread with no name at all.
  bool take_nameless_header(std::string_view text) {
    if (!text.starts_with("os_prio=") || !contains(text, " nid=")) return false;
    const std::string_view kept = builder().keep(text);
    open_thread({"", kept}, kept, line());
    return true;
  }

  bool take_rest_of_name(std::string_view text) {
    const std::string joined =
        fmt::format("{}{}{}", name_, name_.ends_with('"') ? ' ' : '\n', text);
    if (split_header(std::string_view(joined).substr(1))) {
      const auto header = split_header(builder().keep(joined).substr(1));
      open_thread(*header, builder().keep(first_line_of_name_), name_line_);
      return true;
    }
    if (text.starts_with(kStateMark) && name_.size() >= 2 && name_.ends_with('"')) {
      const std::string_view kept = builder().keep(name_);
      const Dump* dump = builder().dump();
      builder().open_thread(dump ? *dump->format : kManagement,
                            {.name = kept.substr(1, kept.size() - 2),
                             .header = builder().keep(first_line_of_name_),
                             .line = name_line_});
      return stack_lines_.take(text);
    }
    constexpr LineNumber kLinesOfName = 8;
    if (name_lines_ < kLinesOfName && !name_.ends_with('"')) {
      name_ = joined;
      ++name_lines_;
    }
    return false;
  }

  void open_thread(const QuotedHeader& header, std::string_view quote, LineNumber first_line) {
    const std::size_t state_at = std::min(header.fields.find(kStateMark), header.fields.size());
    const std::string_view fields = header.fields.substr(0, state_at);
    Thread thread{.name = header.name, .header = quote, .line = first_line};
    read_header_numbers(fields, thread);
    const DumpFormat& format = format_of(header);
    builder().open_thread(format, std::move(thread));
    if (&format == &kManagement) read_header_state(fields, builder());
    fields_ = fields;
    header_line_ = line();
    name_line_ = kNever;
    if (header.name == "Reference Handler") note_fingerprint();
    if (state_at < header.fields.size()) read_flattened(header.fields.substr(state_at));
  }

  // The address and the native id of a thread that lives as long as the JVM does.
  void note_fingerprint() {
    Cursor in(fields_);
    const auto native_id = builder().thread()->native_id;
    if (!native_id || !in.until("tid=")) return;
    builder().dump()->fingerprint = fmt::format("{}/{}", in.word(), *native_id);
  }

  bool take_after_header(std::string_view text) {
    Thread* thread = builder().thread();
    if (!thread) return false;
    if (text.starts_with(kStateMark)) {
      read_flattened(text);
      return true;
    }
    if (text.starts_with("at") && thread->state == State::unknown) {
      thread->state = state_from_words(fields_);
    }
    if (!continues_header(text)) return false;
    const std::size_t state_at = std::min(text.find(kStateMark), text.size());
    fields_ = builder().keep(fmt::format("{} {}", fields_, text.substr(0, state_at)));
    read_header_numbers(fields_, *thread);
    header_line_ = line();
    if (state_at < text.size()) read_flattened(text.substr(state_at));
    return true;
  }

  // The state, and after it the whole stack if a web form or a chat has joined the lines.
  void read_flattened(std::string_view text) {
    stack_lines_.take_joined(text);
    // Up to JDK 11, this contradiction is the only sign of waiting for a class.
    Thread& thread = *builder().thread();
    if (thread.state == State::runnable && !thread.wanted && contains(fields_, "in Object.wait")) {
      builder().add_lock({.verb = LockUse::Verb::initialise});
    }
  }

  bool take_banner(std::string_view text) {
    if (text.starts_with("Full thread dump")) {
      builder().open_dump(kHotSpot);
      if (line() - pid_line_ <= 2) builder().source().hints.pid = pid_;
      return true;
    }
    // Every jcmd command begins with "812:", so the line is noted and left for others too.
    if (!text.ends_with(':')) return false;
    const auto pid = to_integer(text.substr(0, text.size() - 1));
    if (!pid) return false;
    pid_ = *pid;
    pid_line_ = line();
    return false;
  }

  bool take_framing(std::string_view text) {
    if (text.starts_with("JNI global ref") || text == "<EndOfDump>") {
      builder().end_thread_list();
      return true;
    }
    if (text == "Heap") {
      builder().end_thread_list();
    } else if (line() != heap_line_ + 1 || !is_heap_line(text)) {
      return builder().dump()->threads.empty() &&
             (text.starts_with("0x") || text == "}" || text.starts_with("Threads class SMR") ||
              text.starts_with("_java_thread_list") || text.starts_with("_to_delete_list") ||
              text.starts_with("JDK version: "));
    }
    heap_line_ = line();
    return true;
  }

  static constexpr LineNumber kNever = -100;

  StackLines stack_lines_;
  std::string_view fields_;
  LineNumber header_line_ = kNever;
  std::string name_;
  std::string first_line_of_name_;
  LineNumber name_line_ = kNever;
  LineNumber name_lines_ = 1;
  Pid pid_ = 0;
  LineNumber pid_line_ = kNever;
  LineNumber heap_line_ = kNever;
};

}  // namespace

std::unique_ptr<Dialect> make_quoted_dialect(DumpBuilder& builder) {
  return std::make_unique<QuotedDialect>(builder);
}

}  // namespace diag::threads
