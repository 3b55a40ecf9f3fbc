#include "incident/investigate.h"

#include <fmt/core.h>

#include "core/text.h"
#include "incident/context.h"
#include "incident/heartbeats.h"
#include "incident/survey.h"
#include "incident/timeline.h"
#include "rules/engine.h"
#include "rules/explain.h"

namespace diag::incident {
namespace {

Survey placed_survey(const Request& request, const Knowledge& knowledge) {
  Survey surveyed = survey(request, knowledge);
  const identity::Directory directory(std::move(surveyed.hosts));
  for (Fact& fact : surveyed.facts) {
    for (Field& field : fact.fields) {
      if (auto* node = field.value.as<Node>())
        node->place = directory.find(node->name, fact.place.host);
    }
  }
  if (request.kind.empty()) review_heartbeats(surveyed, directory.hosts().size(), request);
  return surveyed;
}

}  // namespace

Result investigate(const Request& request, const Knowledge& knowledge) {
  rules::Question question{request.kind, request.at, request.since, request.until};
  question.with_causes = request.options.ci.triage;
  if (!request.symptom.empty()) question.symptom.emplace(request.symptom);
  Survey surveyed = placed_survey(request, knowledge);
  Result& result = surveyed.result;
  rules::diagnose(knowledge.book(), surveyed.facts, question, result);
  if (request.options.ci.triage) result.blocks = ci::overview(surveyed.facts, result.inputs);
  if (request.timeline) {
    result.blocks.insert(result.blocks.begin(), timeline(result.findings, surveyed.facts));
  }
  add_exhibits(std::move(surveyed.exhibits), result);
  if (request.illustrated) {
    result.context = read_context(result, surveyed.absent_files, request.encoding);
  }
  return std::move(result);
}

Result explain(const std::string& rule, const Request& request, const Knowledge& knowledge) {
  const rules::FindingRule& named = rule_named(rule, knowledge);
  Survey surveyed = placed_survey(request, knowledge);
  surveyed.result.blocks = rules::explain(named, surveyed.facts);
  return std::move(surveyed.result);
}

std::optional<std::string> lack_of_evidence(const Result& result, const Request& request,
                                            const Knowledge& knowledge) {
  std::string wanted = "usable evidence";
  std::vector<std::string> instead;
  for (const auto& kind : knowledge.kinds()) {
    const Kind::Traits traits = kind->traits();
    if (traits.name == request.kind) wanted = traits.noun;
    const auto holder = std::ranges::find_if(result.inputs, [&](const Input& input) {
      return std::ranges::count(input.kinds, traits.name) > 0;
    });
    if (holder == result.inputs.end()) continue;
    if (request.kind.empty() || traits.name == request.kind) return std::nullopt;
    instead.push_back(fmt::format("{} looks like: {}", holder->file, traits.noun));
  }
  if (instead.empty()) {
    const auto has_text = [](const Input& input) { return input.unread_lines > 0; };
    const bool may_be_ci = request.kind.empty() && std::ranges::any_of(result.inputs, has_text);
    return fmt::format("no {} in the input{}", wanted,
                       may_be_ci ? ". For a CI job's log, try 'diag triage'" : "");
  }
  return fmt::format("no {} in the input; {}. Try 'diag diagnose'", wanted, join(instead, "; "));
}

const rules::FindingRule& rule_named(const std::string& id, const Knowledge& knowledge) {
  if (const rules::FindingRule* rule = knowledge.book().find(id)) return *rule;
  std::vector<std::string> ids;
  for (const rules::FindingRule& rule : knowledge.book().findings) ids.push_back(rule.id);
  throw UserError(fmt::format("there is no rule '{}'\n  {}", id, rules::suggest(id, ids)));
}

}  // namespace diag::incident
