#include "input/routing/line_router.h"

#include <algorithm>
#include <iterator>

#include "input/lines/placeholder_line.h"
#include "input/prefixes/prompt.h"
#include "input/routing/plain_records.h"
#include "text/time/timestamps.h"

namespace diag {

LineRouter::LineRouter(Source& source, std::span<const Parser* const> parsers) : source_(source) {
  for (const Parser* parser : parsers) {
    auto reader = parser->make_reader(source);
    if (!reader) continue;
    switch (parser->routing().manner) {
      case Routing::Manner::claims: claimants_.push_back(reader.get()); break;
      case Routing::Manner::fallback: fallbacks_.push_back(reader.get()); break;
      case Routing::Manner::listens: listeners_.push_back(reader.get()); break;
    }
    if (dynamic_cast<ReaderWithinRecords*>(reader.get()) != nullptr)
      within_records_.push_back(reader.get());
    readers_.push_back(std::move(reader));
  }
}

void LineRouter::count_unread(const Line& line) {
  if (const std::string_view text = trim(line.text); !text.empty()) {
    source_.count_unread(line.number, text);
  }
}

void LineRouter::notify_listeners(const Line& line) {
  for (Reader* listener : listeners_) listener->take(line);
}

void LineRouter::fill_gap(LineNumber number) {
  constexpr LineNumber kLongestBridge = 200;
  if (source_.lines == 0 || number - source_.lines > kLongestBridge) return;
  while (source_.lines + 1 < number) offer(placeholder_line(++source_.lines));
}

bool LineRouter::offer_to_others(const Line& line) {
  for (Reader* claimant : is_plain_record(line.text) ? within_records_ : claimants_) {
    if (claimant != previous_ && claimant->take(line)) {
      previous_ = claimant;
      return true;
    }
  }
  if (const std::string_view text = trim(line.text); !text.empty()) {
    previous_ = nullptr;
    if (!is_plain_frame(line.text) && take_framing(text, line.number)) return true;
  }
  for (Reader* fallback : fallbacks_) {
    if (fallback->take(line)) return true;
  }
  return false;
}

Models LineRouter::finish(Models models) {
  for (const auto& reader : readers_) reader->finish(models);
  return models;
}

std::vector<FilePart> LineRouter::take_parts() {
  std::vector<FilePart> parts;
  for (const auto& reader : readers_) {
    auto* of_parts = dynamic_cast<PartsReader*>(reader.get());
    if (of_parts != nullptr) std::ranges::move(of_parts->take_parts(), std::back_inserter(parts));
  }
  return parts;
}

void LineRouter::note_wrapper(const Wrapper& wrapper) {
  constexpr std::size_t kMostHostNames = 8;
  OriginHints& hints = source_.hints;
  if (wrapper.time) hints.saw(*wrapper.time);
  if (wrapper.host.empty() || wrapper.host == last_host_) return;
  last_host_ = wrapper.host;
  if (hints.host_names.size() < kMostHostNames) hints.host_names.insert(last_host_);
}

// Times, prompts and jcmd's pid lines that stand between the outputs of commands.
bool LineRouter::take_framing(std::string_view text, LineNumber number) {
  if (const auto stamp = parse_stamp_line(text)) {
    source_.last_stamp = {stamp->time, number};
    source_.hints.saw(stamp->time);
    if (stamp->shows_zone) source_.hints.local_offset = stamp->time.offset;
    return true;
  }
  const bool labelled = text.ends_with(':');
  if ((labelled || number == 1) && is_number(text.substr(0, text.size() - (labelled ? 1 : 0)))) {
    return true;
  }
  const auto prompt = parse_prompt(text);
  if (!prompt) return false;
  source_.last_command = {std::string(prompt->command), number};
  note_wrapper({.host = prompt->host});
  return true;
}

}  // namespace diag
