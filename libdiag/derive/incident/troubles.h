#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/tone.h"
#include "derive/derivation.h"

// The general method, which needs no rule of any product; docs/investigating.md describes it.
//
//   troubles -> noise is explained -> impacts -> each impact's causes -> suspects
namespace diag::derive {

struct Trouble;

// One log with its rotated files.
struct Log {
  const Fact* stream = nullptr;
  const Fact* work = nullptr;
  std::vector<const Fact*> starts;  // each in order of time
  std::vector<const Fact*> stops;
  std::vector<const Fact*> dones;
  std::vector<const Fact*> changes;
  std::vector<Trouble*> troubles;  // by their first record, but for stops

  const Place& place() const { return stream->place; }
  std::string_view name() const { return stream->fields.text("log"); }
};

// Something in a log that is not as usual.
struct Trouble {
  enum class Sort {
    records,  // an episode of one template
    stop,     // an orderly stop, with no start after it
    silence,  // ordinary work stopped
  };
  // How well it would explain other trouble.
  enum class Weight { faint, notable, error, alarm };
  enum class Novelty {
    fresh,
    unproven,  // it was there from the start, but no ordinary work shows it to be harmless
    routine,
  };

  struct Cause {
    Trouble* trouble = nullptr;
    std::string because;
    bool shown = true;    // the evidence names the connection; otherwise it is only likely
    bool quotes = false;  // the effect only repeats what the cause threw
  };

  Sort sort = Sort::records;
  const Fact* fact = nullptr;
  Log* log = nullptr;
  // With no dates these only order the troubles of one log.
  bool dated = false;
  Timestamp first;
  Timestamp last;
  Timestamp onset;  // before `first` if work had stopped by then, as it does before a timeout
  std::int64_t count = 1;

  Tones tones;
  Weight weight = Weight::faint;
  Novelty novelty = Novelty::fresh;
  bool over = false;       // it ended, and ordinary work followed
  bool explained = false;  // by a start or an orderly stop
  bool ends_process = false;
  bool told_by_failures = false;    // of a silence: an impact says that the work fails
  std::vector<Node> peers;          // the other hosts that it names
  std::optional<Node> likely_peer;  // if it names none and has no cause
  std::optional<Cause> cause;

  const std::string& host() const { return log->place().host; }
  double number(std::string_view field) const { return fact->fields[field].number().value_or(0); }
  bool flag(std::string_view field) const {
    const auto* value = fact->fields[field].as<bool>();
    return value != nullptr && *value;
  }
  Duration usual_gap() const { return (last - first) / std::max<std::int64_t>(count - 1, 1); }
  // It only says that something else did not answer.
  bool points_outward() const {
    return sort == Sort::records && tones.has(Tone::outward) &&
           !tones.has_any({Tone::alarm, Tone::defect});
  }
  // It says that work failed, and not why.
  bool is_bare_outcome() const {
    return sort == Sort::silence ||
           (sort == Sort::records && tones.has_any({Tone::work_failed, Tone::fatal}) &&
            !tones.has_any({Tone::alarm, Tone::defect}) && !fact->fields["exception"].known());
  }
  // Before the process had done any work.
  bool at_start_up() const;
  bool is_candidate() const { return novelty != Novelty::routine && !explained; }
};

struct ProcessTroubles {
  std::vector<Trouble*> troubles;          // in their host's order
  std::vector<const Fact*> orderly_stops;  // filled by `explain_noise`
};

struct HostTroubles {
  std::vector<Log*> logs;
  std::vector<Trouble*> troubles;                    // by their first record
  std::vector<const Fact*> orderly_stops;            // filled by `explain_noise`
  std::map<std::string, ProcessTroubles> processes;  // each that has a log
  std::vector<const Fact*> container_exits;
  std::optional<Timestamp> logs_end;
  std::optional<Timestamp> evidence_end;

  const ProcessTroubles& process_of(const Trouble& trouble) const {
    return processes.at(trouble.log->place().process);
  }
  // Among this many processes, such as a node's containers, something goes wrong at any time. So
  // each is explained by its own evidence, and not by mere coincidence with the others.
  bool is_crowded() const { return processes.size() > 64; }
};

struct Investigation {
  explicit Investigation(const Premises& given);

  const Premises& premises;
  std::deque<Log> logs;
  std::deque<Trouble> troubles;
  std::map<std::string, HostTroubles> hosts;
};

// Equal for one exception with one message, wherever it is logged. Empty without an exception.
std::string exception_key(const Trouble& trouble);
// Equal for the same failure on different hosts.
std::string failure_key(const Trouble& trouble);

}  // namespace diag::derive
