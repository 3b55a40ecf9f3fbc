#include "evidence/logs/summary/digest.h"

#include <algorithm>
#include <bit>

#include "evidence/logs/templates/miner.h"

namespace diag::logs {
namespace {

// The full disk that a coordinator quotes is its worker's, and no event of its own.
void drop_relayed_alarms(std::vector<Hit>& hits, const Signatures& signatures) {
  const auto has = [&](Tone tone) {
    return [&signatures, tone](const Hit& hit) {
      return signatures.events()[hit.event].tones.has(tone);
    };
  };
  if (std::ranges::any_of(hits, has(Tone::relay))) std::erase_if(hits, has(Tone::alarm));
}

Recognised recognised_in(const std::vector<Hit>& hits, const Signatures& signatures) {
  Recognised recognised;
  for (const Hit& hit : hits) {
    recognised.tones.add(signatures.events()[hit.event].tones);
    for (const Field& field : hit.values) {
      if (const auto* node = field.value.as<Node>()) add_unique(recognised.names, node->name);
    }
  }
  return recognised;
}

std::uint64_t shape_of(const Record& record, const std::optional<Trace>& trace, Tones tones) {
  const auto mix = [](std::uint64_t hash, std::uint64_t more) {
    return std::rotl(hash, 13) * 31 + more;
  };
  std::uint64_t hash =
      record.status ? *record.status / 100 + 1 : hash_without_numbers(first_words_of(record));
  hash = mix(hash, record.level ? static_cast<std::uint64_t>(*record.level) + 1 : 0);
  if (trace) {
    hash = mix(hash, std::hash<std::string_view>()(trace->root_cause));
    hash = mix(hash, std::hash<std::string_view>()(trace->origin()));
    hash = mix(hash, hash_without_numbers(cause_message_of(record, *trace)));
  }
  return mix(hash, tones.bits());
}

}  // namespace

Digest::Digest(const Record& record, const Signatures& signatures)
    : trace(find_trace(record.text.substr(record.message_start))),
      hits(signatures.match(record.text.substr(record.search_start))),
      quote(record.rough_quote()) {
  if (!hits.empty()) {
    drop_relayed_alarms(hits, signatures);
    recognised = recognised_in(hits, signatures);
  }
  shape = shape_of(record, trace, recognised.tones);
}

std::string_view cause_message_of(const Record& record, const Trace& trace) {
  std::string_view rest =
      record.text.substr(record.offset_of(trace.root_cause) + trace.root_cause.size());
  if (!rest.starts_with(':')) return {};
  rest = trim(rest.substr(1, rest.find('\n') - 1));
  rest = rest.substr(0, std::min(rest.find("\tat "), rest.find("#011at ")));
  return rest == "null" ? std::string_view() : trim(rest);
}

std::string_view first_words_of(const Record& record) {
  if (const std::string_view message = record.message(); !message.empty()) return message;
  std::string_view rest = record.text.substr(record.message_start);
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t\n"), rest.size()));
  return rest.substr(0, rest.find('\n'));
}

}  // namespace diag::logs
