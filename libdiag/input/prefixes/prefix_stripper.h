#pragma once

#include <optional>
#include <string>

#include "input/lines/line.h"
#include "input/prefixes/file_prefixes.h"
#include "input/prefixes/json_records.h"
#include "text/cursor.h"

namespace diag {

// Strips what was put in front of a file's lines on their way here: by container runtimes,
// syslog, CI runners and service wrappers, or by someone who pasted them into a mail or a ticket.
class PrefixStripper {
 public:
  // What the prefixes say of a line, beyond its Wrapper.
  struct Origin {
    std::string_view writer;  // a container or file, in a log that may mix several
    bool on_stderr = false;
    bool partial = false;  // the runtime has split the line, and more follows
  };

  explicit PrefixStripper(const FilePrefixes& file_prefixes = {})
      : file_prefixes_(file_prefixes),
        has_file_prefixes_(file_prefixes.from_paste() || file_prefixes.job_and_step ||
                           file_prefixes.plain_dates || file_prefixes.local_syslog) {}

  // The line's views, its wrapper and `origin` stay valid until the next call. Throws JsonTooDeep.
  void strip(Line& line) {
    line.wrapper = nullptr;
    continuing_ = origin_.partial;
    origin_ = {};
    // Most lines of dumps and GC logs are indented, and only a paste's prefix can follow an indent.
    const bool indented = !line.text.empty() && is_blank(line.text.front());
    if (!indented || has_file_prefixes_ || in_fence_) strip_prefixes(line);
  }
  const Origin& origin() const { return origin_; }

 private:
  struct DatedProcess {
    Pid pid = 0;
    int year = 0;
    int month = 0;
  };

  void strip_prefixes(Line& line);
  void strip_paste_prefixes(Cursor& in);
  bool strip_one(Cursor& in);
  bool strip_fence(Cursor& in);
  bool strip_json_record(Cursor& in);
  bool strip_numeric(Cursor& in);
  bool strip_bracketed(Cursor& in);
  bool strip_named(Cursor& in);
  bool strip_iso_stamp(Cursor& in);
  bool strip_cri_stream(Cursor& in);
  bool strip_pod(Cursor& in);
  bool strip_compose(Cursor& in);
  bool strip_time_of_day(Cursor& in);
  std::string_view with_tabs_restored(std::string_view text);
  void complete_year(std::string_view text);
  void hand_over_wrapper(Line& line);

  FilePrefixes file_prefixes_;
  bool has_file_prefixes_;
  Wrapper wrapper_;  // filled while stripping, and empty between lines
  Wrapper stripped_;
  Origin origin_;
  bool continuing_ = false;  // the line before was partial, so no prefix follows the runtime's
  bool in_fence_ = false;
  bool in_psql_record_ = false;
  std::optional<DatedProcess> dated_;
  std::optional<JsonRecord> record_;
  std::string cleaned_;
  std::string restored_;
};

}  // namespace diag
