#include "pipeline/baseline.h"

#include <fmt/core.h>

#include <algorithm>

#include "derive/compare/counterparts.h"
#include "pipeline/derive.h"
#include "rules/engine.h"

namespace diag::pipeline {
namespace {

// The flags that name times and hosts are about the incident, and not about the good run.
Request request_for_good_run(const Request& request) {
  if (request.baseline == "-" && std::ranges::count(request.paths, "-") > 0)
    throw UserError("--baseline -: standard input is the evidence already");
  return {.paths = {request.baseline},
          .encoding = request.encoding,
          .jobs = request.jobs,
          .profile = request.profile,
          .is_good_run = true,
          .illustrated = request.illustrated,
          .options = request.options};
}

void require_good_run(const Result& read, const Request& request, const Registry& registry) {
  const std::string& focus = request.profile.focus.kind;
  std::string wanted = "usable evidence";
  for (const auto& kind : registry.kinds()) {
    const Kind::Traits traits = kind->traits();
    if (!focus.empty() && traits.name != focus) continue;
    if (!focus.empty()) wanted = traits.noun;
    for (const Input& input : read.inputs) {
      if (std::ranges::count(input.kinds, traits.name) > 0) return;
    }
  }
  const bool failed = read.inputs.size() == 1 && read.inputs.front().unreadable &&
                      read.inputs.front().lines == 0 && !read.warnings.empty();
  throw UserError(fmt::format("--baseline {}: {}", request.baseline,
                              failed ? read.warnings.back().message : "no " + wanted + " in it"));
}

std::vector<const Fact*> addresses_of(const std::vector<Fact>& facts) {
  std::vector<const Fact*> addresses;
  addresses.reserve(facts.size());
  for (const Fact& fact : facts) addresses.push_back(&fact);
  return addresses;
}

}  // namespace

Baseline::Baseline(const Request& request, const Registry& registry)
    : evidence_(measure_evidence(request_for_good_run(request), registry)) {
  require_good_run(evidence_.result, request, registry);
  registry.good_ci_run().close();
  derive_facts(evidence_, request, registry);
  rules::diagnose(registry.book(), evidence_.facts, {request.profile.focus}, evidence_.result);
  const std::string& focus = request.profile.focus.kind;
  facts_ = addresses_of(evidence_.facts);
  std::erase_if(facts_, [&](const Fact* fact) {
    return !focus.empty() && registry.book().fact_types.at(fact->type).kind != focus;
  });
}

std::vector<const Measurements*> Baseline::match(const MeasuredEvidence& evidence) const {
  if (evidence.to_view.empty()) return {};
  const derive::compare::Counterparts counterparts(addresses_of(evidence.facts),
                                                   addresses_of(evidence_.facts));
  std::vector<const Measurements*> matched;
  for (const auto& measured : evidence.to_view) {
    std::vector<Place> places;
    std::vector<const Measurements*> candidates;
    for (const auto& good : evidence_.to_view) {
      if (good->kind != measured->kind) continue;
      places.push_back(good->context.place);
      candidates.push_back(&good->measurements);
    }
    const auto best = counterparts.of(measured->context.place, places);
    // The user has named that one file, whatever it is of.
    const bool alone = evidence_.result.inputs.size() == 1 && !candidates.empty();
    matched.push_back(best || alone ? candidates[best.value_or(0)] : nullptr);
  }
  return matched;
}

void Baseline::add_to(MeasuredEvidence& evidence) const {
  const Result& own = evidence_.result;
  Result& result = evidence.result;
  result.warnings.insert(result.warnings.end(), own.warnings.begin(), own.warnings.end());
  result.host_names.insert(result.host_names.end(), own.host_names.begin(), own.host_names.end());
  evidence.absent_files.insert(evidence_.absent_files.begin(), evidence_.absent_files.end());
}

}  // namespace diag::pipeline
