#include "rules/chain/folding.h"

#include <map>
#include <set>

#include "core/likeness.h"
#include "rules/by_place.h"

namespace diag::rules {
namespace {

// Two hosts with one fault may be chance, and are as quickly read apart.
constexpr std::size_t kFewestAlikeChains = 3;

using Indexes = std::vector<std::size_t>;

class DuplicateMerger {
 public:
  explicit DuplicateMerger(const std::vector<MatchedFinding>& found) : found_(found) {}

  // The hosts that play the same part in one chain, such as the clients of one stuck server.
  void fold_branches(Chain& chain) const {
    std::vector<Step>& steps = chain.steps;
    std::vector<bool> folded(steps.size());
    for (const auto& [part, hosts] : hosts_by_part(steps)) {
      if (hosts.size() < kManyHosts) continue;
      const Indexes& first = *std::ranges::min_element(hosts);
      for (const Indexes& other : hosts) {
        for (std::size_t at = 0; &other != &first && at < other.size(); ++at) {
          stand_for(steps[first[at]], steps[other[at]]);
          folded[other[at]] = true;
        }
      }
    }
    remove_steps(steps, folded);
  }

  // The chains that grow from the same roots on different hosts, or in many processes of one, such
  // as a node's containers. Each group is in order of rank.
  std::vector<Indexes> groups_of(const std::vector<Chain>& chains) const {
    std::map<std::pair<std::string, std::string>, Indexes> on_host;
    for (std::size_t index = 0; index < chains.size(); ++index)
      on_host[{roots_of(chains[index]), chains[index].steps.front().host}].push_back(index);
    std::map<std::pair<std::string, int>, Indexes> by_roots;
    for (const auto& [where, own] : on_host) {
      std::set<std::string> processes;
      for (const std::size_t index : own) processes.insert(process_of(chains[index]));
      std::map<std::string, int> turns;
      for (const std::size_t index : own) {
        const int turn = turns[processes.size() < kManyHosts ? "" : process_of(chains[index])]++;
        by_roots[{where.first, turn}].push_back(index);
      }
    }
    std::vector<Indexes> groups;
    for (auto& [roots, group] : by_roots) {
      std::ranges::sort(group);
      // One message from two JVMs is no chance.
      const Finding& root = found_[*chains[group.front()].steps.front().finding].finding;
      const bool logged = root.general && root.values["failure"].known();
      if (group.size() >= (logged ? 2 : kFewestAlikeChains)) groups.push_back(std::move(group));
    }
    return groups;
  }

  // The pods of a workload are copies, and often the log of only one was saved. So a chain that
  // begins with a fault of another pod's chain is a part of that one.
  void fold_replicas(std::vector<Chain>& chains) const {
    std::map<std::string_view, std::vector<Chain*>> by_workload;
    for (Chain& chain : chains) {
      if (const std::string_view workload = workload_of(chain); !workload.empty())
        by_workload[workload].push_back(&chain);
    }
    for (auto& [workload, replicas] : by_workload) {
      std::ranges::stable_sort(replicas, std::greater(),
                               [](const Chain* each) { return each->steps.size(); });
      std::vector<Chain*> kept;
      for (Chain* replica : replicas) {
        const auto fuller = std::ranges::find_if(
            kept, [&](const Chain* each) { return holds_roots(*each, *replica); });
        if (fuller == kept.end()) {
          kept.push_back(replica);
          continue;
        }
        fold_into(**fuller, *replica);
        replica->steps.clear();
      }
    }
    std::erase_if(chains, [](const Chain& chain) { return chain.steps.empty(); });
  }

  // A step of `other` that the chain lacks stays a finding of its own.
  void fold_into(Chain& chain, const Chain& other) const {
    std::multimap<std::string, const Step*> unmatched;
    for (const Step& step : other.steps) unmatched.emplace(fault_in(step), &step);
    for (Step& step : chain.steps) {
      const std::string fault = fault_in(step);
      const auto match = unmatched.lower_bound(fault);
      if (match == unmatched.end() || match->first != fault) continue;
      stand_for(step, *match->second);
      unmatched.erase(match);
    }
  }

 private:
  std::string fault_in(const Step& step) const {
    return step.finding ? fault_of(found_[*step.finding].finding) : step.rule;
  }

