#include "pipeline/measure.h"

#include <fmt/core.h>

#include <iterator>
#include <map>

#include "core/strings.h"
#include "identity/host_map.h"
#include "input/lines/decoding.h"
#include "pipeline/place.h"
#include "pipeline/read.h"
#include "pipeline/stored/extraction.h"
#include "pipeline/stored/validate_facts_files.h"
#include "pipeline/stored/vocabulary_hashes.h"
#include "pipeline/transcripts.h"
#include "text/secrets.h"
#include "text/time/timestamps.h"

namespace diag::pipeline {
namespace {

using Host = identity::HostMap::Host;

bool tells_something(const ParsedFile& reading) {
  return !reading.models.empty() || reading.outcome == ParsedFile::Outcome::evidence;
}

std::vector<std::string> kinds_in(const ParsedFile& file, const Registry& registry) {
  std::vector<std::string> names;
  for (const Kind* kind : registry.routing_order()) {
    if (kind->has_model_in(file.models)) add_unique(names, kind->traits().name);
  }
  return names;
}

std::vector<identity::File> files_of(const ParsedInputs& readings, const Registry& registry) {
  std::vector<identity::File> files;
  for (const ParsedFile& reading : readings.files) {
    if (!tells_something(reading)) continue;
    files.push_back({.path = reading.source->name(),
                     .hints = &reading.source->hints,
                     .object = reading.models.find<ClusterObject>()});
    for (std::string& kind : kinds_in(reading, registry))
      files.back().kinds.insert(std::move(kind));
  }
  std::ranges::move(stored_files_of(readings.facts_files), std::back_inserter(files));
  return files;
}

std::optional<Timestamp> named_time_of(const Source& source, const Host& host) {
  const NamedTime named = time_in_name(source.name());
  if (!named.time_of_day || !host.clock.last_time) return named.full;
  return nearest_with_time_of_day(*named.time_of_day, *host.clock.last_time);
}

void note_input(const ParsedFile& reading, Input& input, Result& result) {
  const Source& source = *reading.source;
  input.file = source.name();
  input.lines = source.lines;
  input.unread_lines = source.unread_lines();
  input.unreadable = reading.outcome == ParsedFile::Outcome::failed ||
                     reading.outcome == ParsedFile::Outcome::unrecognised;
  std::ranges::copy(source.warnings(), std::back_inserter(result.warnings));
  if (const auto& first = source.first_unread(); first && !reading.models.empty()) {
    constexpr std::size_t kShownBytes = 60;
    result.warnings.push_back(
        {source.name(), first->line,
         fmt::format("{} not understood, the first \"{}\"", counted(source.unread_lines(), "line"),
                     clip(first->text, kShownBytes))});
  }
}

std::vector<std::string> names_of(const std::vector<identity::HostEntry>& hosts) {
  std::vector<std::string> names;
  for (const identity::HostEntry& host : hosts) {
    names.insert(names.end(), host.known_as.begin(), host.known_as.end());
    for (const auto& other : host.address_of_name) names.push_back(other.first);
  }
  return names;
}

// The second stage: each kind measures each process or host, and its facts get a place and zone.
class MeasureStage {
 public:
  MeasureStage(MeasuredEvidence& evidence, const Request& request, const Registry& registry,
               Extraction* extraction = nullptr)
      : request_(request),
        registry_(registry),
        evidence_(evidence),
        readings_(evidence.parsed),
        extraction_(extraction),
        host_map_(*evidence.host_map) {
    for (const auto& kind : registry.kinds()) {
      for (std::string& type : kind->traits().reads) read_types_.insert(std::move(type));
    }
  }

  void run() {
    const std::size_t placed = list_inputs();
    Transcripts(readings_.files).renumber(evidence_.result.warnings);
    evidence_.result.assumptions = host_map_.assumptions();
    for (const Assumption& assumption : host_map_.assumptions()) {
      // Which host a file is of is settled for good, unlike that host's zone.
      if (extraction_ && assumption.flag.starts_with("--host"))
        extraction_->add_assumption(assumption);
    }
    evidence_.hosts = host_map_.entries();
    evidence_.result.host_names = names_of(evidence_.hosts);
    for (const identity::HostEntry& host : evidence_.hosts) {
      bundle_time_ = latest(bundle_time_, host_map_.host(host.name).clock.last_time);
    }
    settle_window();
    for (const auto& kind : registry_.kinds()) measure(*kind);
    place_facts_files(readings_.facts_files, host_map_, placed, registry_, evidence_);
  }

 private:
  struct PlaceFiles {
    Place place;
    std::vector<Parsed<Models>> files;
    std::set<std::string_view> names;
  };

