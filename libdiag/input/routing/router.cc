#include "input/routing/router.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "input/exports/exported_lines.h"
#include "input/exports/unknown_wrappers.h"
#include "input/files/input_limits.h"
#include "input/lines/decoding.h"
#include "input/lines/json_depth.h"
#include "input/prefixes/stripped_lines.h"
#include "input/routing/line_router.h"
#include "input/routing/own_reports.h"
#include "input/routing/transcript.h"
#include "input/routing/writers.h"
#include "text/cursor.h"
#include "text/secrets.h"

namespace diag {
namespace {

// PowerShell's `>` breaks lines at its window's width, and nothing marks the breaks.
class WrapWatch {
 public:
  void see(const Line& line) {
    const std::size_t size = line.whole.size();
    if (size > widest_) {
      widest_ = size;
      first_widest_ = line.number;
      breaks_ = 0;
    }
    if (previous_ == widest_ && size > 0 && size < widest_) ++breaks_;
    previous_ = size;
  }

  void report(Source& source) const {
    constexpr int kFewestBreaks = 3;
    const bool fits_window = widest_ == 79 || widest_ == 80 || widest_ == 119 || widest_ == 120;
    if (!fits_window || breaks_ < kFewestBreaks) return;
    source.warn(first_widest_, fmt::format("lines seem wrapped at {} columns, so some are misread; "
                                           "save it again with Out-File -Width 4096",
                                           widest_));
  }

