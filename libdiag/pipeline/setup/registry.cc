#include "pipeline/setup/registry.h"

#include <iterator>

#include "evidence/ci/kind.h"
#include "evidence/cluster/kind.h"
#include "evidence/database/kind.h"
#include "evidence/gc/kind.h"
#include "evidence/heap/kind.h"
#include "evidence/host/kind.h"
#include "evidence/jfr/kind.h"
#include "evidence/jvm/kind.h"
#include "evidence/kubernetes/kind.h"
#include "identity/clocks.h"
#include "identity/path_hints.h"
#include "pipeline/setup/dependencies.h"

namespace diag::pipeline {
namespace {

packets::Options capture_options(const Request& request) {
  packets::Options options = request.options.packets;
  const identity::HostClock clock{.zone = identity::zone_of_every_host(request.overrides)};
  if (const auto since = window_start(request)) options.since = clock.with_zone(*since);
  if (request.until) options.until = clock.with_zone(*request.until);
  if (!options.since) options.last = request.window;
  return options;
}

jfr::Options recording_options(const Request& request) {
  jfr::Options options = request.options.jfr;
  options.since = window_start(request);
  options.until = request.until;
  options.jobs = jobs_of(request);
  // A recording is read before its host is known, so only a zone for all hosts can apply.
  const auto& zones = request.overrides.zones;
  if (!zones.empty() && zones.back().first.empty())
    options.zone = identity::parse_zone(zones.back().second);
  return options;
}

// The registry: a new kind of evidence is one line here. The order decides nothing but that of
// the facts.
std::vector<std::unique_ptr<Kind>> make_kinds(const Request& request, ci::GoodRun& good_ci_run) {
  KindOptions options = request.options;
  const unsigned jobs = jobs_of(request);
  options.heap.jobs = jobs;
  options.logs.jobs = jobs;
  if (!request.baseline.empty()) options.logs.all_statements = true;
  options.logs.zone = identity::zone_of_every_host(request.overrides);
  std::vector<std::unique_ptr<Kind>> kinds;
  kinds.push_back(jvm::make_kind());
  kinds.push_back(database::make_kind());
  kinds.push_back(cluster::make_kind());
  kinds.push_back(kubernetes::make_kind());
  kinds.push_back(host::make_kind());
  kinds.push_back(logs::make_kind(options.logs));
  kinds.push_back(sockets::make_kind(options.sockets));
  kinds.push_back(kerberos::make_kind(options.kerberos));
  kinds.push_back(packets::make_kind(capture_options(request)));
  kinds.push_back(threads::make_kind(options.threads));
  kinds.push_back(gc::make_kind());
  kinds.push_back(heap::make_kind(options.heap));
  kinds.push_back(jfr::make_kind(recording_options(request)));
  kinds.push_back(
      ci::make_kind({.jobs = jobs, .good_run = request.baseline.empty() ? nullptr : &good_ci_run}));
  return kinds;
}

std::vector<TableSpec> tables_of(const std::vector<std::unique_ptr<Kind>>& kinds) {
  std::vector<TableSpec> tables = {identity::path_words_table()};
  for (const auto& kind : kinds) {
    for (TableSpec& table : kind->tables()) {
      const bool shared = std::ranges::count(tables, table.name, &TableSpec::name) > 0;
      if (!shared) tables.push_back(std::move(table));
    }
  }
  return tables;
}

std::vector<rules::RuleFile> user_rule_files(const std::vector<std::string>& folders) {
  std::vector<rules::RuleFile> files;
  for (const std::string& folder : folders) {
    std::ranges::move(rules::read_rule_files(folder), std::back_inserter(files));
  }
  return files;
}

}  // namespace

Registry::Registry(const Request& request, BuiltInTests tests)
    : kinds_(make_kinds(request, *good_ci_run_)),
      loader_(user_rule_files(request.rule_folders), rules::built_in_rule_files(tests),
              tables_of(kinds_)) {
  loader_.load_thresholds(request.tuning);
  thresholds().check_against_handles();
  std::vector<FactType> fact_types;
  for (const auto& kind : kinds_) {
    const std::string name = kind->traits().name;
    if (request.profile.reads(name)) {
      kind->load_vocabulary(loader_.vocabulary());
      routing_order_.push_back(kind.get());
    } else {
      kind->check_vocabulary(loader_.vocabulary());
    }
    for (FactType& type : kind->fact_types()) {
      type.kind = name;
      fact_types.push_back(std::move(type));
    }
  }
  for (const derive::Derivation& derivation : derive::derivations()) {
    for (FactType type : derivation.makes) {
      type.kind = derivation.kind;
      fact_types.push_back(std::move(type));
    }
  }
  check_declared_reads(kinds_, fact_types);
  sort_for_measuring(kinds_);
  std::ranges::stable_sort(routing_order_, std::greater(),
                           [](const Kind* kind) { return kind->routing().priority; });
  rules_loaded_ = std::async([this, fact_types = std::move(fact_types), tuning = request.tuning] {
    loader_.load_rules(fact_types, tuning);
  });
  // A mistake of the user's should show at once, not after a long read.
  const rules::Tuning& tuning = request.tuning;
  if (!request.rule_folders.empty() || !tuning.settings.empty() || !tuning.disabled.empty()) {
    rules_loaded_.get();
  }
}

}  // namespace diag::pipeline
