// Layouts made of a time, a level, a thread and a logger in any order, which is nearly all that
// log4j, logback and java.util.logging are set to write:
//   2026-03-14 19:30:05,120 INFO [main] org.example.Shop: opened
//   [2026-03-14T19:30:05,120][WARN ][o.e.Shop] [node-1] sold out
//   ERROR [main] 2026-03-14 19:30:05,120 Shop.java:12 - closed
// Most other programs differ only in how they spell the level and set the fields apart:
//   [2026-03-14 19:30:05,120: ERROR/MainProcess] closed
//   2026-03-14 19:30:05.120123 E | shop: closed
//   [Sat Mar 14 19:30:05.120123 2026] [proxy:error] [pid 812] closed
#include "evidence/logs/names.h"
#include "evidence/logs/parse/columns.h"
#include "evidence/logs/parse/layouts.h"

namespace diag::logs {
namespace {

// "[main]" or "[Peer[id=1]/0.0.0.0:2181]", but not the address in "[10.0.0.7]:5801".
std::optional<std::string_view> read_enclosed(Cursor& in, char open, char close) {
  constexpr std::size_t kLongest = 400;
  const std::string_view rest = in.rest().substr(0, kLongest);
  if (!rest.starts_with(open)) return std::nullopt;
  // The brackets need counting only from the first inner one on.
  std::size_t end = std::min(rest.find(close), rest.size());
  end = std::min(end, rest.substr(0, end).find(open, 1));
  for (int depth = 1; end < rest.size(); ++end) {
    if (rest[end] == open) ++depth;
    if (rest[end] == close && --depth == 0) break;
  }
  if (end == rest.size()) end = rest.find(close);  // a name that was cut to a fixed width
  if (end == std::string_view::npos) return std::nullopt;
  if (in.peek(end + 1) == ':' && is_digit(in.peek(end + 2))) return std::nullopt;
  in.take(end + 1);
  return trim(rest.substr(1, end - 1));
}

// ZooKeeper's "SyncThread:0:FileTxnLog@285".
std::string_view without_code_place(std::string_view name) {
  std::size_t at = name.size() - 1;
  while (at > 0 && is_digit(name[at])) --at;
  if (at + 1 == name.size() || name[at] != '@') return name;
  return name.substr(0, name.rfind(':', at));
}

std::optional<Stamp> read_leading_stamp(Cursor& in) {
  auto stamp = read_stamp(in);
  if (!stamp) stamp = read_epoch_stamp(in);
  return stamp;
}

// "warn", "W", or httpd's "proxy:warn".
std::optional<Level> parse_enclosed_level(std::string_view name) {
  if (name.size() == 1) return parse_level_letter(name.front());
  return parse_level_in_any_case(name.substr(name.rfind(':') + 1));
}

// Whether a mark, and not just the next word of a sentence, follows.
bool ends_field(Cursor in) {
  return in.skip('\t') || in.skip('|') || in.skip("  ") || in.skip(" |") || in.skip(" - ");
}

// A level that only its place after the time tells from a word: "WRN", "warn:", "W |".
std::optional<Level> parse_unusual_level(std::string_view word, Cursor after, bool leads) {
  if (word.size() == 2 && word[1] == '!' && leads) return parse_level_letter(word.front());
  if (word.size() == 1) {
    if (ends_field(after)) return parse_level_letter(word.front());
    // MongoDB's component, or Android's tag.
    const std::string_view next = after.word();
    const bool named =
        next.size() > 2 && (leads ? std::ranges::all_of(next, is_capital) : next.ends_with(':'));
    return named ? parse_level_letter(word.front()) : std::nullopt;
  }
  if (word.size() > 2 && word.front() == '<' && word.back() == '>') {
    return parse_level_in_any_case(word.substr(1, word.size() - 2));
  }
  // Monolog's "production.ERROR:".
  if (const std::size_t dot = word.rfind('.'); dot != std::string_view::npos) {
    return leads && after.peek() == ':' ? parse_level(word.substr(dot + 1)) : std::nullopt;
  }
  const bool abbreviated = word.size() == 3 && std::ranges::all_of(word, is_capital);
  const bool no_english = word == "info" || word == "warn" || word == "debug";
  const bool marked = after.peek() == ':' || after.rest().starts_with(" [") || ends_field(after);
  return leads && (abbreviated || no_english || marked) ? parse_level_in_any_case(word)
                                                        : std::nullopt;
}

// ZooKeeper's "myid:1", and httpd's "pid 812" and "client 10.0.0.7:4711".
bool names_no_thread(std::string_view name) {
  switch (name.front()) {
    case 'm': return name.starts_with("myid:");
    case 'p': return name.starts_with("pid ");
    case 'c': return name.starts_with("client ");
    case 'r': return name.starts_with("remote ");
    default: return false;
  }
}

class FieldScanner {
 public:
  explicit FieldScanner(Header& header) : in_(header.text), header_(header) {}

