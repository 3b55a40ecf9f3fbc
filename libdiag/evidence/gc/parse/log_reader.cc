#include "evidence/gc/parse/log_reader.h"

#include <array>
#include <span>
#include <utility>

namespace diag::gc {
namespace {

using MakeDialect = std::unique_ptr<Dialect> (*)(Recorder&);

constexpr std::array<std::pair<LogFormat, MakeDialect>, 4> kDialects = {{
    {LogFormat::unified, make_unified_dialect},
    {LogFormat::jstat, make_jstat_dialect},
    {LogFormat::openj9, make_openj9_dialect},
    {LogFormat::legacy, make_legacy_dialect},
}};

}  // namespace

LogReader::LogReader(Source& source) {
  for (const auto& [format, make] : kDialects) {
    recorders_.push_back(std::make_unique<Recorder>(source, format));
    dialects_.push_back(make(*recorders_.back()));
  }
}

bool LogReader::take(const Line& line) {
  return has_taken_ ? offer(line) : take_first(line);
}

// A collection may break into an application's record.
[[gnu::noinline]] bool LogReader::take_first(const Line& line) {
  has_taken_ = (!is_plain_record(line.text) || contains(line.text, "GC")) && offer(line);
  return has_taken_;
}

bool LogReader::offer(const Line& line) {
  if (dialects_.front()->take(line)) return true;
  for (auto& dialect : std::span(dialects_).subspan(1)) {
    if (!dialect->take(line)) continue;
    dialect.swap(dialects_.front());
    return true;
  }
  return false;
}

void LogReader::finish(Models& models) {
  for (const auto& dialect : dialects_) dialect->finish();
  GcLog log;
  for (const auto& recorder : recorders_) {
    recorder->finish();
    if (recorder->started()) log.recordings.push_back(recorder->take_recording());
  }
  if (!log.recordings.empty()) models.add(std::move(log));
}

}  // namespace diag::gc
