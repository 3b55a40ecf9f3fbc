#include "rules/chain/confidence.h"

#include <algorithm>
#include <set>

#include "rules/by_place.h"
#include "rules/chain/general_steps.h"
#include "rules/chain/routine.h"

namespace diag::rules {
namespace {

std::pair<Confidence, std::string> confidence_of(const Chain& chain, const MatchedFinding& root,
                                                 bool overshadowed) {
  const FindingRule& rule = *root.rule;
  const std::vector<Step>& steps = chain.steps;
  if (!chain.rank.active) return {Confidence::low, "it was over before the incident's time"};
  if (says_too_little(root)) return {Confidence::low, "only a symptom shows, not its cause"};
  if (rule.conclusive && (chain.rank.reaches_impact || !overshadowed))
    return {Confidence::high, "the evidence proves the first step by itself"};
  if (overshadowed && (rule.role != Role::cause || steps.size() == 1 || is_general(root))) {
    return {Confidence::low, "it may be one more effect of a chain above"};
  }
  if (rule.role != Role::cause)
    return {Confidence::medium, "what caused the first step is not in the evidence"};
  if (is_general(root))
    return {Confidence::medium,
            "the first step is the earliest new trouble before the impact; no rule knows it"};
  if (std::ranges::any_of(steps, [](const Step& step) { return !step.finding; })) {
    return {Confidence::medium, "a step is inferred, not seen"};
  }
  const auto follows_firmly = [](const Step& step) {
    return std::ranges::count(step.causes, 0) > 0 && !step.weakly_linked && !step.only_coincides;
  };
  std::set<std::string> files;
  for (const Step& step : steps) {
    for (const Citation& cited : step.evidence) files.insert(cited.file);
  }
  if (std::ranges::none_of(steps, follows_firmly) || files.size() < 2) {
    return {Confidence::medium, "no second file shows what the first step led to"};
  }
  return {Confidence::high, "a first cause and its effects are seen, in more than one file"};
}

// The gravest and earliest message that a good run lacks is a rival to any root that is a guess.
bool leaves_out_foremost(const Chain& chain, const std::vector<MatchedFinding>& found) {
  const MatchedFinding& root = found[*chain.steps.front().finding];
  if (root.rule->conclusive || (root.rule->role == Role::cause && !is_general(root))) return false;
  // Clocks differ between hosts, and a request is stamped before its error.
  const auto came_first = [&](const Finding& rival) {
    const auto& start = root.finding.span.start;
    const std::chrono::seconds slack(rival.observer == root.finding.observer ? 0 : 2);
    return !start || !rival.span.start || *rival.span.start + slack <= *start;
  };
  return std::ranges::any_of(found, [&](const MatchedFinding& rival) {
    const auto* foremost = rival.finding.values["foremost"].as<bool>();
    const auto cites = [&](const Step& step) { return is_cited_by(rival.finding, step.evidence); };
    return foremost != nullptr && *foremost && came_first(rival.finding) &&
           std::ranges::none_of(chain.steps, cites);
  });
}

}  // namespace

void judge_confidence(std::vector<Chain>& chains, const std::vector<MatchedFinding>& found) {
  ByPlace<const Node*> troubled;
  for (Chain& chain : chains) {
    const MatchedFinding& root = found[*chain.steps.front().finding];
    const bool overshadowed = troubled.any_at(place_of(root.finding.about), [&](const Node* about) {
      return same(*about, root.finding.about);
    });
    std::tie(chain.confidence, chain.confidence_reason) = confidence_of(chain, root, overshadowed);
    if (&chain == chains.data() && chain.confidence != Confidence::low &&
        leaves_out_foremost(chain, found)) {
      chain.confidence = Confidence::low;
      chain.confidence_reason = "a message that the good run lacks came first; see the suspects";
    }
    for (const Step& step : chain.steps) {
      if (!step.finding) continue;
      const Node& about = found[*step.finding].finding.about;
      troubled.add(place_of(about), &about);
    }
  }
}

}  // namespace diag::rules
