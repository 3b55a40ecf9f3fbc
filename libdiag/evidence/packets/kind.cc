#include "evidence/packets/kind.h"

#include <fmt/core.h>

#include <algorithm>

#include "evidence/packets/facts/facts.h"
#include "evidence/packets/parse/capture.h"
#include "evidence/packets/view/detail.h"

namespace diag::packets {
namespace {

std::optional<Duration> since_1970(const std::optional<Timestamp>& time) {
  if (!time) return std::nullopt;
  return time->wall.time_since_epoch() - time->offset.value_or(UtcOffset::zero());
}

// A capture is cut as it is read, before its host's zone and the evidence's end are known. Returns
// false if nothing of it belongs in the window that those give.
bool check_window(const Capture& capture, const MeasureContext& context, Measurements& measured) {
  const Duration first = capture.first_in_file;
  const Duration last = capture.last_in_file;
  const Duration since = std::max(since_1970(context.since).value_or(first), first);
  const Duration until = std::min(since_1970(context.until).value_or(last), last);
  const auto iso = [](Duration time) { return to_iso({WallClock(time), UtcOffset::zero()}); };
  if ((context.since && !context.since->offset) || (context.until && !context.until->offset)) {
    measured.assumptions.push_back(
        {fmt::format("{} has no zone, and is cut by UTC", capture.file), "--tz"});
  }
  std::string problem;
  if (since > until) {
    problem = fmt::format("no packet lies within --since and --until; it runs from {} to {}",
                          iso(first), iso(last));
  } else if (since != *capture.start || until != capture.end) {
    problem = fmt::format("read from {} to {}; to cut it like the rest, give times with offsets",
                          iso(*capture.start), iso(capture.end));
  }
  if (!problem.empty()) measured.warnings.push_back({capture.file, std::nullopt, problem});
  return since <= until || capture.packets == 0;
}

// What was read, or the whole file if that lies beside the window.
Span period_of(const Capture& capture, const MeasureContext& context) {
  const Duration first = capture.first_in_file;
  const Duration last = capture.last_in_file;
  const bool beside = since_1970(context.since).value_or(last) > last ||
                      since_1970(context.until).value_or(first) < first;
  return Span::event(from_unix_time(beside ? first : *capture.start),
                     from_unix_time(beside ? last : capture.end));
}

class PacketsKind final : public KindOf<Capture, std::vector<CaptureAnalysis>> {
 public:
  explicit PacketsKind(const Options& options) : options_(options), filter_(options.filter) {}

  Traits traits() const override {
    return {.name = "pcap", .noun = "packet capture", .scope = Scope::host, .lists = {"captures"}};
  }

  Routing routing() const override { return {.priority = 50}; }

  void load_vocabulary(const Vocabulary& vocabulary) override { names_ = Names(vocabulary); }
  std::vector<FactType> fact_types() const override { return packet_fact_types(); }

  std::unique_ptr<Reader> make_reader(Source& /*source*/) const override { return nullptr; }

  bool read_binary(ByteStream& bytes, Source& source, Models& models) const override {
    if (!starts_as_pcap(bytes) && !starts_as_pcapng(bytes)) return false;
    const Window window{since_1970(options_.since), since_1970(options_.until), options_.last};
    read_capture(bytes, filter_, window, source, models);
    return true;
  }

 private:
  std::vector<CaptureAnalysis> analyse(ParsedFiles<Capture> files, const MeasureContext& context,
                                       Measurements& measured) const override {
    std::vector<CaptureAnalysis> analyses;
    for (const Parsed<Capture>& file : files) {
      const Capture& capture = *file.model;
      if (!check_window(capture, context, measured)) continue;
      if (context.since || context.until) {
        measured.coverage.push_back(period_of(capture, context));
      }
      CaptureAnalysis analysis{capture, judge_flows(capture, names_)};
      add_tcp_facts(capture, analysis.verdicts, names_, analysis.facts);
      add_kerberos_facts(capture, names_, analysis.facts);
      add_dns_facts(capture, analysis.facts);
      measured.facts.insert(measured.facts.end(), analysis.facts.begin(), analysis.facts.end());
      analyses.push_back(std::move(analysis));
    }
    return analyses;
  }

  void show(const std::vector<CaptureAnalysis>& analyses,
            const std::vector<CaptureAnalysis>* /*baseline*/, const ViewContext& context,
            View& view) const override {
    for (const CaptureAnalysis& analysis : analyses)
      add_detail(analysis, options_, context.detail, view);
  }

  Options options_;
  Filter filter_;
  Names names_;
};

}  // namespace

std::unique_ptr<Kind> make_kind(const Options& options) {
  return std::make_unique<PacketsKind>(options);
}

}  // namespace diag::packets
