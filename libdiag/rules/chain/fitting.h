#pragma once

#include <map>
#include <string>
#include <vector>

#include "rules/match/findings.h"

// Rules advise for a fault that goes on in a live process. This fits their advice to the evidence.
namespace diag::rules {

// The tables that say what a command would capture, and what a word in capitals stands for.
std::vector<TableSpec> fitting_tables();

// It borrows the findings.
class AdviceFitter {
 public:
  AdviceFitter(const RuleBook& book, const std::vector<MatchedFinding>& found,
               const FactIndex& facts, const Diction& diction);

  // Replaces advice for a state that is gone, and completes the commands in the rest.
  void fit(MatchedFinding& found) const;

  // False if the command needs a process that has ended. Otherwise completes it.
  bool fit(NextCapture& capture, const MatchedFinding* about) const;
  // The evidence has what the command would capture.
  bool is_at_hand(const NextCapture& capture) const;

 private:
  bool has_ended(const Finding& finding) const;
  std::string completed(std::string_view command, const std::string& host,
                        const Finding* about) const;
  std::string with_hosts_named(std::string_view advice, const Finding& finding) const;

  const RuleBook& book_;
  const FactIndex& facts_;
  const Diction& diction_;
  ByPlace<const Finding*> ends_;  // of processes
};

}  // namespace diag::rules