  // Returns whether the line is of such a layout.
  bool scan() {
    constexpr int kMostFields = 14;
    for (int field = 0; field < kMostFields; ++field) {
      in_.take_while([](char c) { return is_blank(c) || c == '|'; });
      if (in_.done()) break;
      const bool was_complete = header_.level && (time_first_in_brackets_ || !thread_.empty());
      const bool more = read_field();
      // Later brackets may be the message's own, as in "[node-1] [gc][old] ...".
      if (!was_complete && !header_.body_is_message) header_.search_start = position();
      if (!more) break;
    }
    if (!header_.level || (!header_.stamp && words_ > 0)) return false;
    header_.body_start = position();
    choose_thread();
    if (separator_ != '\0') read_columns(header_, separator_);
    header_.is_distinctive = !header_.stamp && in_.peek() == '(' && contains(in_.rest(), ") : ");
    return true;
  }

 private:
  std::size_t position() const { return header_.text.size() - in_.rest().size(); }

  bool read_field() {
    if (!header_.stamp && read_time()) return true;
    if (in_.peek() == '[') return read_bracketed();
    return header_.level ? read_filler() : read_word();
  }

  bool read_time() {
    Cursor at = in_;
    const bool bracketed = at.skip('[');
    std::optional<Level> letter;
    if (bracketed && at.peek(1) == ' ') {  // Tornado's "[W 2026-03-14 19:30:05.120 web:12]"
      letter = parse_level_letter(at.peek());
      if (letter) at.take(2);
    }
    const auto stamp = position() == 0 ? read_leading_stamp(at) : read_stamp(at);
    if (!stamp) return false;
    if (bracketed) {
      const auto beside = at.until(']');
      if (!beside) return false;
      if (letter) header_.level = letter;
      if (!beside->empty() && !header_.level) read_level_beside_time(*beside);
    }
    header_.stamp = stamp;
    at.skip(':');  // Jetty's "19:30:05.120:INFO:oejs.Server:main: "
    time_first_in_brackets_ = bracketed && position() == 0;
    in_ = at;
    return true;
  }

  // Celery's ": INFO/MainProcess" and Serilog's " INF".
  void read_level_beside_time(std::string_view text) {
    Cursor in(text);
    in.take_while([](char c) { return !is_letter(c); });
    header_.level = parse_level_in_any_case(in.take_while(is_letter));
    if (header_.level && in.skip('/')) thread_ = in.rest();
  }

  bool read_bracketed() {
    const auto inside = read_enclosed(in_, '[', ']');
    if (!inside) return false;
    if (!header_.level) {
      // In lower case it is a level only after a time; "[12.5s][info][gc]" is the JVM's own log.
      const bool jvm_log = in_.peek() == '[' && inside->size() > 1 && !is_capital(inside->front());
      header_.level =
          header_.stamp && !jvm_log ? parse_enclosed_level(*inside) : parse_level(*inside);
      if (header_.level) return !skip_colon();
    }
    note_name(*inside);
    return !header_.level || !skip_colon();
  }

  // A colon after the level or the thread means that the message comes next.
  bool skip_colon() {
    in_.skip_blanks();
    const bool found = in_.skip(':');
    in_.skip_blanks();
    return found;
  }

  // Before the level: the level itself, or a pid, a host or a mark.
  bool read_word() {
    constexpr int kMostWords = 3;
    const std::string_view word =
        in_.take_while([](char c) { return !is_blank(c) && c != ':' && c != '|' && c != '['; });
    header_.level = parse_level(word);
    if (!header_.level && header_.stamp) {
      header_.level = parse_unusual_level(word, in_, words_ == 0);
    }
    if (header_.level) return read_past_level();
    if (word == "---") after_dashes_ = true;
    // Ruby's "E, [time]".
    if (position() == 2 && word.ends_with(',') && in_.rest().starts_with(" [")) return true;
    // A pid, and a field that a mark ends, are not the start of a sentence.
    const bool is_field = word == "-" || ends_field(in_) || (is_number(word) && words_ == 0);
    if (header_.stamp && is_field && !word.empty()) return true;
    // log4j's default layout starts with the milliseconds since start-up.
    const bool uptime =
        position() == word.size() && is_number(word) && in_.rest().starts_with(" [");
    if (!uptime) ++words_;
    in_.skip(':');
    return (header_.stamp || uptime) && words_ <= kMostWords;
  }

  // Returns whether more fields may follow.
  bool read_past_level() {
    if (in_.peek() == ':' && !is_blank(in_.peek(1))) {
      skip_joined_names();
      return false;
    }
    const bool tab = in_.peek() == '\t';
    if (skip_colon()) return false;
    if (tab || in_.peek() == '|') separator_ = tab ? '\t' : '|';
    return true;
  }

