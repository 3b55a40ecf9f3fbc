#include "evidence/logs/parse/log_reader.h"

#include <algorithm>

#include "evidence/logs/parse/message_start.h"
#include "evidence/logs/parse/plain_lines.h"
#include "input/lines/placeholder_line.h"
#include "text/secrets.h"
#include "text/time/local_dates.h"
#include "text/time/timestamps.h"

namespace diag::logs {
namespace {

// Past this a record is digested in parts, so that no input makes it grow without end.
constexpr std::size_t kLongestRecord = std::size_t{1} << 20;
constexpr std::size_t kLongestThreadName = 256;
constexpr std::int64_t kRecordsOfStartUp = 20;

std::optional<Stamp> stamp_of_wrapper(const Wrapper* wrapper) {
  if (wrapper && wrapper->time) return Stamp{*wrapper->time};
  if (wrapper && wrapper->time_without_year) return stamp_without_year(*wrapper->time_without_year);
  return std::nullopt;
}

// Noon of the day in a name such as "shop.2026-03-14.log".
std::optional<Timestamp> day_in_name(std::string_view path) {
  static const Pattern date(R"((20\d\d)-?([01]\d)-?([0-3]\d)(?:[^\d/][^/]*)?$)");
  const auto match = date.search(path);
  if (!match) return std::nullopt;
  const auto part = [&](std::size_t index) {
    return static_cast<int>(*to_integer((*match)[index]));
  };
  const auto noon = to_wall_clock({part(1), part(2), part(3), 12});
  return noon ? std::optional(Timestamp{*noon}) : std::nullopt;
}

// A heading, list item or table row of someone's notes, which may well quote an error.
bool is_markup(std::string_view line) {
  return line.starts_with("## ") ||
         (line.size() > 2 && line[1] == ' ' && contains("|#*-", line.substr(0, 1)));
}

// Blank lines aside, and below the record's first line.
bool ends_in_frame(std::string_view record) {
  const std::size_t last_break = record.rfind('\n', record.find_last_not_of('\n'));
  return last_break != std::string_view::npos && is_frame_line(record.substr(last_break + 1));
}

}  // namespace

bool LogReader::take(const Line& line) {
  if (spread_.is_open() && !spread_.continues(line)) finish_spread_object();
  if (!spread_.is_open() && !starts_spread_object(line)) return take_line(line);
  spread_.add(line);
  if (spread_.is_whole()) finish_spread_object();
  return true;
}

// A message that ends in a colon goes on to quote the object.
bool LogReader::starts_spread_object(const Line& line) const {
  return SpreadObject::opens(line) &&
         !(is_open() && record_->encoded.empty() && trim(record_->text).ends_with(':'));
}

void LogReader::finish_spread_object() {
  const std::string object = spread_.text();
  std::string storage;
  const auto header = spread_.is_whole() ? read_json(object, storage) : std::nullopt;
  const std::vector<SpreadObject::Kept> lines = spread_.take_lines();
  if (header && header->stamp && (header->level || header->request)) {
    Line whole = lines.front().line();
    whole.text = object;
    whole.number = lines.back().number - std::ranges::count(object, '\n');
    layout_ = "JSON";
    open(whole, *header, true);
    record_->last_line = lines.back().number;
    ++sure_records_;
    if (header->request) summarizer_.add_request(*header->request, *record_);
    return;
  }
  for (const SpreadObject::Kept& kept : lines) {
    if (!take_line(kept.line())) source_.count_unread(kept.number, trim(kept.text));
  }
}

bool LogReader::take_line(const Line& line) {
  if (is_open() && line.number != record_->last_line + 1) close();
  const std::string_view text = trim_left(line.text);
  if (sure_records_ < kRecordsOfStartUp) {
    if (sure_records_ == 0) watch_opening(line, text);
    if (ordinal_ < kRecordsOfStartUp && shows_spark(text)) calendar_.expect_year_first();
  }
  if (text.empty()) {
    if (is_open() && record_->encoded.empty()) append(line);
    return is_open();
  }
  if (!line.text.starts_with('\t')) {
    if (const auto header = layouts_.read(text)) return take_header(line, *header);
    if (take_journal_banner(text)) return true;
    const bool may_be_in_array = line.number == 1 || layout_ == "JSON";
    if (may_be_in_array && text.size() == 1 && contains("[,]", text)) return true;
  }
  return take_plain(line);
}

// A pasted message has no time or level, so its wording and its shortness must vouch for it.
void LogReader::watch_opening(const Line& line, std::string_view text) {
  constexpr LineNumber kLongestOpening = 40;
  if (opening_ == Opening::unseen) {
    if (text.empty()) return;
    opening_line_ = line.number;
    const bool is_sentence = !is_digit(text.front()) && std::ranges::count(text, ' ') >= 2;
    opening_ = is_sentence && tells_of_trouble(text) ? Opening::pasted_message : Opening::other;
    // Prose names trouble too, but in whole sentences and with nothing that a program fills in.
    if (text.ends_with('.') && text.find_first_of(":[(/=") == std::string_view::npos) {
      opening_ = Opening::other;
    }
  }
  const bool too_long = ++opening_lines_ > kLongestOpening;
  if (!too_long && is_launch_notice(text) && source_.unread_lines() == 0) {
    opening_ = Opening::launch;
  } else if (too_long || (opening_ == Opening::pasted_message && is_written_by_hand(text))) {
    opening_ = Opening::other;
  }
}

bool LogReader::is_only_an_opening() const {
  const bool known = opening_ == Opening::launch || opening_ == Opening::pasted_message;
  return known && opening_line_ + opening_lines_ > source_.lines;
}

bool LogReader::tells_of_trouble(std::string_view text) const {
  const Tones tones = known_.tones.read(text);
  return tones.tell_of_trouble() && !tones.has(Tone::denial);
}

// A child process or the runtime writes to the same file, and would pass for more of a routine
// record. Below an error, such a line is as likely to be its detail.
bool LogReader::is_another_writers(const Line& line) const {
  if (!is_open() || is_blank(line.text.front()) || foreign_trace_.expects(line.text)) return false;
  const bool routine = record_->has_header && !wrapper_is_header_ && !record_->is_error();
  if (!routine && !interrupts_) return false;
  const std::string_view above = trim(record_->text);
  const bool leads_on = above.empty() || contains(":,[{(", above.substr(above.size() - 1));
  if (leads_on) return false;
  if (ForeignTraceWatch::starts(line.text)) {
    return line.text.front() != 'T' || record_->level < Level::warn;
  }
  return names_its_program(line.text) && tells_of_trouble(line.text);
}

bool LogReader::take_header(const Line& line, const Header& header) {
  const bool in_timed_record = is_open() && record_->has_own_time && !wrapper_is_header_;
  // java.util.logging puts the level and the message on a second line.
  if (in_timed_record && !header.stamp && header.level && !record_->level &&
      !contains(record_->text, "\n") && record_->encoded.empty()) {
    record_->level = header.level;
    record_->message_start =
        record_->text.size() + 1 + line.text.size() - (header.text.size() - header.body_start);
    layout_ = "java.util.logging";
    ++sure_records_;
    append(line);
    return true;
  }
  if ((header.continues && is_open()) || is_quoted(line, header)) {
    append(line);
    return true;
  }
  open(line, header, !header.continues);
  if (layout_.empty() || (header.level && header.stamp)) layout_ = layouts_.name();
  if ((header.level && header.stamp) || header.request || !header.thread.empty() ||
      header.is_distinctive) {
    ++sure_records_;
  }
  if (header.text.ends_with(kTraceback)) foreign_trace_.see(kTraceback);
  if (header.request) summarizer_.add_request(*header.request, *record_);
  return true;
}

// Within a message, a line may well start with "ERROR:", or be indented and start with a time. A
// line that is cut before its level may be one of those.
bool LogReader::is_quoted(const Line& line, const Header& header) const {
  if (!is_open() || !record_->level || wrapper_is_header_ || !record_->encoded.empty())
    return false;
  if (header.stamp) return !header.level && (is_blank(line.text.front()) || line.cut_off);
  const bool says_less = header.thread.empty() && (header_has_time_ || !record_->thread.empty());
  const bool same_writer = line.wrapper == nullptr || line.wrapper->pid == writer_;
  return says_less && same_writer && !header.text.starts_with('[');
}

bool LogReader::take_plain(const Line& line) {
  // A date in an unknown language would pass for more of the record above it.
  if (is_open() && record_->level && (!record_->has_own_time || layout_ == "java.util.logging") &&
      !is_blank(line.text.front()) && has_shape_of_date(line.text)) {
    ++sure_records_;
    close();
    return false;
  }
  const bool interrupts = is_jvms_last_word(line.text) || is_another_writers(line);
  if (!interrupts && joins_open_record(line)) {
    foreign_trace_.see(line.text);
    append(line);
    return true;
  }
  if (!line.wrapper && is_markup(line.text)) return false;
  const bool traced =
      starts_trace(line.text) || continues_trace(line.text) || ForeignTraceWatch::starts(line.text);
  const bool wrapped = stamp_of_wrapper(line.wrapper).has_value();
  const Header header{.text = line.text, .thread = uncaught_in_thread(line.text).value_or("")};
  open(line, header, wrapped);
  wrapper_is_header_ = wrapped;
  interrupts_ = interrupts;
  foreign_trace_.see(line.text);
  if (wrapped && layout_.empty()) layout_ = "syslog";
  if (wrapped && !line.wrapper->host.empty()) ++sure_records_;
  if (wrapped || traced || interrupts) return true;
  const bool in_opening =
      sure_records_ == 0 && (opening_ == Opening::launch || opening_ == Opening::pasted_message);
  // What may head a trace or a list stays open for the lines below it.
  const std::string_view text = trim(line.text);
  if (text.ends_with('[') || may_head_trace(text)) return in_opening;
  const bool taken =
      in_opening || is_aside(text) || Digest(*record_, known_.signatures).is_telling();
  close();
  return taken;
}

// "-- Logs begin at Mon 2024-02-05 07:40:02 UTC, end at Mon 2024-02-05 07:52:19 UTC. --"
bool LogReader::take_journal_banner(std::string_view text) {
  if (!text.starts_with("-- ") || !text.ends_with(" --")) return false;
  Cursor in(text);
  if (in.until(std::string_view(", end")) && in.until(std::string_view(" at "))) {
    in.word();
    in.skip_blanks();
    journal_end_ = read_iso_timestamp(in);
  }
  return true;
}

bool LogReader::joins_open_record(const Line& line) const {
  if (!is_open() || !record_->encoded.empty()) return false;
  if (line.wrapper && line.wrapper->pid != writer_) return false;
  if (line.text.starts_with('\t') || continues_trace(line.text)) return true;
  if (foreign_trace_.expects(line.text)) return true;
  // Printed straight to the console, so no part of the record that happens to stand before it.
  if (uncaught_in_thread(line.text) || (starts_trace(line.text) && ends_in_frame(record_->text)))
    return false;
  return (record_->has_header && !wrapper_is_header_) || interrupts_;
}

std::optional<Stamp> LogReader::stamp_of(const Line& line, const Header& header) {
  const auto outer = stamp_of_wrapper(line.wrapper);
  if (!outer || !header.stamp) return outer ? outer : header.stamp;
  if (header.stamp->partial) return outer;
  Stamp stamp = *header.stamp;
  if (!stamp.time.offset && outer->time.offset) {
    // Two readings of one moment give the writer's zone.
    using QuarterHours = std::chrono::duration<std::int64_t, std::ratio<900>>;
    const Duration ahead = stamp.time.wall - (outer->time.wall - *outer->time.offset);
    const auto offset = std::chrono::round<QuarterHours>(ahead);
    if (abs(offset) <= std::chrono::hours(14) && abs(ahead - offset) < std::chrono::minutes(2)) {
      stamp.time.offset = offset;
      stamp.shows_zone = true;
    }
  }
  return stamp;
}

void LogReader::open(const Line& line, const Header& header, bool has_header) {
  const std::optional<Stamp>& stamp =
      line.wrapper ? wrapped_stamp_ = stamp_of(line, header) : header.stamp;
  const auto own_time = stamp ? calendar_.place(*stamp) : std::nullopt;
  if (own_time) {
    if (stamp->shows_zone) source_.hints.local_offset = stamp->time.offset;
    last_time_ = own_time;
    last_time_line_ = line.number;
  } else if (source_.last_stamp && source_.last_stamp->line > last_time_line_) {
    last_time_ = calendar_.place({source_.last_stamp->time});
    last_time_line_ = source_.last_stamp->line;
  }
  const bool decoded =
      header.text.data() + header.text.size() != line.text.data() + line.text.size();
  const std::string_view body = header.text.substr(header.body_start);
  const bool has_prefix = header.level && !header.body_is_message && !decoded;
  const std::string_view message = has_prefix ? message_in(body) : body;
  std::string_view thread = header.thread;
  if (thread.size() > kLongestThreadName) thread = clipped_ = clip(thread, kLongestThreadName);
  record_ = &queue_.open(header.text.substr(0, header.text.size() - header.trailer_size),
                         decoded ? line.text : std::string_view(), thread);
  record_->first_line = record_->last_line = line.number;
  record_->search_start = header.search_start;
  record_->message_start = header.text.size() - message.size();
  record_->has_header = has_header;
  record_->has_own_time = own_time.has_value();
  record_->time = last_time_;
  record_->level = header.level;
  record_->ends_only_a_session = header.ends_only_a_session;
  record_->status =
      header.request && !header.level ? std::optional(header.request->status) : std::nullopt;
  record_->ordinal = ++ordinal_;
  if (!header.host.empty() && hosts_.size() < 2) hosts_.emplace(header.host);
  if (header.pid && pids_.size() < 2) pids_.insert(*header.pid);
  writer_ = line.wrapper ? line.wrapper->pid : std::nullopt;
  header_has_time_ = own_time && header.stamp;
  wrapper_is_header_ = false;
  interrupts_ = false;
  foreign_trace_ = {};
}

void LogReader::append(const Line& line) {
  if (record_->text.size() > kLongestRecord) {
    open(line, {.text = line.text}, false);
    return;
  }
  record_->last_line = line.number;
  if (is_placeholder_line(line)) {
    if (record_->placeholders.empty() ||
        record_->placeholders.back().after != record_->text.size()) {
      record_->placeholders.push_back({record_->text.size()});
    }
    ++record_->placeholders.back().count;
    return;
  }
  record_ = &queue_.extend(*record_, line.text);
}

void LogReader::finish(Models& models) {
  constexpr std::int64_t kFewestUnsure = 3;
  if (spread_.is_open()) finish_spread_object();
  close();
  queue_.drain();
  const bool mostly_records =
      summary_.records >= kFewestUnsure && summary_.records > source_.unread_lines();
  if (sure_records_ == 0 && !mostly_records && !summarizer_.is_telling() && !is_only_an_opening())
    return;
  // A short file of a script's output has no layout to describe.
  constexpr std::int64_t kWorthALayout = 20;
  if (summary_.records == 0 && source_.unread_lines() >= kWorthALayout) {
    source_.warn(source_.first_unread()->line,
                 "unknown log layout: searched only for exceptions and known messages; "
                 "describe it with --log-format");
  }
  leave_hints();
  summarizer_.finish(source_.hints);
  summary_.layout = layout_;
  summary_.calendar = calendar_;
  summary_.stated_end = journal_end_ ? journal_end_ : day_in_name(source_.name());
  models.add(std::move(summary_));
}

void LogReader::leave_hints() {
  constexpr std::size_t kMostNames = 256;
  OriginHints& hints = source_.hints;
  if (const Dating sure = calendar_.settle(journal_end_);
      sure.shift && summary_.range.start && (sure.assumption.empty() || journal_end_)) {
    // In the hour that comes twice, the start may show the later time.
    hints.saw(std::min(*sure.real(summary_.range.start), *sure.real(summary_.range.end)));
    hints.saw(*sure.real(summary_.range.end));
  }
  if (hosts_.size() == 1 && hints.host_names.empty()) hints.host_names = hosts_;
  if (pids_.size() == 1 && !hints.pid) hints.pid = *pids_.begin();
  // The latest are the likeliest to be in a dump.
  std::vector<std::pair<std::int64_t, std::string_view>> names;
  for (const auto& [name, thread] : summary_.threads.all()) {
    names.emplace_back(-thread.last_ordinal, name);
  }
  std::ranges::sort(names);
  names.resize(std::min(names.size(), kMostNames));
  for (const auto& entry : names) hints.thread_names.emplace(entry.second);
}

}  // namespace diag::logs
