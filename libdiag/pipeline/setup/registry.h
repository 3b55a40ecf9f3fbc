#pragma once

#include <future>
#include <memory>
#include <vector>

#include "evidence/ci/good_run.h"
#include "pipeline/setup/request.h"
#include "rules/load/loader.h"

namespace diag::pipeline {

// The kinds of evidence and the rules, loaded and checked against each other.
class Registry {
 public:
  using BuiltInTests = rules::BuiltInTests;

  // Throws UserError for a bad rule.
  explicit Registry(const Request& request, BuiltInTests tests = BuiltInTests::skipped);

  // Those that this request reads, in the order in which they are offered a line.
  const std::vector<const Kind*>& routing_order() const { return routing_order_; }
  // Each after those whose facts it reads.
  const std::vector<std::unique_ptr<Kind>>& kinds() const { return kinds_; }
  const Thresholds& thresholds() const { return loader_.book().thresholds; }
  // The findings and links load while the evidence is read; this waits for them.
  const rules::RuleBook& book() const {
    rules_loaded_.get();
    return loader_.book();
  }
  // What the CI logs of the request's baseline have printed.
  ci::GoodRun& good_ci_run() const { return *good_ci_run_; }

 private:
  std::unique_ptr<ci::GoodRun> good_ci_run_ = std::make_unique<ci::GoodRun>();
  std::vector<std::unique_ptr<Kind>> kinds_;
  std::vector<const Kind*> routing_order_;
  rules::Loader loader_;
  std::shared_future<void> rules_loaded_;
};

}  // namespace diag::pipeline