  std::string process_of(const Chain& chain) const {
    return place_of(found_[*chain.steps.front().finding].finding.about).process;
  }

  std::string_view workload_in(const Step& step) const {
    return step.finding ? found_[*step.finding].finding.values.text("workload") : "";
  }

  std::string_view workload_of(const Chain& chain) const {
    for (const Step& step : chain.steps) {
      if (!workload_in(step).empty()) return workload_in(step);
    }
    return {};
  }

  bool holds_roots(const Chain& chain, const Chain& other) const {
    return std::ranges::all_of(other.steps, [&](const Step& root) {
      return !root.causes.empty() || std::ranges::any_of(chain.steps, [&](const Step& step) {
        return step.host != root.host && fault_in(step) == fault_in(root);
      });
    });
  }

  // A doubtful chain must not borrow the confidence of a firm one.
  std::string roots_of(const Chain& chain) const {
    std::set<std::string> roots;
    for (const Step& step : chain.steps) {
      if (step.causes.empty()) roots.insert(fault_in(step).append(workload_in(step)));
    }
    return join({roots.begin(), roots.end()}, "\n") +
           (chain.confidence == Confidence::low ? "\nlow" : "\nfirm");
  }

  // A host's part is its steps' faults, with their causes and their effects on other hosts.
  std::map<TextList, std::vector<Indexes>> hosts_by_part(const std::vector<Step>& steps) const {
    std::map<std::string, Indexes> by_host;
    Indexes turn(steps.size());
    TextList roles;
    for (std::size_t index = 0; index < steps.size(); ++index) {
      const Step& step = steps[index];
      turn[index] = by_host[step.host].size();
      by_host[step.host].push_back(index);
      roles.push_back(fault_in(step));
      for (const std::size_t cause : step.causes) {
        const bool own = steps[cause].host == step.host;
        roles[index].append(own ? " after own " : " after ");
        roles[index].append(std::to_string(own ? turn[cause] : cause));
        if (!own) roles[cause].append(" before ").append(std::to_string(index));
      }
    }
    std::map<TextList, std::vector<Indexes>> by_part;
    for (auto& [host, own] : by_host) {
      TextList part;
      for (const std::size_t index : own) part.push_back(roles[index]);
      by_part[part].push_back(std::move(own));
    }
    return by_part;
  }

  static void stand_for(Step& step, const Step& other) {
    if (other.finding) step.alike.push_back(*other.finding);
    step.alike.insert(step.alike.end(), other.alike.begin(), other.alike.end());
  }

  static void remove_steps(std::vector<Step>& steps, const std::vector<bool>& removed) {
    std::vector<Step> kept;
    Indexes moved_to(steps.size());
    for (std::size_t index = 0; index < steps.size(); ++index) {
      if (removed[index]) continue;
      moved_to[index] = kept.size();
      Indexes& causes = kept.emplace_back(std::move(steps[index])).causes;
      std::erase_if(causes, [&](std::size_t cause) { return removed[cause]; });
      for (std::size_t& cause : causes) cause = moved_to[cause];
    }
    steps = std::move(kept);
  }

  const std::vector<MatchedFinding>& found_;
};

}  // namespace

std::vector<Chain> fold_alike(std::vector<Chain> chains, const std::vector<MatchedFinding>& found) {
  const DuplicateMerger merger(found);
  for (Chain& chain : chains) merger.fold_branches(chain);
  merger.fold_replicas(chains);
  for (const Indexes& group : merger.groups_of(chains)) {
    for (const std::size_t other : std::span(group).subspan(1)) {
      merger.fold_into(chains[group.front()], chains[other]);
      chains[other].steps.clear();
    }
  }
  std::erase_if(chains, [](const Chain& chain) { return chain.steps.empty(); });
  return chains;
}

void keep_one_alike_per_host(std::vector<Chain>& chains, const std::vector<MatchedFinding>& found) {
  const auto host_of = [&](std::size_t index) { return found[index].finding.host(); };
  for (Chain& chain : chains) {
    for (Step& step : chain.steps) {
      std::set<std::string> hosts = {step.host};
      std::ranges::stable_sort(step.alike, {}, host_of);
      std::erase_if(step.alike,
                    [&](std::size_t index) { return !hosts.insert(host_of(index)).second; });
    }
  }
}

}  // namespace diag::rules
