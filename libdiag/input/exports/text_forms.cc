// Exports as plain lines: those of `aws logs`, `logcli` and Grafana, and any that is newest first.
#include "core/strings.h"
#include "input/exports/entry.h"
#include "input/exports/labels.h"
#include "input/exports/logged_lines.h"
#include "input/prefixes/prefixes.h"
#include "text/pattern.h"
#include "text/time/stamp.h"

namespace diag::exports {
namespace {

using TextLines = std::vector<std::string_view>;

// Fills in the entry that the line begins, or returns false if it goes on with the one before.
using ReadStart = bool (*)(std::string_view line, Entry& entry);

// `aws logs tail`: "2026-03-14T19:30:05.120000+00:00 ecs/shop/0123 text". With --format json, a
// whole second has no fraction.
bool read_cloudwatch(std::string_view line, Entry& entry) {
  static const Pattern prefix(R"(^(\d{4}-\d\d-\d\dT[\d:]{8}(?:\.\d{3}000)?\+00:00) (\S+)(?: |$))");
  const auto match = prefix.search(line);
  if (!match || prefixes::is_level_name((*match)[2])) return false;
  entry = {.text = std::string(line.substr(match->front().size())),
           .time = leading_time(line),
           .host = host_of_log_stream((*match)[2])};
  return true;
}

// CloudWatch keeps milliseconds, so the three zeros tell its prefix from syslog's.
bool is_surely_cloudwatch(std::string_view line) {
  Entry entry;
  return Cursor(line).peek(19) == '.' && read_cloudwatch(line, entry);
}

// `aws logs get-log-events --output text`: "EVENTS", the time of ingestion, the text and its time,
// between tabs. filter-log-events adds an id and the stream.
bool read_cloudwatch_row(std::string_view line, Entry& entry) {
  static const Pattern prefix(R"(^EVENTS\t(?:\d{20,}\t\d{13}\t([^\t]*)|\d{13})\t)");
  const auto match = prefix.search(line);
  if (!match) return false;
  entry = {.text = std::string(line.substr(match->front().size())),
           .host = host_of_log_stream(match->back())};
  return true;
}

void take_trailing_time(Entry& entry) {
  const std::size_t tab = entry.text.rfind('\t');
  if (tab == std::string::npos || !is_number(entry.text.substr(tab + 1))) return;
  if (const auto stamp = parse_time_field(entry.text.substr(tab + 1))) entry.time = stamp->time;
  entry.text.resize(tab);
}

// '2026-03-14T19:30:05Z {pod="shop-0"}   text'. logcli pads the labels and trims the text.
bool read_logcli(std::string_view line, Entry& entry) {
  static const Pattern prefix(R"(^\d{4}-\d\d-\d\dT\S+ \{((?:\w+="(?:[^"\\]|\\.)*"(?:, )?)*)\} *)");
  const auto match = prefix.search(line);
  if (!match || (match->back().empty() && !match->front().ends_with(' '))) return false;
  entry = {.text = std::string(line.substr(match->front().size())), .time = leading_time(line)};
  name_by_labels(match->back(), entry);
  return true;
}

// Grafana's download: "2026-03-14 19:30:05.120", or milliseconds and an ISO time, and a tab.
bool read_grafana(std::string_view line, Entry& entry) {
  static const Pattern prefix(R"(^(?:\d{13}\t)?(\d{4}-\d\d-\d\d[ T][\d:]{8}(?:\.\d{3})?Z?)\t)");
  const auto match = prefix.search(line);
  if (!match) return false;
  entry = {.text = std::string(line.substr(match->front().size())),
           .time = leading_time(match->back())};
  return true;
}

// `aws logs tail --format short`, an export to S3, and `logcli --no-labels`: a time and the text.
bool read_after_time(std::string_view line, Entry& entry) {
  static const Pattern prefix(R"(^\d{4}-\d\d-\d\dT[\d:]{8}(?:\.\d{3}Z|Z|[+-]\d\d:\d\d)?(?: |$))");
  const auto match = prefix.search(line);
  if (!match) return false;
  entry = {.text = std::string(line.substr(match->front().size())), .time = leading_time(line)};
  return true;
}

// An entry with no wrapper has the time of its own first line.
bool read_bare(std::string_view line, Entry& entry) {
  if (!ordering_time(line)) return false;
  entry = {.text = std::string(line)};
  return true;
}

// What Grafana writes above its rows, logcli to its standard error, and aws around its events.
bool is_banner(std::string_view line) {
  static const Pattern banner(
      R"(^(?:\d{4}/\d\d/\d\d [\d:]{8} )?(?:(?:Common labels|Line limit|Total bytes processed): |https?://\S+/loki/api/)|^b/\d+\S*\tf/\d|^SEARCHEDLOGSTREAMS\t)");
  return banner.found_in(line);
}

class TextUnwrapper : public Unwrapper {
 public:
  explicit TextUnwrapper(ReadStart read_start) : read_start_(read_start) {}