  // Returns how many of the files have a place.
  std::size_t list_inputs() {
    std::size_t placed = 0;
    for (const ParsedFile& reading : readings_.files) {
      Input& input = evidence_.result.inputs.emplace_back();
      note_input(reading, input, evidence_.result);
      input.kinds = kinds_in(reading, registry_);
      const Host* host = nullptr;
      if (tells_something(reading)) {
        input.place = host_map_.place_of(placed++);
        input.zone = zone_of(input, reading.source->hints, host_map_);
        host = &host_map_.host(input.place.host);
      }
      if (extraction_) extraction_->add_file(input, reading.source->hints, host);
    }
    return placed;
  }

  void settle_window() {
    evidence_.since = window_start(request_, bundle_time_);
    Result& result = evidence_.result;
    const auto has_evidence = [](const Input& input) { return !input.kinds.empty(); };
    if (!request_.window || window_start(request_) ||
        std::ranges::none_of(result.inputs, has_evidence))
      return;
    const std::string flag = "--since " + to_text(*request_.window);
    if (!bundle_time_) {
      throw UserError(
          flag + ": the evidence has no full date to count back from; add --at, such as --at now");
    }
    result.assumptions.push_back(
        {fmt::format("{} counts back from the evidence's end, {}", flag, to_iso(*bundle_time_)),
         "--at"});
    for (const Input& input : result.inputs) {
      if (std::ranges::count(input.kinds, "jfr") > 0) {
        result.warnings.push_back(
            {input.file, {}, "its sums cover all of it; to cut a recording, add --at"});
      }
    }
  }

  std::vector<PlaceFiles> groups_of(const Kind& kind) const {
    std::vector<PlaceFiles> groups;
    std::map<std::pair<std::string, std::string>, std::size_t> group_at;
    for (std::size_t index = 0; index < readings_.files.size(); ++index) {
      const ParsedFile& reading = readings_.files[index];
      if (!kind.has_model_in(reading.models)) continue;
      Place place = evidence_.result.inputs[index].place;
      if (kind.traits().scope == Kind::Scope::host) place.process.clear();
      const auto [entry, fresh] = group_at.try_emplace({place.host, place.process}, groups.size());
      if (fresh) groups.push_back({place});
      groups[entry->second].names.insert(reading.source->name());
      groups[entry->second].files.push_back(
          {reading.source.get(), &reading.models,
           named_time_of(*reading.source, host_map_.host(place.host))});
    }
    return groups;
  }

  MeasureContext context_of(const Place& place, const Kind::Traits& traits) const {
    const Host& host = host_map_.host(place.host);
    const auto zoned = [&](const std::optional<Timestamp>& time) {
      return time ? std::optional(host.clock.with_zone(*time)) : std::nullopt;
    };
    const identity::Process* process = host.process_named(place.process);
    const auto host_facts = [&all = *evidence_.read_facts, &host,
                             reads = traits.reads](std::string_view type) {
      if (std::ranges::count(reads, type) == 0) {
        throw std::logic_error(fmt::format("a kind reads {} without declaring it", type));
      }
      std::vector<const Fact*> facts;
      for (const Fact& fact : all[{std::string(type), host.name}]) facts.push_back(&fact);
      return facts;
    };
    return {.place = place,
            .first_time = host.clock.first_time,
            .last_time = host.clock.last_time,
            .bundle_time = bundle_time_ ? bundle_time_ : request_.at,
            .at = zoned(request_.at),
            .since = zoned(evidence_.since),
            .until = zoned(request_.until),
            .jvm_start = zoned(process ? process->start : std::nullopt),
            .with_zone = [&host](const Timestamp& time) { return host.clock.with_zone(time); },
            .host_facts = host_facts,
            .thresholds = registry_.thresholds()};
  }

  void measure(const Kind& kind) {
    const Kind::Traits traits = kind.traits();
    const std::string& focus = request_.profile.focus.kind;
    const bool shown = is_shown(traits, request_);
    const Transcripts transcripts(readings_.files);
    for (const PlaceFiles& group : groups_of(kind)) {
      auto place = std::make_unique<MeasuredPlace>(
          MeasuredPlace{.kind = &kind, .context = context_of(group.place, traits)});
      Measurements& measured = place->measurements = kind.measure(group.files, place->context);
      for (Fact& fact : measured.facts) {
        // A view gets the fact as it was measured, and is renumbered as a whole.
        Fact placed = shown ? Fact(fact) : std::move(fact);
        transcripts.point_at_records(placed.evidence);
        warn_of_other_encoding(placed.evidence);
        const std::string file = file_behind(placed, group);
        add_fact(std::move(placed), group.place, file);
      }
      add_coverage(traits.name, group, measured.coverage);
      std::ranges::move(measured.warnings, std::back_inserter(evidence_.result.warnings));
      if (focus.empty() || focus == traits.name) add_assumptions(measured.assumptions);
      if (!shown) continue;
      for (const Parsed<Models>& file : group.files) place->files.push_back(file.source->name());
      evidence_.to_view.push_back(std::move(place));
    }
  }

