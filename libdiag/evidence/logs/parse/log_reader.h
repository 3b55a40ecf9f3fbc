#pragma once

#include <optional>
#include <set>
#include <string_view>

#include "evidence/logs/parse/layouts.h"
#include "evidence/logs/parse/spread_object.h"
#include "evidence/logs/summary/record_queue.h"
#include "evidence/logs/traces/foreign_traces.h"
#include "input/routing/parser.h"

namespace diag::logs {

// Gathers one file's lines into records and hands each to its summarizer.
class LogReader : public Reader {
 public:
  // `custom` may be null. `jobs` is how many threads a long log may keep busy.
  LogReader(const LogVocabulary& known, const CustomLayout* custom, unsigned jobs, Source& source)
      : source_(source),
        known_(known),
        layouts_(custom),
        summarizer_(known, source, summary_),
        queue_(known.signatures, summarizer_, jobs),
        calendar_(known.zone) {}

  bool take(const Line& line) override;
  void finish(Models& models) override;

 private:
  bool is_open() const { return record_ != nullptr; }
  bool take_line(const Line& line);
  bool starts_spread_object(const Line& line) const;
  void finish_spread_object();
  bool take_header(const Line& line, const Header& header);
  bool is_quoted(const Line& line, const Header& header) const;
  bool take_plain(const Line& line);
  void watch_opening(const Line& line, std::string_view text);
  bool tells_of_trouble(std::string_view text) const;
  bool is_another_writers(const Line& line) const;
  bool is_only_an_opening() const;
  bool take_journal_banner(std::string_view text);
  bool joins_open_record(const Line& line) const;
  void open(const Line& line, const Header& header, bool has_header);
  void append(const Line& line);
  void close() { record_ = nullptr; }
  static std::optional<Stamp> stamp_of(const Line& line, const Header& header);
  void leave_hints();

  Source& source_;
  const LogVocabulary& known_;
  Layouts layouts_;
  // Another thread writes to these two, so they share no cache line with the rest.
  alignas(64) LogSummary summary_;
  Summarizer summarizer_;
  alignas(64) RecordQueue queue_;

  std::string_view layout_;
  Calendar calendar_;
  Record* record_ = nullptr;  // while one is open
  std::string clipped_;
  std::optional<Stamp> wrapped_stamp_;
  bool header_has_time_ = false;
  bool wrapper_is_header_ = false;  // syslog or a runtime gave the open record its time
  std::optional<Pid> writer_;       // of the open record, as its wrapper tells
  bool interrupts_ = false;         // the open record is another writer's, amid stamped ones
  ForeignTraceWatch foreign_trace_;
  SpreadObject spread_;
  std::optional<Timestamp> last_time_;
  LineNumber last_time_line_ = 0;

  // What the lines before the first stamped record are taken for.
  enum class Opening { unseen, launch, pasted_message, other };
  Opening opening_ = Opening::unseen;
  LineNumber opening_line_ = 0;
  LineNumber opening_lines_ = 0;

  std::optional<Timestamp> journal_end_;
  std::set<Pid> pids_;
  std::set<std::string> hosts_;
  std::int64_t ordinal_ = 0;
  std::int64_t sure_records_ = 0;  // those that prose or a table could not pass for
};

}  // namespace diag::logs
