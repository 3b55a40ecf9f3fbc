#include "pipeline/view.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <span>

#include "pipeline/transcripts.h"
#include "pipeline/views/lanes.h"

namespace diag::pipeline {
namespace {

// One kind's blocks about one process or host.
struct DetailSection {
  std::string heading;
  std::vector<std::string> files;
  std::vector<Block> blocks;
};

// Each with its rank in the order of citation.
std::map<std::string, std::size_t> cited_files(const Result& result) {
  std::map<std::string, std::size_t> files;
  const auto add = [&](const std::vector<Citation>& evidence) {
    for (const Citation& cited : evidence) files.emplace(cited.file, files.size());
  };
  for (const Chain& chain : result.chains) {
    for (const Step& step : chain.steps) add(step.evidence);
  }
  for (const Finding& finding : result.findings) {
    if (finding.severity != Severity::info) add(finding.evidence);
  }
  return files;
}

std::vector<std::string> most_cited(const Result& result) {
  constexpr std::size_t kMostFiles = 100;
  const std::map<std::string, std::size_t> ranks = cited_files(result);
  std::vector<std::string> files(std::min(kMostFiles, ranks.size()));
  for (const auto& [file, rank] : ranks) {
    if (rank < files.size()) files[rank] = file;
  }
  return files;
}

// Appends each under its heading, in the order in which the chains cite their files. Those that no
// chain or warning cites come last, under a minor heading.
void add_sections(std::vector<DetailSection> sections, Result& result) {
  const std::map<std::string, std::size_t> cited = cited_files(result);
  const auto first_citation = [&](const DetailSection& section) {
    std::size_t first = cited.size();
    for (const std::string& file : section.files) {
      if (const auto rank = cited.find(file); rank != cited.end())
        first = std::min(first, rank->second);
    }
    return first;
  };
  std::ranges::stable_sort(sections, {}, first_citation);
  constexpr std::size_t kMostSections = 100;
  const std::size_t shown = std::min(kMostSections, sections.size());
  for (DetailSection& section : std::span(sections).first(shown)) {
    const bool minor = first_citation(section) == cited.size();
    result.blocks.push_back({section.heading, Heading{minor}});
    std::ranges::move(section.blocks, std::back_inserter(result.blocks));
  }
  if (shown < sections.size()) {
    result.blocks.push_back(
        {fmt::format("{} more", sections.size() - shown), Heading{.minor = true}});
    result.blocks.push_back({"", Paragraph{{"Diagnose a host's folder alone to see all of it."}}});
  }
}

std::string name_of(const Place& place) {
  return place.process.empty() ? place.host : place.host + ", " + place.process;
}

void add_entry(View::Entry& entry, const identity::HostMap::Host& host, Result& result) {
  if (entry.time) entry.time = host.clock.with_zone(*entry.time, entry.file);
  entry.data.set("file", entry.file).set("host", host.name).set("time", entry.time);
  const auto list = std::ranges::find(result.detail, entry.list, &DetailList::key);
  if (list == result.detail.end()) throw std::logic_error("undeclared list " + entry.list);
  list->entries.push(std::move(entry.data));
}

}  // namespace

void add_views(MeasuredEvidence& evidence, const ShownFacts& derived, const Baseline* baseline,
               const Request& request, const Registry& registry) {
  Result& result = evidence.result;
  const bool all_kinds = request.profile.focus.kind.empty();
  for (const auto& kind : registry.kinds()) {
    const Kind::Traits traits = kind->traits();
    if (!is_shown(traits, request)) continue;
    for (const std::string& list : traits.lists) result.detail.push_back({list});
    if (all_kinds) continue;
    std::ranges::move(kind->overview(evidence.facts, result.inputs),
                      std::back_inserter(result.blocks));
  }
  const Transcripts transcripts(evidence.parsed.files);
  std::vector<DetailSection> sections;
  const std::vector<std::string> cited = most_cited(result);
  LaneGatherer lanes(result, request.illustrated ? evidence.facts : std::span<const Fact>());
  const std::vector<const Measurements*> good =
      baseline ? baseline->match(evidence)
               : std::vector<const Measurements*>(evidence.to_view.size());
  for (const auto& measured : evidence.to_view) {
    const Place& place = measured->context.place;
    ViewContext context{
        request.detail, measured->measurements.facts, {}, request.illustrated, cited};
    if (const auto own = derived.find(place.host); own != derived.end())
      context.derived = own->second;
    View view = measured->kind->view(measured->measurements,
                                     good[&measured - evidence.to_view.data()], context);
    transcripts.renumber(view, measured->files);
    std::ranges::move(view.warnings, std::back_inserter(result.warnings));
    for (View::Entry& entry : view.entries)
      add_entry(entry, evidence.host_map->host(place.host), result);
    if (!view.gauges.empty()) result.gauges[place.host] = std::move(view.gauges);
    if (view.blocks.empty()) continue;
    transcripts.point_at_records(view.blocks);
    lanes.offer(place, view.blocks);
    if (all_kinds) {
      sections.push_back({name_of(place) + ": " + measured->kind->traits().noun, measured->files,
                          std::move(view.blocks)});
      continue;
    }
    if (evidence.to_view.size() > 1) result.blocks.push_back({name_of(place), Heading{}});
    std::ranges::move(view.blocks, std::back_inserter(result.blocks));
  }
  add_sections(std::move(sections), result);
  if (auto block = lanes.finish()) result.blocks.insert(result.blocks.begin(), std::move(*block));
}

}  // namespace diag::pipeline