  // Python's "ERROR:shop.cart:closed" and Jetty's "WARN:oejs.Server:main: closed".
  void skip_joined_names() {
    in_.skip(':');
    header_.search_start = position();
    Cursor at = in_;
    const std::string_view names = at.word();
    if (names.ends_with("Exception:") || names.ends_with("Error:")) return;
    const bool jettys = header_.stamp && names.ends_with(':');
    const std::size_t end = jettys ? names.size() - 1 : names.find(':');
    if (end == std::string_view::npos) return;
    in_.take(end + 1);
    in_.skip_blanks();
    header_.body_is_message = true;
  }

  // After the level: Spring Boot's "812 --- ", a dash before a bracket, WildFly's "(main)".
  bool read_filler() {
    Cursor at = in_;
    if (at.peek() == '(' && !logger_like_.empty() && thread_.empty()) {
      thread_ = read_enclosed(in_, '(', ')').value_or("");
      return false;
    }
    const auto pid = at.integer();
    at.skip_blanks();
    if (at.skip("--- ")) {
      header_.pid = pid;
      after_dashes_ = true;
      thread_ = {};
    } else if (pid || !at.skip("- ")) {
      return false;
    }
    in_ = at;
    return after_dashes_ || (thread_.empty() && logger_like_.empty());
  }

  void note_name(std::string_view name) {
    if (name.empty() || names_no_thread(name)) return;
    // MySQL's "[MY-010068] [Server]" are a code and a subsystem.
    after_code_ = after_code_ || name.starts_with("MY-");
    if (after_code_) return;
    if (after_dashes_) {
      // "--- [application] [thread] [trace-span]"
      constexpr std::size_t kTraceAndSpan = 49;
      if (name.size() != kTraceAndSpan || thread_.empty()) thread_ = name;
    } else if (header_.level && logger_like_.empty() && is_qualified_class(name)) {
      logger_like_ = name;
    } else if (thread_.empty()) {
      thread_ = without_code_place(name);
    }
  }

  void choose_thread() {
    // Kafka's "[time] INFO [GroupCoordinator 1]: text (logger)" has no thread.
    if (time_first_in_brackets_ && header_.text.ends_with(')')) return;
    header_.thread = thread_;
    if (!thread_.empty() || logger_like_.empty()) return;
    const std::string_view next = Cursor(in_).word();
    if (is_qualified_class(next.substr(0, next.find(':')))) header_.thread = logger_like_;
  }

  Cursor in_;
  Header& header_;
  std::string_view thread_;
  std::string_view logger_like_;  // a bracketed name that may be the logger's or the thread's
  int words_ = 0;
  char separator_ = '\0';  // what follows the level, if that is a tab or a pipe
  bool after_code_ = false;
  bool after_dashes_ = false;
  bool time_first_in_brackets_ = false;
};

}  // namespace

std::optional<Header> read_levelled(std::string_view line, std::string& /*storage*/) {
  std::optional<Header> header(std::in_place);
  header->text = line;
  if (!FieldScanner(*header).scan()) header.reset();
  return header;
}

std::optional<Header> read_timed(std::string_view line, std::string& /*storage*/) {
  Cursor in(line);
  const bool bracketed = in.skip('[');
  const bool counted = Cursor(in).take_while(is_digit).size() >= 10;
  const auto stamp = read_leading_stamp(in);
  if (!stamp || (bracketed && !in.skip(']'))) return std::nullopt;
  const bool marked = in.skip(':') || in.skip('|');
  if (!in.skip_blanks()) return std::nullopt;
  // Squid's "kid1|" and slapd's thread.
  constexpr std::size_t kHexadecimalSeconds = 8;
  Cursor past_writer = in;
  const std::string_view writer = past_writer.word();
  const bool named =
      writer.ends_with('|') || (line.find('.') == kHexadecimalSeconds && writer.starts_with("0x"));
  if (named || writer == "-") in = Cursor(trim_left(past_writer.rest()));
  // Rows of numbers after a time are the samples of a tool such as sar, or a GC log's.
  const std::string_view body = in.rest();
  const auto request = find_request(body);
  const bool distinctive = named || (counted && marked);
  if (!request && !distinctive && (body.empty() || is_digit(body.front()))) return std::nullopt;
  const std::size_t start = line.size() - body.size();
  return Header{.text = line,
                .search_start = start,
                .body_start = start,
                .stamp = stamp,
                .request = request,
                .is_distinctive = distinctive};
}

// dmesg: "[12345.678901] Out of memory: ...". The number is the uptime, which tells no time.
std::optional<Header> read_kernel(std::string_view line, std::string& /*storage*/) {
  Cursor in(line);
  if (!in.skip('[')) return std::nullopt;
  in.skip_blanks();
  if (!in.integer() || !in.skip('.') || !in.digits(6) || !in.skip(']')) return std::nullopt;
  in.skip_blanks();
  const std::size_t start = line.size() - in.rest().size();
  return Header{.text = line, .search_start = start, .body_start = start};
}

}  // namespace diag::logs
