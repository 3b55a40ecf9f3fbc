#include "pipeline/run.h"

#include <fmt/core.h>

#include "core/strings.h"
#include "derive/compare/usual_findings.h"
#include "pipeline/baseline.h"
#include "pipeline/measure.h"
#include "pipeline/view.h"
#include "pipeline/views/changes.h"
#include "pipeline/views/context.h"
#include "pipeline/views/timeline.h"
#include "rules/engine.h"
#include "rules/tools/explain.h"

namespace diag::pipeline {
namespace {

std::span<const Fact* const> facts_of(const std::optional<Baseline>& baseline) {
  return baseline ? std::span(baseline->facts()) : std::span<const Fact* const>();
}

}  // namespace

Result investigate(const Request& request, const Registry& registry) {
  rules::Question question{.focus = request.profile.focus,
                           .at = request.at,
                           .until = request.until,
                           .window_may_be_empty = request.is_probe};
  if (!request.symptom.empty()) question.symptom.emplace(request.symptom);
  std::optional<Baseline> baseline;
  if (!request.baseline.empty()) {
    baseline.emplace(request, registry);
    question.in_good_run = [&](const std::vector<const Finding*>& findings) {
      return derive::compare::usual_findings(findings, baseline->findings(), registry.thresholds());
    };
  }
  MeasuredEvidence evidence = measure_evidence(request, registry);
  question.since = evidence.since;
  // The evidence may be in another zone, as a capture is in UTC.
  const identity::HostClock clock{.zone = identity::zone_of_every_host(request.overrides)};
  if (question.since) question.since = clock.with_zone(*question.since);
  if (question.until) question.until = clock.with_zone(*question.until);
  if (evidence.hosts.size() == 1 && !evidence.hosts.front().named)
    question.unnamed_host = evidence.hosts.front().name;
  const ShownFacts derived = derive_facts(evidence, request, registry, facts_of(baseline));
  Result& result = evidence.result;
  rules::diagnose(registry.book(), evidence.facts, question, result);
  if (baseline) {
    baseline->add_to(evidence);
    add_changes(evidence.facts, request, result);
  }
  if (request.timeline) result.blocks.push_back(timeline(result, evidence.facts));
  add_views(evidence, derived, baseline ? &*baseline : nullptr, request, registry);
  if (request.illustrated) {
    result.context = read_context(result, evidence.absent_files, request.encoding);
  }
  return std::move(result);
}

Result explain(const std::string& rule, const Request& request, const Registry& registry) {
  const rules::FindingRule& named = rule_named(rule, registry);
  std::optional<Baseline> baseline;
  if (!request.baseline.empty()) baseline.emplace(request, registry);
  MeasuredEvidence evidence = measure_evidence(request, registry);
  derive_facts(evidence, request, registry, facts_of(baseline));
  evidence.result.blocks = rules::explain(named, evidence.facts);
  return std::move(evidence.result);
}

std::optional<std::string> lack_of_evidence(const Result& result, const Request& request,
                                            const Registry& registry) {
  // A log that was rotated a moment ago, or a journal with nothing new.
  const auto is_empty = [](const Input& input) {
    return input.kinds.empty() && input.unread_lines == 0 && (!input.unreadable || input.lines > 0);
  };
  if (request.is_probe && (request.since || request.window) && !result.inputs.empty() &&
      std::ranges::all_of(result.inputs, is_empty))
    return std::nullopt;
  const std::string& focus = request.profile.focus.kind;
  std::string wanted = "usable evidence";
  std::vector<std::string> instead;
  for (const auto& kind : registry.kinds()) {
    const Kind::Traits traits = kind->traits();
    if (traits.name == focus) wanted = traits.noun;
    const auto holder = std::ranges::find_if(result.inputs, [&](const Input& input) {
      return std::ranges::count(input.kinds, traits.name) > 0;
    });
    if (holder == result.inputs.end()) continue;
    if (focus.empty() || traits.name == focus) return std::nullopt;
    add_unique(instead, fmt::format("{} looks like: {}", holder->file, traits.noun));
  }
  if (instead.empty()) {
    const auto has_text = [](const Input& input) { return input.unread_lines > 0; };
    const bool may_be_ci = focus.empty() && std::ranges::any_of(result.inputs, has_text);
    return fmt::format("no {} in the input{}", wanted,
                       may_be_ci ? ". For a CI job's log, try 'diag triage'" : "");
  }
  return fmt::format("no {} in the input; {}. Try 'diag diagnose'", wanted, join(instead, "; "));
}

const rules::FindingRule& rule_named(const std::string& id, const Registry& registry) {
  if (const rules::FindingRule* rule = registry.book().find(id)) return *rule;
  std::vector<std::string> ids;
  for (const rules::FindingRule& rule : registry.book().findings) ids.push_back(rule.id);
  throw UserError(fmt::format("there is no rule '{}'\n  {}", id, rules::suggest(id, ids)));
}

}  // namespace diag::pipeline
