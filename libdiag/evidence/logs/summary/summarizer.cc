#include "evidence/logs/summary/summarizer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "text/secrets.h"

namespace diag::logs {
namespace {

constexpr std::size_t kMostExceptionGroups = 400;
constexpr std::size_t kMostIdentities = 48;
constexpr std::size_t kMostStates = 64;
constexpr std::size_t kMostTargets = 64;
constexpr std::size_t kMostAliases = 64;
constexpr std::size_t kMostUndatedRuns = 256;
constexpr std::size_t kLongestMessage = 160;

Burst occurrence(const Record& record, Citation citation) {
  Burst burst = Burst::once(record.time, record.ordinal, std::move(citation));
  if (!record.thread.empty()) burst.threads = {std::string(record.thread)};
  return burst;
}

// Drops the identity that has been quiet for longest, but never the one that shows the onset.
void forget_stalest(EventLog& log) {
  const auto onset = [](const auto& entry) { return entry.second.first_ordinal(); };
  const auto first = std::ranges::min_element(log.by_identity, {}, onset);
  auto stalest = log.by_identity.end();
  for (auto entry = log.by_identity.begin(); entry != log.by_identity.end(); ++entry) {
    if (entry != first && (stalest == log.by_identity.end() ||
                           entry->second.last_ordinal() < stalest->second.last_ordinal())) {
      stalest = entry;
    }
  }
  log.forgotten += stalest->second.total().count;
  log.by_identity.erase(stalest);
}

// Drops the quarter that has been quiet for longest, so that a new exception always finds room.
void forget_stalest(std::map<std::string, ExceptionGroup>& groups) {
  std::vector<std::int64_t> ordinals;
  ordinals.reserve(groups.size());
  for (const auto& entry : groups) ordinals.push_back(entry.second.timeline.last_ordinal());
  std::ranges::sort(ordinals);
  const std::int64_t oldest_kept = ordinals[ordinals.size() / 4];
  std::erase_if(groups, [&](const auto& entry) {
    return entry.second.timeline.last_ordinal() < oldest_kept;
  });
}

}  // namespace

void Summarizer::end_batch() {
  if (previous_ != nullptr) summary_.last_mark = Gaps::mark(*std::exchange(previous_, {}), source_);
}

void Summarizer::add(const Record& record, Digest&& digest) {
  Template& learned = templates_.add(record, digest);
  if (record.has_header) ++summary_.records;
  if (record.level) ++summary_.levels[static_cast<std::size_t>(*record.level)];
  if (record.time) {
    if (!summary_.range.start || *record.time < *summary_.range.start)
      summary_.range.start = summary_.range.earliest_onset = record.time;
    if (!summary_.range.end || *record.time > *summary_.range.end) summary_.range.end = record.time;
  }
  if (record.has_own_time) {
    if (!summary_.undated_runs.empty() && !summary_.undated_runs.back().next_time) {
      summary_.undated_runs.back().next_time = record.time;
    }
    if (previous_ != nullptr) {
      summary_.gaps.add(*previous_, record, source_);
    } else {
      summary_.gaps.add(summary_.last_mark, record, source_);
    }
    previous_ = &record;
    if (!record.thread.empty()) summary_.threads.add(record, digest.quote, learned.family);
  }
  if (digest.trace) add_exception(record, *digest.trace);
  for (Hit& hit : digest.hits) {
    if (std::ranges::count(learned.events, hit.event) == 0) learned.events.push_back(hit.event);
    add_hit(record, std::move(hit));
  }
  if (!digest.is_telling()) return;
  telling_ = true;
  if (!record.has_own_time) note_undated(record);
}

void Summarizer::note_undated(const Record& record) {
  if (summary_.undated_runs.empty() || summary_.undated_runs.back().next_time) {
    if (summary_.undated_runs.size() == kMostUndatedRuns) summary_.undated_runs.pop_front();
    summary_.undated_runs.push_back({record.ordinal});
  }
  summary_.undated_runs.back().last_ordinal = record.ordinal;
}

void Summarizer::add_exception(const Record& record, const Trace& trace) {
  const bool room = summary_.exceptions.size() < kMostExceptionGroups;
  std::string fingerprint = fmt::format("{} {} {}", trace.type, trace.root_cause, trace.origin());
  if (!room && !summary_.exceptions.contains(fingerprint)) fingerprint = trace.root_cause;
  if (summary_.exceptions.size() >= 2 * kMostExceptionGroups &&
      !summary_.exceptions.contains(fingerprint)) {
    forget_stalest(summary_.exceptions);
  }
  const auto [entry, fresh] = summary_.exceptions.try_emplace(std::move(fingerprint));
  ExceptionGroup& group = entry->second;
  if (fresh) {
    group = {std::string(trace.type), std::string(trace.root_cause), std::string(trace.origin())};
    add_libraries(record, trace);
  }
  group.level = std::max(group.level, record.level);
  group.uncaught = group.uncaught || trace.uncaught;
  group.timeline.add(occurrence(record, record.cite(source_, record.offset_of(trace.root_cause))));
}

void Summarizer::add_libraries(const Record& record, const Trace& trace) {
  for (const std::string_view frame : trace.frames) {
    const Products::Product* product = known_.products.owner_of(frame);
    if (product == nullptr || summary_.libraries.contains(product->name_in_logs)) continue;
    summary_.libraries.emplace(product->name_in_logs,
                               record.cite(source_, record.offset_of(trace.printed(frame))));
  }
}

void Summarizer::add_hit(const Record& record, Hit hit) {
  for (std::string& alias : hit.aliases) {
    if (aliases_.size() < kMostAliases) aliases_.insert(std::move(alias));
  }
  Burst burst = occurrence(record, record.cite(source_, record.search_start + hit.offset));
  burst.values = std::move(hit.values);
  burst.values.set("message", clip(burst.citation.text, kLongestMessage));
  if (record.level) burst.values.set("level", name_of(*record.level));
  EventLog& log = summary_.events[hit.event];
  if (known_.signatures.events()[hit.event].is_state) {
    if (log.states.size() == kMostStates) log.states.erase(log.states.begin());
    log.states.push_back(std::move(burst));
    return;
  }
  if (log.by_identity.size() >= kMostIdentities && !log.by_identity.contains(hit.identity)) {
    forget_stalest(log);
  }
  log.by_identity[hit.identity].add(std::move(burst));
}

void Summarizer::add_request(const HttpRequest& request, const Record& record) {
  if (!request.path.empty() && record.time) {
    summary_.traffic[request.format].add(request, record, source_);
  }
  auto found = summary_.requests.find(request.target);
  if (found == summary_.requests.end()) {
    found =
        summary_.requests
            .try_emplace(std::string(summary_.requests.size() < kMostTargets ? request.target : ""))
            .first;
  }
  RequestLog& log = found->second;
  ++log.requests;
  if (!request.failed()) return;
  Burst failure = Burst::once(record.time, log.requests, record.cite(source_));
  if (request.status != 0) failure.values.set("status", Id{request.status});
  log.failures.add(std::move(failure));
}

void Summarizer::finish(OriginHints& hints) {
  hints.aliases.insert(aliases_.begin(), aliases_.end());
  templates_.finish();
  for (auto& [format, traffic] : summary_.traffic) traffic.finish();
}

}  // namespace diag::logs