  // Only what a fact rests on is checked: a stray byte elsewhere misleads nobody.
  void warn_of_other_encoding(const std::vector<Citation>& evidence) {
    for (const Citation& cited : evidence) {
      if (cited.unit != Citation::Unit::line || is_utf8(cited.text) ||
          !not_utf8_.insert(cited.file).second)
        continue;
      evidence_.result.warnings.push_back({cited.file, cited.line,
                                           "this line is not UTF-8, so its message may be missed; "
                                           "name the file's encoding with --encoding"});
    }
  }

  void add_assumptions(const std::vector<Assumption>& assumptions) {
    for (const Assumption& assumption : assumptions) {
      if (!assumed_.insert(assumption.summary).second) continue;
      evidence_.result.assumptions.push_back(assumption);
      if (extraction_) extraction_->add_assumption(assumption);
    }
  }

  static const std::string& file_behind(const Fact& fact, const PlaceFiles& group) {
    const bool cited = !fact.evidence.empty() && group.names.contains(fact.evidence.front().file);
    return cited ? fact.evidence.front().file : group.files.front().source->name();
  }

  void add_fact(Fact fact, const Place& place, const std::string& file) {
    check_declared(fact, registry_.book().fact_types.at(fact.type));
    if (extraction_) extraction_->add_fact(fact, file, host_map_.host(place.host), place.process);
    place_fact(fact, place, file, host_map_);
    if (read_types_.contains(fact.type))
      (*evidence_.read_facts)[{fact.type, place.host}].push_back(fact);
    evidence_.facts.push_back(std::move(fact));
  }

  void add_coverage(const std::string& kind, const PlaceFiles& group,
                    const std::vector<Span>& spans) {
    const Host& host = host_map_.host(group.place.host);
    const auto add = [&](const Span& span, const Source& source, std::int64_t lines,
                         std::int64_t unread) {
      add_fact({.type = std::string(kCoverage),
                .fields = {{"kind", kind}, {"lines", lines}, {"unread", unread}},
                .span = span},
               group.place, source.name());
    };
    std::int64_t lines = 0;
    std::int64_t unread = 0;
    for (const Parsed<Models>& file : group.files) {
      const Source& source = *file.source;
      lines += source.lines;
      unread += source.unread_lines();
      if (!spans.empty()) continue;
      const auto zoned = [&](const std::optional<Timestamp>& time) {
        return time ? std::optional(host.clock.with_zone(*time, source.name())) : file.named_time;
      };
      add(Span::event(zoned(source.hints.first_time), zoned(source.hints.last_time)), source,
          source.lines, source.unread_lines());
    }
    for (const Span& span : spans) add(span, *group.files.front().source, lines, unread);
  }

  const Request& request_;
  const Registry& registry_;
  MeasuredEvidence& evidence_;
  ParsedInputs& readings_;
  Extraction* extraction_;
  const identity::HostMap& host_map_;
  std::optional<Timestamp> bundle_time_;
  std::set<std::string> read_types_;
  std::set<std::string> assumed_;
  std::set<std::string> not_utf8_;
};

std::unique_ptr<identity::HostMap> map_hosts(const ParsedInputs& parsed, const Request& request,
                                             const Registry& registry) {
  return std::make_unique<identity::HostMap>(files_of(parsed, registry), request.overrides,
                                             registry.book().vocabulary);
}

}  // namespace

MeasuredEvidence measure_evidence(const Request& request, const Registry& registry) {
  MeasuredEvidence measured{.parsed = read_paths(request, registry.routing_order())};
  ParsedInputs& readings = measured.parsed;
  std::vector<Warning> warnings = validate_facts_files(readings, request, registry.book());
  measured.host_map = map_hosts(readings, request, registry);
  MeasureStage(measured, request, registry).run();
  std::vector<Warning>& all = measured.result.warnings;
  all.insert(all.begin(), warnings.begin(), warnings.end());
  return measured;
}

FactsFile extract(const Request& request, const Registry& registry) {
  MeasuredEvidence measured{.parsed = read_paths(request, registry.routing_order())};
  ParsedInputs& readings = measured.parsed;
  if (readings.files.empty() && !readings.facts_files.empty()) {
    throw UserError(fmt::format("{} is a facts file already", readings.facts_files.front().name));
  }
  readings.facts_files.clear();
  Extraction extraction;
  measured.host_map = map_hosts(readings, request, registry);
  MeasureStage(measured, request, registry, &extraction).run();
  FactsFile facts = extraction.take();
  VocabularyHashes hashes = hash_vocabulary(registry.book());
  facts.vocabulary = std::move(hashes.outside_packs);
  facts.packs = std::move(hashes.packs);
  facts.at = request.at;
  facts.since = measured.since;
  facts.until = request.until;
  facts.warnings = std::move(measured.result.warnings);
  return facts;
}

}  // namespace diag::pipeline
