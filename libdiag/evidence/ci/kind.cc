#include "evidence/ci/kind.h"

#include "evidence/ci/facts/failures.h"
#include "evidence/ci/parse/job_log.h"
#include "evidence/ci/view/overview.h"

namespace diag::ci {
namespace {

using Failures = std::vector<DescribedFailure>;

class CiKind final : public KindOf<Job, Failures> {
 public:
  explicit CiKind(const Options& options) : options_(options) {}

  Traits traits() const override {
    return {.name = "triage", .noun = "CI log", .lists = {"failures"}};
  }

  Routing routing() const override { return {.priority = 80, .manner = Routing::Manner::listens}; }

  std::vector<TableSpec> tables() const override { return LinePatterns::tables(); }
  void load_vocabulary(const Vocabulary& vocabulary) override { patterns_.emplace(vocabulary); }
  void check_vocabulary(const Vocabulary& vocabulary) override { LinePatterns::check(vocabulary); }
  std::vector<FactType> fact_types() const override { return failure_fact_types(); }

  std::unique_ptr<Reader> make_reader(Source& source) const override {
    return std::make_unique<JobLog>(patterns_.value(), source, options_.good_run, options_.jobs);
  }

  std::vector<Block> overview(const std::vector<Fact>& facts,
                              const std::vector<Input>& inputs) const override {
    return failures_by_cause(facts, inputs);
  }

 private:
  Failures analyse(ParsedFiles<Job> files, const MeasureContext& /*context*/,
                   Measurements& measured) const override {
    Failures failures;
    for (const Parsed<Job>& job : files)
      measure_job(job, patterns_->unknown(), failures, measured.facts);
    return failures;
  }

  void show(const Failures& failures, const Failures* /*baseline*/, const ViewContext& context,
            View& view) const override {
    if (context.detail == Detail::gauges && !failures.empty())
      view.add_gauge("rank", failures.back().fields["rank"]);
    if (context.detail != Detail::data) return;
    for (const DescribedFailure& failure : failures) {
      View::Entry& entry = view.entries.emplace_back(View::Entry{"failures", failure.log->name()});
      for (const Field& field : failure.fields) entry.data.set(field.name, field.value);
    }
  }

  Options options_;
  std::optional<LinePatterns> patterns_;
};

}  // namespace

std::unique_ptr<Kind> make_kind(const Options& options) {
  return std::make_unique<CiKind>(options);
}

}  // namespace diag::ci