  void take(const Line& line, const Emit& emit) override {
    constexpr std::size_t kLongestEntry = std::size_t{16} << 20;
    Entry next;
    if (!read_start_(line.text, next)) {
      if (read_start_ != read_bare && (is_banner(line.text) || (!open_ && line.text.empty()))) {
        name_by_labels(line.text, common_);
        return finish(emit);
      }
      if (open_ && open_->text.size() < kLongestEntry) {
        open_->text.append("\n").append(line.text);
        return;
      }
      next = open_.value_or(Entry());
      next.text = line.text;
    }
    finish(emit);
    if (next.host.empty()) next.host = common_.host;
    next.line = line.number;
    next.spans_lines = true;
    open_ = std::move(next);
  }

  void finish(const Emit& emit) override {
    if (!open_) return;
    if (read_start_ == read_cloudwatch_row) take_trailing_time(*open_);
    emit(*std::exchange(open_, std::nullopt));
  }

 private:
  ReadStart read_start_;
  Entry common_;  // what the labels of all entries say
  std::optional<Entry> open_;
};

bool has_prefix(const TextLines& lines, ReadStart read_start) {
  Entry entry;
  const auto is_stamped = [](std::string_view line) {
    return !line.empty() && is_digit(line.front()) && leading_time(line);
  };
  const auto is_prefixed = [&](std::string_view line) { return read_start(line, entry); };
  return is_prefixed(lines.front()) &&
         2 * std::ranges::count_if(lines, is_prefixed) > std::ranges::count_if(lines, is_stamped);
}

// Many loggers write a time too, but not before frames or before another time.
bool wraps_logged_lines(const TextLines& lines) {
  std::size_t frames = 0;
  std::size_t logged = 0;
  std::size_t prefixed = 0;
  for (const std::string_view line : lines) {
    Entry entry;
    if (!read_after_time(line, entry)) continue;
    ++prefixed;
    if (is_frame(entry.text)) ++frames;
    if (looks_logged(entry.text)) ++logged;
  }
  return frames > 1 || (logged > 1 && 5 * logged >= prefixed);
}

// Threads may log a little out of order, but never most of the time.
bool is_newest_first(const TextLines& lines) {
  constexpr int kFewestSteps = 3;
  int back = 0;
  int forward = 0;
  std::optional<Timestamp> before;
  for (const std::string_view line : lines) {
    const auto time = ordering_time(line);
    if (!time) continue;
    if (before && *time < *before) ++back;
    if (before && *time > *before) ++forward;
    before = time;
  }
  return (back >= kFewestSteps && back > 10 * forward) || (forward == 0 && is_upside_down(lines));
}

// The last line of a log, a trace or a dump.
bool may_end_evidence(std::string_view line) {
  const std::string_view text = trim_left(line);
  return ordering_time(line) || is_frame(text) || text.starts_with("... ") ||
         text.starts_with("JNI global ref") || text.starts_with("class space ") ||
         (text.starts_with("Found ") && contains(text, " deadlock"));
}

ReadStart form_of(std::string_view head) {
  TextLines lines = split(head, "\r\n");
  if (lines.empty()) return nullptr;
  const bool has_banner = is_banner(lines.front()) || head.starts_with("\n\n");
  if (has_banner) std::erase_if(lines, is_banner);
  if (lines.empty()) return nullptr;
  const std::string_view first = lines.front();
  if (has_prefix(lines, read_cloudwatch_row)) return read_cloudwatch_row;
  // Some loggers put a tab after their time too.
  if ((has_banner || !leading_time(first)) && has_prefix(lines, read_grafana)) return read_grafana;
  if (has_prefix(lines, read_cloudwatch) && std::ranges::any_of(lines, is_surely_cloudwatch)) {
    return read_cloudwatch;
  }
  if (has_prefix(lines, read_logcli)) return read_logcli;
  if (has_prefix(lines, read_after_time) && wraps_logged_lines(lines)) return read_after_time;
  return may_end_evidence(first) && is_newest_first(lines) ? read_bare : nullptr;
}

}  // namespace

std::unique_ptr<Unwrapper> text_unwrapper(std::string_view head) {
  const ReadStart read_start = form_of(head);
  return read_start == nullptr ? nullptr : std::make_unique<TextUnwrapper>(read_start);
}

}  // namespace diag::exports
