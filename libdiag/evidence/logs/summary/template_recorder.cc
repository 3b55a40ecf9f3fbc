#include "evidence/logs/summary/template_recorder.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "evidence/logs/summary/mentions.h"
#include "text/secrets.h"

namespace diag::logs {
namespace {

constexpr std::size_t kLongestExample = 240;
constexpr std::size_t kMostMentions = 96;

bool is_jdks(std::string_view frame) {
  const std::string_view top = frame.substr(0, frame.find('.'));
  return top == "java" || top == "javax" || top == "jakarta" || top == "jdk" || top == "sun" ||
         top == "scala" || top == "kotlin" || frame.starts_with("com.sun.");
}

// "postgresql" and "core" for org.postgresql.core.Socket.
void add_package_words(std::string_view name, TextList& terms) {
  constexpr std::size_t kMostTerms = 12;
  constexpr std::size_t kShortestTerm = 5;
  const std::vector<std::string_view> parts = split(name, ".");
  for (std::size_t at = 0; at + 1 < parts.size() && at < 3 && terms.size() < kMostTerms; ++at) {
    if (parts[at].size() >= kShortestTerm && !is_capital(parts[at].front()))
      add_unique(terms, parts[at]);
  }
}

// A wrapper with no message of its own takes its cause's: "JMSException: java.io.EOFException".
std::string_view wrapped_class_in(std::string_view message) {
  const std::string_view name = message.substr(0, message.find_first_of(": "));
  return name.ends_with("Exception") && name.find('.') != std::string_view::npos ? name : "";
}

// An access log's lines are alike in all but their outcome.
Template request_template(int status) {
  const std::string outcome = status == 0 ? "nothing" : fmt::format("{}xx", status / 100);
  Template fresh{.words = {"requests", "answered", "with", outcome}};
  if (status == 0 || status >= 500) fresh.tones.add(Tone::work_failed);
  if (status / 100 == 4) fresh.tones.add(Tone::failure);
  return fresh;
}

}  // namespace

Template& TemplateRecorder::add(const Record& record, const Digest& digest) {
  Template* known = miner_.recall(digest.shape);
  if (known == nullptr) {
    known = &miner_.learn(describe(record, digest.trace, digest.recognised));
    miner_.remember(digest.shape, *known);
  }
  count(record, digest, *known);
  return *known;
}

Template TemplateRecorder::describe(const Record& record, const std::optional<Trace>& trace,
                                    const Recognised& recognised) const {
  if (record.status) return request_template(*record.status);
  const std::string_view message = first_words_of(record);
  Template fresh{.words = words_of(message),
                 .level = record.level,
                 .has_header = record.has_header,
                 .family = key_of(message)};
  if (!trace) {
    fresh.tones = tones_.read(message);
  } else {
    fresh.exception = trace->root_cause;
    fresh.origin = trace->origin();
    fresh.has_trace = !trace->frames.empty();
    fresh.tones = tones_.read(message, trace->root_cause);
    const std::string_view cause = cause_message_of(record, *trace);
    const Tones of_cause = tones_.read(cause, wrapped_class_in(cause));
    for (const Tone tone : {Tone::alarm, Tone::defect, Tone::outward, Tone::harmless}) {
      if (of_cause.has(tone)) fresh.tones.add(tone);
    }
  }
  if (record.level == Level::fatal && !record.ends_only_a_session) fresh.tones.add(Tone::failure);
  fresh.level = record.ends_only_a_session ? Level::error : record.level;
  if (recognised.tones.has(Tone::denial) ||
      (fresh.tones.has(Tone::denial) && !trace && fresh.level < Level::error)) {
    for (const Tone tone :
         {Tone::fatal, Tone::work_failed, Tone::alarm, Tone::outward, Tone::failure}) {
      fresh.tones.remove(tone);
    }
  }
  // A signature knows better than the wording whose fault it is.
  if (recognised.tones.has_any({Tone::outward, Tone::harmless, Tone::stop})) {
    for (const Tone tone : {Tone::alarm, Tone::defect}) fresh.tones.remove(tone);
  }
  if (recognised.tones.has_any({Tone::harmless, Tone::stop, Tone::start, Tone::done}) &&
      !recognised.tones.tell_of_trouble())
    fresh.tones = {};
  // It tells of a member's end, which is not its own.
  if (recognised.tones.has(Tone::relay) && recognised.tones.has(Tone::outward))
    fresh.tones.remove(Tone::fatal);
  fresh.tones.add(recognised.tones);
  return fresh;
}

void TemplateRecorder::count(const Record& record, const Digest& digest, Template& known) {
  constexpr std::int64_t kRecordsSearched = 4;
  constexpr std::int64_t kRecordsOfAStart = 2000;
  const bool may_be_cited = known.is_loud() || known.is_lifecycle();
  if (known.count++ == 0) known.first = known.last = record.cite(source_);
  known.last_ordinal = record.ordinal;
  known.last.line = digest.quote.line;
  known.last.text = digest.quote.text;
  bool begins_episode = known.count == 1;
  if (record.time) {
    // A common message needs no fine buckets, and opening one for each record would be slow.
    constexpr int kStepsOverItsLife = 512;
    const auto& buckets = known.when.buckets();
    Duration width = std::chrono::milliseconds(500);
    if (!buckets.empty()) {
      begins_episode = *record.time - buckets.back().last > kEpisodeGap;
      if (!may_be_cited)
        width = std::max(width, (*record.time - buckets.front().first) / kStepsOverItsLife);
    }
    Histogram::Bucket* opened = known.when.add(*record.time, record.ordinal, width);
    if (opened != nullptr && may_be_cited) opened->citation = record.cite(source_);
  }
  const bool is_milestone = std::has_single_bit(static_cast<std::uint64_t>(known.count));
  if (may_be_cited && (begins_episode || (is_milestone && known.count >= 16))) {
    known.add_example(example_of(record, digest.trace, digest.recognised));
  }
  // The settings that a server lists as it starts hold the addresses of what it uses.
  const bool lists_address = record.ordinal < kRecordsOfAStart && contains(record.message(), "://");
  if ((known.count <= kRecordsSearched || is_milestone || lists_address) &&
      summary_.mentions.size() < kMostMentions) {
    const std::string_view line = record.text.substr(0, record.text.find('\n'));
    add_host_names(record.status ? line : record.message(), summary_.mentions, kMostMentions);
    if (!known.is_loud()) add_listening_ports(record.message(), summary_.mentions, kMostMentions);
  }
}

Example TemplateRecorder::example_of(const Record& record, const std::optional<Trace>& trace,
                                     const Recognised& recognised) const {
  constexpr std::size_t kMostNames = 8;
  constexpr std::size_t kFramesOfTheClient = 12;
  Example example{.time = record.time,
                  .message = clip(first_words_of(record), kLongestExample),
                  .thread = std::string(record.thread)};
  example.names = recognised.names;
  add_host_names(first_words_of(record), example.names, kMostNames);
  const auto cite = [&](std::string_view part) {
    Citation cited = record.cite(source_, record.offset_of(part));
    if (std::ranges::count(example.citations, cited.line, &Citation::line) == 0) {
      example.citations.push_back(std::move(cited));
    }
  };
  if (trace) cite(trace->root_cause);
  cite(record.text.substr(record.message_start));
  if (!trace) return example;
  const std::string_view cause_message = cause_message_of(record, *trace);
  example.cause_message = clip(cause_message, kLongestExample);
  add_host_names(cause_message, example.names, kMostNames);
  add_package_words(trace->type, example.terms);
  add_package_words(trace->root_cause, example.terms);
  for (const auto& [prefix, servers] : servers_of_) {
    if (!trace->type.starts_with(prefix) && !trace->root_cause.starts_with(prefix)) continue;
    for (const std::string& server : servers) add_unique(example.terms, server);
  }
  // Innermost first: the cause's frames, then those of what wrapped it.
  std::vector<std::string_view> frames = trace->frames;
  std::rotate(frames.begin(), frames.begin() + static_cast<std::ptrdiff_t>(trace->first_root_frame),
              frames.end());
  for (std::size_t at = 0; at < std::min(frames.size(), kFramesOfTheClient); ++at) {
    if (is_jdks(frames[at])) continue;
    add_package_words(frames[at], example.terms);
    break;
  }
  const auto own = std::ranges::find_if(frames, [&](std::string_view frame) {
    return !is_jdks(frame) && products_.owner_of(frame) == nullptr;
  });
  example.frame_is_applications = own != frames.end();
  const std::string_view frame = own != frames.end() ? *own : trace->origin();
  if (frame.empty()) return example;
  example.frame = clip(frame, kLongestExample);
  cite(trace->printed(frame));
  return example;
}

void TemplateRecorder::finish() {
  summary_.forgotten_records = miner_.forgotten();
  summary_.templates = miner_.take();
  for (Template& known : summary_.templates)
    known.last = source_.cite(known.last.line, known.last.text);
}

}  // namespace diag::logs