 private:
  std::size_t widest_ = 0;
  LineNumber first_widest_ = 0;
  std::size_t previous_ = 0;
  int breaks_ = 0;
};

// Most servers never write to these, so that an empty one is no sign of a failed capture.
bool is_console_or_error_log(std::string_view path) {
  const std::string_view name = path.substr(path.find_last_of("/!") + 1);
  if (name.ends_with(".out")) return !contains(name, "stack") && !contains(name, "dump");
  return contains(name, "stdout") || contains(name, "stderr") || name.ends_with(".err") ||
         name.ends_with("error.log") || name.ends_with("access.log");
}

// Says why a file that was read to its end gave nothing.
void explain_nothing(ParsedFile& parsed, const std::optional<Citation>& first_line) {
  Source& source = *parsed.source;
  if (!first_line) {
    parsed.outcome = ParsedFile::Outcome::empty;
    if (!is_console_or_error_log(source.name())) source.warn(std::nullopt, "the file is empty");
  } else if (!source.last_stamp || source.unread_lines() > 0) {
    constexpr std::size_t kShownBytes = 60;
    parsed.outcome = ParsedFile::Outcome::unrecognised;
    source.warn(first_line->line, fmt::format("not evidence that diag knows; it begins \"{}\"",
                                              clip(first_line->text, kShownBytes)));
  }
}

template <class Lines>
ParsedFile read_text(const std::string& name, Lines& stripped,
                     std::span<const Parser* const> parsers, bool from_powershell) {
  Writers writers(name, parsers);
  WrapWatch wraps;
  std::optional<Citation> first_line;
  std::string problem;
  LineNumber count = 0;
  try {
    while (const Line* line = stripped.next()) {
      if (!first_line && !trim(line->text).empty()) first_line = Source(name).cite(*line);
      if (from_powershell) wraps.see(*line);
      writers.route(*line, stripped.writer());
      count = line->number;
    }
  } catch (const ReadError& error) {
    problem = error.what();
  } catch (const JsonTooDeep& error) {
    throw PastLimit(fmt::format("{}:{}: {}", name, count + 1, error.what()));
  }
  ParsedFile parsed = writers.finish(count);
  wraps.report(*parsed.source);
  if (!problem.empty()) {
    parsed.outcome = ParsedFile::Outcome::failed;
    if constexpr (std::is_same_v<Lines, exports::ExportedLines>) {
      parsed.source->warn(std::nullopt, (count > 0 ? "read only in part: " : "") + problem);
    } else {
      parsed.source->warn(count + 1, "read only up to here: " + problem);
    }
  } else if (parsed.models.empty()) {
    explain_nothing(parsed, first_line);
  }
  return parsed;
}

// Parts of one file share its path, which would put them on one host.
void place_on_their_hosts(ParsedFile& parsed) {
  std::vector<OriginHints*> parts = {&parsed.source->hints};
  for (const ParsedFile& other : parsed.other_writers) parts.push_back(&other.source->hints);
  const auto is_elsewhere = [&](const OriginHints* part) {
    return part->host_names != parts.front()->host_names;
  };
  if (std::ranges::none_of(parts, is_elsewhere)) return;
  for (OriginHints* part : parts) {
    if (part->host_names.size() == 1) part->container = *part->host_names.begin();
  }
}

void note_hidden_evidence(const std::optional<std::string>& why, ParsedFile& parsed) {
  if (!why) return;
  parsed.outcome = ParsedFile::Outcome::failed;
  parsed.source->warn(std::nullopt, *why);
}

ParsedFile read_export(const std::string& name, exports::ExportedLines lines,
                       std::span<const Parser* const> parsers) {
  ParsedFile parsed = read_text(name, lines, parsers, false);
  parsed.source->lines = lines.lines_in_file();
  if (std::string caveat = lines.caveat(); !caveat.empty())
    parsed.source->warn(std::nullopt, std::move(caveat));
  note_hidden_evidence(lines.hidden(), parsed);
  place_on_their_hosts(parsed);
  TranscriptIndex index(Citation::Unit::line);
  for (const auto& [number, in_file] : lines.origins()) index.add(number, in_file);
  if (!parsed.models.empty()) parsed.models.add(std::move(index));
  return parsed;
}

// Only strict readers are asked: the log reader would take whatever they leave for a log.
void read_transcript(const Transcript& transcript, std::span<const Parser* const> parsers,
                     ParsedFile& parsed) {
  std::vector<const Parser*> strict;
  std::ranges::copy_if(parsers, std::back_inserter(strict), [](const Parser* parser) {
    return parser->routing().manner == Routing::Manner::claims;
  });
  LineRouter router(*parsed.source, strict);
  TranscriptIndex index;
  LineNumber number = 0;
  for (const Transcript::Passage& passage : transcript.passages) {
    index.add(number + 1, passage.offset);
    const Wrapper wrapper{passage.time};
    if (passage.time) parsed.source->last_stamp = {*passage.time, number};
    for (Cursor in(passage.text); !in.done();) {
      const auto ended = in.until('\n');
      const std::string_view text = ended ? *ended : in.take(in.rest().size());
      router.route({.text = text, .number = ++number, .wrapper = &wrapper, .whole = text});
    }
  }
  parsed.models = router.finish(std::move(parsed.models));
  parsed.models.add(std::move(index));
  parsed.models.add(Transcript());  // frees the text
  parsed.source->lines = 0;
  parsed.source->hints.describes_host = false;
}

}  // namespace

ParsedFile ParsedFile::without_evidence(const std::string& name, Outcome outcome,
                                        std::string reason) {
  ParsedFile parsed{.source = std::make_unique<Source>(name), .outcome = outcome};
  parsed.source->warn(std::nullopt, std::move(reason));
  return parsed;
}

ParsedFile read_evidence(const std::string& name, ByteStream& bytes,
                         std::span<const Parser* const> parsers, const std::string& encoding) {
  ParsedFile parsed{.source = std::make_unique<Source>(name)};
  for (const Parser* parser : parsers) {
    if (parser->read_binary(bytes, *parsed.source, parsed.models)) {
      if (parsed.models.empty()) parsed.outcome = ParsedFile::Outcome::failed;
      if (const auto* transcript = parsed.models.find<Transcript>()) {
        read_transcript(*transcript, parsers, parsed);
      }
      return parsed;
    }
  }
  const bool from_powershell = bytes.peek(2) == "\xff\xfe";
  const auto decoder = decoder_for(bytes, encoding);
  LineReader lines(decoder ? *decoder : bytes, name);
  if (!starts_as_text(lines.head())) {
    return ParsedFile::without_evidence(
        name, ParsedFile::Outcome::unrecognised,
        "binary, or UTF-16 without a byte-order mark (--encoding utf-16le)");
  }
  if (is_own_report(lines.head())) {
    return ParsedFile::without_evidence(name, ParsedFile::Outcome::skipped,
                                        "skipped: a report of diag's own");
  }
  if (auto unwrapper = exports::unwrapper_for(lines.head())) {
    return read_export(name, {lines, std::move(unwrapper)}, parsers);
  }
  if (auto why = exports::why_export_is_refused(lines.head())) {
    return ParsedFile::without_evidence(name, ParsedFile::Outcome::unrecognised, std::move(*why));
  }
  const auto hidden = exports::why_wrapper_hides_evidence(lines.head());
  StrippedLines stripped(lines, name);
  parsed = read_text(name, stripped, parsers, from_powershell);
  note_hidden_evidence(hidden, parsed);
  return parsed;
}

}  // namespace diag
