#include "evidence/logs/traces/trace.h"

#include <array>

#include "evidence/logs/names.h"
#include "evidence/logs/traces/foreign_traces.h"
#include "text/cursor.h"

namespace diag::logs {
namespace {

constexpr std::string_view kUncaught = "Exception in thread \"";
constexpr std::string_view kCausedBy = "Caused by: ";
constexpr std::string_view kSuppressed = "Suppressed: ";
constexpr std::string_view kWrappedBy = "Wrapped by: ";  // logback, printing the root cause first
constexpr std::string_view kSyslogTab = "#011";

std::size_t skip_indent(Cursor& in) {
  const std::size_t before = in.rest().size();
  while (in.skip_blanks() || in.skip(kSyslogTab)) {
  }
  return before - in.rest().size();
}

std::string_view read_class(Cursor& in) {
  std::string_view name = in.take_while([](char c) { return is_class_character(c); });
  while (name.ends_with('.')) name.remove_suffix(1);
  return name;
}

bool is_named_like_a_throwable(std::string_view name) {
  return name.ends_with("Exception") || name.ends_with("Error") || name.ends_with("Throwable") ||
         contains(name, "Exception$") || contains(name, "Error$");
}

bool is_throwable_name(std::string_view name) {
  // The JDK's Kerberos classes print themselves without their package.
  if (name == "GSSException" || name == "KrbException") return true;
  return is_named_like_a_throwable(name) && is_qualified_class(name);
}

// What follows "at ": "java.base/java.lang.Thread.run(Thread.java:833)".
std::optional<std::string_view> read_frame(Cursor& in) {
  Cursor at = in;
  std::string_view method = at.take_many_while([](char c) { return c != '(' && c > ' '; });
  if (at.peek() != '(' || !contains(method, ".")) return std::nullopt;
  in = at;
  // A module stands before a slash; a lambda's address stands after one.
  method = method.substr(0, method.find("$$Lambda"));
  return contains(method, "/") ? method.substr(method.rfind('/') + 1) : method;
}

// Goes through a trace word by word, so that it does not matter where its lines break.
class TraceScanner {
 public:
  std::optional<Trace> scan(std::string_view text) {
    for (Cursor lines(text); !lines.done();) {
      const auto line = lines.until('\n');
      scan_line(line ? *line : lines.take(lines.rest().size()));
    }
    if (trace_.type.empty()) return std::nullopt;
    if (trace_.root_cause.empty()) trace_.root_cause = trace_.type;
    return std::move(trace_);
  }

 private:
  void scan_line(std::string_view line) {
    Cursor in(line);
    const std::size_t indent = skip_indent(in);
    if (in.rest().starts_with(kSuppressed) && !suppressed_indent_) suppressed_indent_ = indent;
    if (suppressed_indent_) {
      // Where the indentation was lost, a cause may be either's; it is taken for the main one's.
      const bool outside = indent < *suppressed_indent_ || *suppressed_indent_ == 0;
      const bool links = in.rest().starts_with(kCausedBy) || in.rest().starts_with(kWrappedBy);
      if (!outside || !links) return;
      suppressed_indent_.reset();
    }
    for (bool first = true; !in.done(); first = false) {
      if (!read_marked(in)) read_plain(in, first);
      // Below the first frame only marks count, and each ends in a blank.
      if (!trace_.frames.empty() && !contains(in.rest(), " ")) return;
      in.take_while([](char c) { return c != '#' && !is_class_character(c); });
      if (in.skip('#')) in.digits(3);
    }
  }

  bool read_marked(Cursor& in) {
    if (in.skip("at ")) {
      const auto frame = read_frame(in);
      if (frame && trace_.frames.empty() && !headed_ && !leading_class_.empty()) {
        trace_.type = leading_class_;
      }
      if (frame) trace_.frames.push_back(*frame);
    } else if (in.skip(kCausedBy) || in.skip("nested exception is ")) {
      note_cause(read_class(in));
    } else if (in.skip(kWrappedBy)) {
      if (trace_.root_cause.empty()) trace_.root_cause = trace_.type;
      trace_.type = read_class(in);
    } else if (in.skip(kUncaught)) {
      in.until(std::string_view("\" "));
      trace_.uncaught = true;
      read_plain(in, true);
    } else {
      return false;
    }
    return true;
  }

