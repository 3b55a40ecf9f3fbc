#include <algorithm>

#include "evidence/logs/facts/facts.h"

namespace diag::logs {
namespace {

// A gap is reported from this many usual gaps on; rules decide how many it takes to matter.
constexpr int kNotableGaps = 3;

bool is_notable(Duration gap, Duration usual) {
  return gap > std::chrono::seconds(1) && gap / kNotableGaps >= usual;
}

Fact silence_fact(Duration length, Duration usual, bool resumed, const Span& span,
                  std::vector<Citation> citations) {
  return {"log.silence",
          {{"duration", length}, {"usual_gap", usual}, {"resumed", resumed}},
          span,
          std::move(citations)};
}

// Parts the log at its silences; what lies between them is steady.
void add_stretches(const DatedLog& log, Duration usual, std::vector<Fact>& facts) {
  const Gaps& gaps = log.summary().gaps;
  const Gaps::Mark* start = &*gaps.first();
  Duration longest{};
  const auto end_stretch = [&](const Gaps::Mark& end) {
    if (end.time <= start->time) return;
    facts.push_back({"log.steady",
                     {{"longest_gap", longest},
                      {"usual_gap", usual},
                      {"records", end.ordinal - start->ordinal + 1}},
                     log.span(start->time, end.time),
                     {start->citation, end.citation}});
  };
  for (const Gaps::Gap& gap : gaps.kept()) {
    longest = std::max(longest, gap.longest_before);
    const Span span = log.span(gap.before.time, gap.after.time);
    // The host's zone may know of a change of the clocks that the log did not show.
    const Duration length =
        span.start ? std::min(gap.length(), *span.end - *span.start) : gap.length();
    if (!is_notable(length, usual)) {
      longest = std::max(longest, length);
      continue;
    }
    end_stretch(gap.before);
    facts.push_back(
        silence_fact(length, usual, true, span, {gap.before.citation, gap.after.citation}));
    start = &gap.after;
    longest = {};
  }
  longest = std::max(longest, gaps.longest_since_kept());
  end_stretch(*log.summary().last_mark);
}

// A log that was rotated ends too, so only the process's last one can have fallen silent.
void add_final_silence(const DatedLog& log, const std::optional<Timestamp>& last_end,
                       Duration usual, const MeasureContext& context, std::vector<Fact>& facts) {
  const auto end = log.span().end;
  if (!end || !context.last_time || last_end > end) return;
  const Duration length = *context.last_time - *end;
  if (!is_notable(length, usual)) return;
  facts.push_back(silence_fact(length, usual, false, Span::event(end, context.last_time),
                               {log.summary().last_mark->citation}));
}

// When each thread last wrote to any of the process's logs.
using LastWords = std::map<std::string_view, std::optional<Timestamp>>;

LastWords last_words_in(Logs logs) {
  LastWords last;
  for (const DatedLog& log : logs) {
    for (const auto& [name, thread] : log.summary().threads.all())
      last[name] = latest(last[name], log.real(thread.last_time));
  }
  return last;
}

void add_silent_threads(const DatedLog& log, const LastWords& last_words,
                        std::vector<Fact>& facts) {
  constexpr std::size_t kMostThreads = 16;
  const LogSummary& summary = log.summary();
  std::vector<const Threads::ByName::value_type*> silent;
  for (const auto& entry : summary.threads.all()) {
    const auto usual = entry.second.cadence.usual_gap();
    if (usual && is_notable(summary.last_mark->time - entry.second.last_time, *usual) &&
        last_words.at(entry.first) <= log.real(entry.second.last_time)) {
      silent.push_back(&entry);
    }
  }
  const std::map<MessageKey, std::int64_t> last_written = summary.threads.last_ordinals();
  std::map<MessageKey, std::int64_t> writers;
  for (const auto& [name, thread] : summary.threads.all())
    ++writers[thread.main_habit().message_key];
  const auto continued = [&](const ThreadActivity& thread) {
    return last_written.at(thread.main_habit().message_key) > thread.last_ordinal;
  };
  std::ranges::sort(silent, {}, [](const auto* entry) {
    return std::pair(-entry->second.records, entry->second.last_ordinal);
  });
  std::ranges::stable_sort(silent, {}, [&](const auto* entry) { return continued(entry->second); });
  silent.resize(std::min(silent.size(), kMostThreads));
  for (const auto* entry : silent) {
    const ThreadActivity& thread = entry->second;
    facts.push_back(
        {"log.thread-silent",
         {{"thread", entry->first},
          {"records", thread.records},
          {"usual_gap", thread.cadence.usual_gap()},
          {"longest_gap", thread.cadence.longest_gap()},
          {"silence", summary.last_mark->time - thread.last_time},
          {"others_after", summary.last_mark->ordinal - thread.last_ordinal},
          {"peers", writers[thread.main_habit().message_key] - 1},
          {"work_continued", continued(thread)},
          {"ended_mid_stream", thread.ended_mid_stream()}},
         log.span(thread.last_time, summary.last_mark->time),
         {log.source().cite(thread.last_line, thread.last_quote), summary.last_mark->citation}});
  }
}

}  // namespace

std::vector<FactType> silence_fact_types() {
  const FieldSpec usual_gap{"usual_gap", Type::duration, "how long it is usually quiet"};
  return {
      {"log.silence",
       "A whole log was quiet for at least three times as long as usual.",
       {{"duration", Type::duration, "how long"},
        usual_gap,
        {"resumed", Type::flag, "records followed; otherwise it lasts to the latest evidence"}}},
      {"log.steady",
       "A stretch of a log between its silences: the process was running.",
       {{"longest_gap", Type::duration, "between two of its records"},
        usual_gap,
        {"records", Type::count, "in the stretch"}}},
      {"log.thread-silent",
       "A thread that logged regularly stopped while the log went on.",
       {{"thread", Type::text, "its name, as the log prints it"},
        {"records", Type::count, "that it wrote"},
        usual_gap,
        {"longest_gap", Type::duration, "the longest that it had been quiet before"},
        {"silence", Type::duration, "from its last record to the log's"},
        {"others_after", Type::count, "later records, all by others"},
        {"peers", Type::count, "other threads whose commonest message is the same, as in a pool"},
        {"work_continued", Type::flag, "other threads went on writing its commonest message"},
        {"ended_mid_stream", Type::flag, "its last record is of its usual kind, no farewell"}}},
  };
}

void add_silence_facts(Logs logs, const MeasureContext& context, std::vector<Fact>& facts) {
  std::optional<Timestamp> last_end;
  for (const DatedLog& log : logs) last_end = latest(last_end, log.span().end);
  const LastWords last_words = last_words_in(logs);
  for (const DatedLog& log : logs) {
    if (!log.summary().last_mark) continue;
    add_silent_threads(log, last_words, facts);
    const auto usual = log.summary().gaps.cadence().usual_gap();
    if (!usual) continue;
    add_stretches(log, *usual, facts);
    add_final_silence(log, last_end, *usual, context, facts);
  }
}

}  // namespace diag::logs
