#include "fuzz/targets.h"

#include <map>
#include <memory>
#include <optional>

#include "core/error.h"
#include "fuzz/bundle.h"
#include "input/files/containers.h"
#include "input/files/discovery.h"
#include "pipeline/measure.h"
#include "pipeline/run.h"
#include "report/formats.h"
#include "report/privacy/rewrite.h"
#include "rules/tools/self_test.h"

namespace diag::fuzz {
namespace {

struct Plan {
  std::string kind;  // whose reader gets the bytes
  std::string command;
  std::vector<std::string> more_formats;  // than every command has
};

// Targets with the same plan differ in their seeds. Around a GC log or a thread dump, it is the
// wrapping that takes the time.
const Plan& plan_of(std::string_view target) {
  static const std::map<std::string_view, Plan> plans = {
      {"jstack", {"jstack", "jstack", {"dot", "folded", "csv"}}},
      {"gc", {"gc", "gc", {"csv"}}},
      {"sockets", {"sockets", "sockets", {"csv"}}},
      {"klist", {"klist", "klist", {"csv"}}},
      {"pcap", {"pcap", "pcap", {"csv"}}},
      {"logs", {"logs", "logs", {"csv"}}},
      {"heap", {"heap", "heap", {"csv", "folded"}}},
      {"jfr", {"jfr", "jfr", {"folded"}}},
      {"triage", {"triage", "triage", {"github", "junit"}}},
      {"host", {"host", "diagnose"}},
      {"jvm", {"host", "diagnose"}},
      {"kubectl", {"kubectl", "diagnose"}},
      {"exports", {"gc", "diagnose"}},
      {"prefixes", {"gc", "diagnose"}},
      {"archives", {"gc", "diagnose"}},
      {"facts", {"gc", "diagnose"}},
      {"bundle", {"jstack", "diagnose"}}};
  return plans.at(target);
}

// No threads, and no look at the machine's free memory for each input.
pipeline::Request request_for(pipeline::Profile profile) {
  pipeline::Request request{.jobs = 1, .profile = std::move(profile)};
  request.options.heap.memory = Bytes{std::int64_t{1} << 30};
  return request;
}

class ReaderTarget {
 public:
  explicit ReaderTarget(const Plan& plan)
      : registry_(request_for({.kinds_read = {plan.kind}})),
        parsers_(registry_.routing_order().begin(), registry_.routing_order().end()) {
    if (plan.kind == "heap") folder_.emplace();
    registry_.book();
  }

  void run(std::string_view input) {
    const ContentVisitor visitor{
        .on_file = [&](const std::string& name, ByteStream& bytes) { read(name, bytes); },
        .on_problem = [](const std::string& /*name*/, const std::string& /*problem*/) {},
        .on_skipped = [](const std::string& /*name*/) {}};
    for (const File& file : files_in(input)) {
      if (folder_) {
        FileStream bytes(folder_->hold({file}).front());
        unpack(file.name, bytes, visitor);
      } else {
        MemoryStream bytes(file.bytes);
        unpack(file.name, bytes, visitor);
      }
    }
  }

 private:
  void read(const std::string& name, ByteStream& bytes) const {
    if (is_facts_file(name, bytes)) {
      read_facts(name, bytes);
    } else {
      read_evidence(name, bytes, parsers_, "");
    }
  }

  pipeline::Registry registry_;
  std::vector<const Parser*> parsers_;
  std::optional<Folder> folder_;  // for a heap dump, which would otherwise be copied to the disk
};

class PipelineTarget {
 public:
  explicit PipelineTarget(const Plan& plan)
      : request_(request_for(pipeline::profile_of(plan.command))),
        registry_(request_),
        outputs_(pipeline::common_formats()) {
    outputs_.insert(outputs_.end(), plan.more_formats.begin(), plan.more_formats.end());
    if (plan.command != "triage") outputs_.emplace_back(kFactsFormat);
    registry_.book();
  }

  // The input's length picks the output, so that the fuzzer reaches each.
  void run(std::string_view input) {
    pipeline::Request request = request_;
    request.paths = folder_.hold(files_in(input));
    const std::string& output = outputs_[input.size() % outputs_.size()];
    if (output == kFactsFormat) {
      // A ReadError here is a fault: diag must read whatever it writes.
      parse_facts("extracted", to_json(pipeline::extract(request, registry_)));
      return;
    }
    const report::Format& format = *report::find_format(output);
    pipeline::ask_for(format, request);
    Result result = pipeline::investigate(request, registry_);
    report::mask_secrets(result);
    if (format.name == "markdown") report::redact(result);
    format.render(result, {.command = request.profile.command, .layout = request.profile.layout});
  }

 private:
  pipeline::Request request_;
  pipeline::Registry registry_;
  std::vector<std::string> outputs_;
  Folder folder_;
};

// With no built-in rule beside the file: loading those again would take all of the time.
class RulesTarget {
 public:
  explicit RulesTarget(Depth depth) : depth_(depth) {
    const pipeline::Registry built_in({});
    tables_ = built_in.book().tables;
    for (const auto& entry : built_in.book().fact_types) fact_types_.push_back(entry.second);
  }

  void run(std::string_view input) const {
    rules::Loader loader({{"fuzz.yaml", std::string(input)}}, {}, tables_);
    loader.load_rules(types_named_in(input), {});
    if (depth_ == Depth::reader) return;
    rules::run_rule_tests(loader.book(), [](const std::string& /*file*/) { return true; });
  }

 private:
  // Copying them all would take longer than loading the file.
  std::vector<FactType> types_named_in(std::string_view input) const {
    std::vector<FactType> named;
    for (const FactType& type : fact_types_) {
      if (input.find(type.name) != std::string_view::npos) named.push_back(type);
    }
    return named;
  }

  Depth depth_;
  std::vector<TableSpec> tables_;
  std::vector<FactType> fact_types_;
};

template <class Runner>
Target allowing_refusals(std::shared_ptr<Runner> runner) {
  return [runner = std::move(runner)](std::string_view input) {
    try {
      runner->run(input);
    } catch (const UserError&) {
    }
  };
}

}  // namespace

Target make_target(std::string_view name, Depth depth) {
  if (name == "rules") return allowing_refusals(std::make_shared<RulesTarget>(depth));
  const Plan& plan = plan_of(name);
  return depth == Depth::reader ? allowing_refusals(std::make_shared<ReaderTarget>(plan))
                                : allowing_refusals(std::make_shared<PipelineTarget>(plan));
}

}  // namespace diag::fuzz
