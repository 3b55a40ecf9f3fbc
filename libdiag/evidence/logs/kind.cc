#include "evidence/logs/kind.h"

#include "evidence/logs/facts/facts.h"
#include "evidence/logs/facts/statement_facts.h"
#include "evidence/logs/parse/log_reader.h"
#include "evidence/logs/view/detail.h"

namespace diag::logs {
namespace {

class LogsKind : public KindOf<LogSummary, ProcessLogs> {
 public:
  explicit LogsKind(const Options& options)
      : no_signatures_(options.no_signatures),
        all_statements_(options.all_statements),
        latency_units_(options.latency_units),
        jobs_(options.jobs) {
    if (!options.log_format.empty()) custom_layout_.emplace(options.log_format);
    known_.zone = options.zone;
  }

  Traits traits() const override { return {.name = "logs", .noun = "log", .lists = {"logs"}}; }

  Routing routing() const override { return {.priority = 20, .manner = Routing::Manner::fallback}; }

  std::vector<TableSpec> tables() const override {
    return {Signatures::events_table(),
            Signatures::table(),
            Products::table(),
            ToneReader::table(),
            {"clients",
             "Which servers an exception may be about, where its package does not say.",
             {{"thrown", Type::text, "what its class's name starts with", true},
              {"servers", Type::list,
               "words in the names of those servers' logs or of their folders", true}}}};
  }

  void load_vocabulary(const Vocabulary& vocabulary) override {
    known_.signatures = Signatures(vocabulary.rows("signatures"), vocabulary.rows("events"));
    std::vector<Row> tones = vocabulary.rows("tones");
    if (no_signatures_) {
      known_.signatures.match_nothing();
      std::erase_if(tones, [](const Row& row) { return !row.pack.empty(); });
    }
    known_.tones = ToneReader(tones);
    known_.servers_of.clear();
    for (const Row& row : vocabulary.rows("clients"))
      known_.servers_of.emplace_back(row.text("thrown"), row.list("servers"));
    known_.products = Products(vocabulary);
  }

  std::vector<FactType> fact_types() const override {
    std::vector<FactType> types;
    for (const auto& part :
         {error_fact_types(), silence_fact_types(), stream_fact_types(), statement_fact_types(),
          traffic_fact_types(), std::vector{template_fact_type(), shift_fact_type()},
          known_.signatures.fact_types()}) {
      types.insert(types.end(), part.begin(), part.end());
    }
    return types;
  }

  std::unique_ptr<Reader> make_reader(Source& source) const override {
    return std::make_unique<LogReader>(known_, custom_layout_ ? &*custom_layout_ : nullptr, jobs_,
                                       source);
  }

 private:
  ProcessLogs analyse(ParsedFiles<LogSummary> files, const MeasureContext& context,
                      Measurements& measured) const override {
    std::vector<DatedLog> logs;
    for (const Parsed<LogSummary>& file : files) logs.emplace_back(file, context);
    add_event_facts(logs, known_.signatures, measured);
    add_silence_facts(logs, context, measured.facts);
    for (const DatedLog& log : logs) {
      add_error_facts(log, measured.facts);
      measured.coverage.push_back(log.span());
      report_dating(log, measured);
      if (const std::int64_t forgotten = log.summary().forgotten_records; forgotten > 0) {
        measured.warnings.push_back({log.source().name(), std::nullopt,
                                     "too many different messages; the templates of " +
                                         counted(forgotten, "older record") + " are left out"});
      }
    }
    std::vector<Stream> streams = streams_of(logs, context);
    add_stream_facts(streams, measured.facts);
    if (all_statements_) add_statement_facts(streams, measured.facts);
    add_template_facts(streams, known_.signatures, context, measured.facts);
    std::vector<Served> served = served_in(streams, latency_units_, context, measured.assumptions);
    for (const Served& each : served) {
      add_traffic_facts(each, measured.facts);
      add_shift_facts(each, streams, context.thresholds, measured.facts);
    }
    return {std::move(logs), std::move(streams), std::move(served)};
  }

  void show(const ProcessLogs& logs, const ProcessLogs* /*baseline*/, const ViewContext& context,
            View& view) const override {
    add_detail(logs, context, view);
  }

  static void report_dating(const DatedLog& log, Measurements& measured) {
    const Dating& dating = log.dating();
    const std::string& file = log.source().name();
    if (!dating.assumption.empty()) {
      measured.assumptions.push_back({file + " " + dating.assumption, "--at"});
    }
    if (const std::string change = log.assumed_clock_change(); !change.empty()) {
      measured.assumptions.push_back({file + " " + change, "--tz"});
    }
    if (!dating.problem.empty()) measured.warnings.push_back({file, std::nullopt, dating.problem});
  }

  bool no_signatures_;
  bool all_statements_;
  std::vector<UnitChoice> latency_units_;
  unsigned jobs_;
  std::optional<CustomLayout> custom_layout_;
  LogVocabulary known_;
};

}  // namespace

std::unique_ptr<Kind> make_kind(const Options& options) {
  return std::make_unique<LogsKind>(options);
}

}  // namespace diag::logs
