#include "rules/chain/chains.h"

#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/strings.h"
#include "rules/by_place.h"

namespace diag::rules {
namespace {

int weight_of(const MatchedFinding& found) {
  return found.finding.severity == Severity::critical ? 3 : 1;
}

// Lays a story out as steps: the best root first, and each step right after its last cause.
class StepWriter {
 public:
  StepWriter(const std::vector<MatchedFinding>& found, const Component& component) : found_(found) {
    for (const Link& link : component.links) {
      causes_[link.effect].push_back(&link);
      effects_[link.cause].push_back(link.effect);
    }
    for (const std::size_t finding : component.findings) {
      explained_[finding] = trouble_explained_by(finding);
      if (!causes_.contains(finding)) roots_.push_back(finding);
    }
  }

  std::vector<Step> write() {
    std::vector<std::size_t> ready = worst_first(roots_);
    while (!ready.empty()) {
      const std::size_t finding = ready.back();
      ready.pop_back();
      add_step(finding);
      for (const std::size_t effect : worst_first(effects_[finding])) {
        const auto written = [&](const Link* link) { return step_of_.contains(link->cause); };
        if (std::ranges::all_of(causes_[effect], written)) ready.push_back(effect);
      }
    }
    return std::move(steps_);
  }

 private:
  int trouble_explained_by(std::size_t root) {
    std::set<std::size_t> reached = {root};
    int weight = 0;
    for (std::vector<std::size_t> pending = {root}; !pending.empty();) {
      const std::size_t finding = pending.back();
      pending.pop_back();
      // A finding's own severity says nothing about how deep a cause it is.
      if (finding != root) weight += weight_of(found_[finding]);
      for (const std::size_t effect : effects_[finding]) {
        if (reached.insert(effect).second) pending.push_back(effect);
      }
    }
    return weight;
  }

  std::vector<std::size_t> worst_first(std::vector<std::size_t> findings) {
    std::ranges::sort(findings, {}, [&](std::size_t index) {
      const MatchedFinding& found = found_[index];
      return std::tuple(!says_too_little(found), explained_[index], found.rule->role == Role::cause,
                        weight_of(found), found_.size() - index);
    });
    return findings;
  }

  std::size_t inferred_step(const Link& link) {
    const auto [entry, fresh] = inferred_.try_emplace({link.cause, link.via->rule}, steps_.size());
    if (fresh) {
      steps_.push_back({.rule = link.via->rule,
                        .host = found_[link.cause].finding.host(),
                        .summary = link.via->summary,
                        .causes = {step_of_.at(link.cause)},
                        .because = link.via->because});
    }
    return entry->second;
  }

  void add_step(std::size_t index) {
    const Finding& finding = found_[index].finding;
    Step step{.finding = index,
              .rule = finding.rule,
              .host = finding.host(),
              .summary = finding.summary,
              .evidence = finding.evidence,
              .symptom = found_[index].rule->role >= Role::symptom};
    std::vector<std::string> reasons;
    for (const Link* link : causes_[index]) {
      step.causes.push_back(link->via ? inferred_step(*link) : step_of_.at(link->cause));
      add_unique(reasons, link->weak ? link->because + " (likely, not shown)" : link->because);
      for (const Citation& joint : link->evidence) {
        if (std::ranges::count(step.evidence, joint) == 0) step.evidence.push_back(joint);
      }
    }
    const auto all_links = [&](bool Link::*flag) {
      return !step.causes.empty() &&
             std::ranges::all_of(causes_[index], [&](const Link* link) { return link->*flag; });
    };
    step.weakly_linked = all_links(&Link::weak);
    step.only_coincides = all_links(&Link::only_coincides);
    std::ranges::sort(step.causes);
    step.because = join(reasons, "; ");
    step_of_[index] = steps_.size();
    steps_.push_back(std::move(step));
  }