  void note_cause(std::string_view name) {
    if (!is_qualified_class(name) && !is_named_like_a_throwable(name) && !contains(name, "$")) {
      return;
    }
    if (trace_.type.empty()) trace_.type = name;
    trace_.root_cause = name;
    trace_.first_root_frame = trace_.frames.size();
    headed_ = true;
  }

  // A class at the start of a line heads the trace; one that a message names stands in till then.
  void read_plain(Cursor& in, bool starts_line) {
    const std::string_view name = read_class(in);
    if (headed_ || !trace_.frames.empty()) return;
    if (starts_line) {
      const bool alone = in.done() || in.peek() == ':';
      // Elasticsearch and Thrift print "ShardException[...]" and "MetaException(message:...)".
      const bool unqualified = (alone || in.peek() == '[' || in.peek() == '(') &&
                               (is_named_like_a_throwable(name) || contains(name, "$"));
      if (unqualified || (alone && is_qualified_class(name))) {
        leading_class_ = name;
      } else if (!is_named_like_a_throwable(leading_class_)) {
        leading_class_ = {};
      }
    }
    if (!is_throwable_name(name)) return;
    if (starts_line || trace_.type.empty()) trace_.type = name;
    headed_ = starts_line;
  }

  Trace trace_;
  bool headed_ = false;
  std::string_view leading_class_;  // an exception, whatever its name, if a frame follows
  std::optional<std::size_t> suppressed_indent_;
};

}  // namespace

std::string_view Trace::printed(std::string_view frame) const {
  if (!made_names) return frame;
  for (const MadeName& made : *made_names) {
    if (made.name.data() == frame.data()) return made.printed;
  }
  return frame;
}

std::string_view Trace::origin() const {
  for (std::size_t index = first_root_frame; index < frames.size(); ++index) {
    const std::string_view frame = frames[index];
    const std::string_view top = frame.substr(0, frame.find('.'));
    if (top != "java" && top != "javax" && top != "jdk" && top != "sun") return frame;
  }
  return first_root_frame < frames.size() ? frames[first_root_frame] : std::string_view();
}

std::optional<Trace> find_trace(std::string_view text) {
  const bool named =
      contains(text, "E") && (contains(text, "Exception") || contains(text, "Error"));
  if (!named && !contains(text, "\n") && !contains(text, "Throwable")) return std::nullopt;
  auto java = TraceScanner().scan(text);
  if (!contains(text, "\n")) return java;
  const bool has_frames = java && !java->frames.empty();
  // Either runtime may quote the other, as in PySpark; the cause is printed last.
  if (auto python = find_python_trace(text)) {
    if (has_frames && java->root_cause.data() > python->type.data()) return java;
    if (has_frames && java->type.data() < python->root_cause.data()) python->type = java->type;
    return python;
  }
  if (has_frames) return java;
  if (auto go = find_go_trace(text)) return go;
  if (auto node = find_node_trace(text)) return node;
  return java;
}

bool is_frame_line(std::string_view line) {
  Cursor in(line);
  skip_indent(in);
  if (in.skip("at ")) return read_frame(in).has_value() || is_node_frame(line);
  return in.skip("... ") && is_digit(in.peek());
}

bool continues_trace(std::string_view line) {
  Cursor in(line);
  skip_indent(in);
  return is_frame_line(in.rest()) || in.skip(kCausedBy) || in.skip(kSuppressed) ||
         in.skip(kWrappedBy);
}

bool starts_trace(std::string_view line) {
  Cursor in(line);
  return in.skip(kUncaught) || is_throwable_name(read_class(in));
}

bool may_head_trace(std::string_view line) {
  Cursor in(line);
  const std::string_view name = read_class(in);
  if (!in.done() && in.peek() != ':' && !in.rest().starts_with(" [")) return false;
  return is_qualified_class(name) || is_named_like_a_throwable(name);
}

std::optional<std::string_view> uncaught_in_thread(std::string_view line) {
  Cursor in(line);
  return in.skip(kUncaught) ? in.until('"') : std::nullopt;
}

}  // namespace diag::logs