  const std::vector<MatchedFinding>& found_;
  std::map<std::size_t, std::vector<const Link*>> causes_;
  std::map<std::size_t, std::vector<std::size_t>> effects_;
  std::map<std::size_t, int> explained_;
  std::vector<std::size_t> roots_;
  std::map<std::size_t, std::size_t> step_of_;
  std::map<std::pair<std::size_t, std::string>, std::size_t> inferred_;
  std::vector<Step> steps_;
};

template <class Claim>
bool speaks_of(const Claim& step, const Pattern& symptom) {
  return symptom.found_in(step.rule) || symptom.found_in(step.summary) ||
         std::ranges::any_of(step.evidence,
                             [&](const Citation& cited) { return symptom.found_in(cited.text); });
}

std::vector<std::string> actions_of(const std::vector<Step>& steps,
                                    const std::vector<MatchedFinding>& found) {
  constexpr std::size_t kMostActions = 3;
  std::vector<std::string> actions;
  std::set<std::string> rules;
  for (const Step& step : steps) {
    if (!step.finding || actions.size() == kMostActions) continue;
    const Finding& finding = found[*step.finding].finding;
    const bool matters = step.causes.empty() || found[*step.finding].rule->lingers;
    if (matters && rules.insert(step.rule).second) add_unique(actions, finding.now);
  }
  return actions;
}

// Hangs a generic symptom on the deepest step of its own process that can have come before it.
bool attach_symptom(Chain& chain, std::size_t leaf, const std::vector<MatchedFinding>& found) {
  const Finding& symptom = found[leaf].finding;
  for (std::size_t index = chain.steps.size(); index-- > 0;) {
    const Step& step = chain.steps[index];
    if (!step.finding || step.symptom || step.host != symptom.host()) continue;
    const Finding& cause = found[*step.finding].finding;
    if (!same(cause.about, symptom.about) ||
        in_order(cause, symptom, kDefaultWithin, kDefaultSlack) != Truth::yes) {
      continue;
    }
    chain.steps.push_back({.finding = leaf,
                           .rule = symptom.rule,
                           .host = symptom.host(),
                           .summary = symptom.summary,
                           .causes = {index},
                           .because = "the same process at the same time; nothing more joins them",
                           .evidence = symptom.evidence,
                           .symptom = true,
                           .only_coincides = true});
    return true;
  }
  return false;
}

}  // namespace

bool mentions(const Finding& finding, const Pattern& symptom) {
  return speaks_of(finding, symptom);
}

bool explains(const Chain& chain, const Pattern& symptom) {
  return std::ranges::any_of(chain.steps,
                             [&](const Step& step) { return speaks_of(step, symptom); });
}

bool says_too_little(const MatchedFinding& root) {
  const auto* doubtful = root.finding.values["doubtful"].as<bool>();
  return root.rule->role >= Role::symptom ||
         (root.finding.general && doubtful != nullptr && *doubtful);
}

std::vector<Chain> compose_chains(const std::vector<MatchedFinding>& found,
                                  const std::vector<Component>& components) {
  const auto is_critical = [&](std::size_t index) {
    return found[index].finding.severity == Severity::critical;
  };
  std::vector<Chain> chains;
  for (const Component& component : components) {
    if (std::ranges::none_of(component.findings, is_critical)) continue;
    Chain& chain = chains.emplace_back();
    chain.steps = StepWriter(found, component).write();
    const MatchedFinding& root = found[*chain.steps.front().finding];
    chain.title = root.finding.title;
    chain.cause_known = root.rule->role == Role::cause || root.rule->conclusive;
    chain.actions = actions_of(chain.steps, found);
  }
  return chains;
}

void attach_symptoms(std::vector<Chain>& ranked, const std::vector<MatchedFinding>& found,
                     const std::vector<Component>& components) {
  ByPlace<Chain*> chains;
  for (Chain& chain : ranked) {
    for (const Step& step : chain.steps) {
      if (step.finding) chains.add(place_of(found[*step.finding].finding.about), &chain);
    }
  }
  for (const Component& component : components) {
    const std::size_t leaf = component.findings.front();
    const Finding& finding = found[leaf].finding;
    if (!component.links.empty() || found[leaf].rule->role != Role::generic ||
        finding.severity != Severity::warning)
      continue;
    const Chain* tried = nullptr;
    chains.any_at(place_of(finding.about), [&](Chain* chain) {
      return std::exchange(tried, chain) != chain && attach_symptom(*chain, leaf, found);
    });
  }
}

}  // namespace diag::rules
