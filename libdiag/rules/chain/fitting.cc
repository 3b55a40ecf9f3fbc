#include "rules/chain/fitting.h"

#include <fmt/core.h>

#include <set>

#include "core/strings.h"
#include "rules/shell_words.h"
#include "text/pattern.h"

namespace diag::rules {
namespace {

constexpr std::string_view kAtHandTable = "at_hand";
constexpr std::string_view kStandInTable = "command_words";

bool needs_live_process(std::string_view text) {
  static const Pattern live(
      R"(\b(?:jcmd|jstack|jstat|jmap|lsof -nP -p|kill -)|/proc/(?:\d+|PID|\{pid\})/|(?:--pid|-p) (?:\d+|PID|\{pid\}))");
  return live.found_in(text);
}

bool advises_on_live_process(std::string_view advice) {
  static const Pattern live(
      R"((?i)\brestart (?:the|it)\b|\b(?:take|save) (?:\w+ ){0,3}dumps?\b|take load off|move traffic off)");
  return needs_live_process(advice) || live.found_in(advice);
}

// It reads the evidence, wherever that lies.
bool runs_anywhere(std::string_view command) {
  return command.starts_with("less ") || contains(command, "LOGFILE") ||
         (command.starts_with("diag ") && !command.starts_with("diag collect") &&
          !command.starts_with("diag watch"));
}

// Empty unless all of the host's facts that have the field agree.
std::string only_value(const FactIndex& facts, const Row& row, const std::string& host) {
  std::set<std::string> values;
  for (const IndexedFact& fact : facts.on_host(row.text("fact"), host)) {
    if (const Value& value = fact.fields[row.text("field")]; value.known())
      values.insert(to_text(value));
  }
  return values.size() == 1 ? *values.begin() : "";
}

}  // namespace

std::vector<TableSpec> fitting_tables() {
  return {{std::string(kAtHandTable),
           "Commands that are not advised where the host's evidence has what they would capture.",
           {{"command", Type::text, "a regular expression that finds such a command", true},
            {"fact", Type::text, "what the evidence then gives", true},
            {"field", Type::text, "a count in that fact"},
            {"least", Type::count, "the count that is enough"}}},
          {std::string(kStandInTable),
           "Words in commands that stand for a value. Each is filled in if the host has just one.",
           {{"word", Type::text, "in capitals", true},
            {"fact", Type::text, "where the value is", true},
            {"field", Type::text, "its field", true}}}};
}

AdviceFitter::AdviceFitter(const RuleBook& book, const std::vector<MatchedFinding>& found,
                           const FactIndex& facts, const Diction& diction)
    : book_(book), facts_(facts), diction_(diction) {
  for (const MatchedFinding& each : found) {
    if (each.rule->has_tag("ends-process") && each.finding.severity != Severity::info)
      ends_.add(place_of(each.finding.about), &each.finding);
  }
}

bool AdviceFitter::has_ended(const Finding& finding) const {
  return ends_.any_at(place_of(finding.about), [&](const Finding* each) {
    const Finding& end = *each;
    const auto when = latest(end.span.start, end.span.end);
    const bool other_pid = end.pid && finding.pid && end.pid != finding.pid;
    const bool later = !when || !finding.span.start || *when + kDefaultSlack >= *finding.span.start;
    return same(end.about, finding.about) && !other_pid && later;
  });
}

bool AdviceFitter::is_at_hand(const NextCapture& capture) const {
  return std::ranges::any_of(book_.vocabulary.rows(kAtHandTable), [&](const Row& row) {
    const auto is_enough = [&](const IndexedFact& fact) {
      return row.text("field").empty() ||
             fact.fields[row.text("field")].number() >= row.cells["least"].number();
    };
    return std::ranges::any_of(facts_.on_host(row.text("fact"), capture.host), is_enough) &&
           Pattern(std::string(row.text("command"))).found_in(capture.command);
  });
}

std::string AdviceFitter::completed(std::string_view command, const std::string& host,
                                    const Finding* about) const {
  static const Pattern capitals(R"(\b[A-Z][A-Z_]{2,}\b)");
  std::string done;
  while (const auto match = capitals.search(command)) {
    const std::string_view word = match->front();
    done += command.substr(0, word.data() - command.data());
    command.remove_prefix(word.data() + word.size() - command.data());
    std::string value;
    if (word == "LOGFILE" && about && !about->evidence.empty()) {
      const std::string& file = about->evidence.front().file;
      value = file.substr(0, file.find('!'));
    }
    for (const Row& row : book_.vocabulary.rows(kStandInTable)) {
      if (value.empty() && row.text("word") == word) value = only_value(facts_, row, host);
    }
    if (value.empty()) {
      done += word;
    } else {
      append_shell_word(done, value);
    }
  }
  return done.append(command);
}

// "Save a dump: `jcmd 7 ...`" becomes "Save a dump (on web1): `jcmd 7 ...`".
std::string AdviceFitter::with_hosts_named(std::string_view advice, const Finding& finding) const {
  static const Pattern command(": `([^`]+)`");
  std::string named;
  while (const auto match = command.search(advice)) {
    const std::string_view words = advice.substr(0, match->front().data() - advice.data());
    named += words;
    const bool says_where = finding.host() == diction_.unnamed_host || runs_anywhere(match->back());
    if (!says_where) named += fmt::format(" (on {})", finding.host());
    named += fmt::format(": `{}`", completed(match->back(), finding.host(), &finding));
    advice.remove_prefix(words.size() + match->front().size());
  }
  return named.append(advice);
}

void AdviceFitter::fit(MatchedFinding& found) const {
  Finding& finding = found.finding;
  const auto* cleared = finding.values["cleared"].as<bool>();
  const bool ended = has_ended(finding);
  const TextTemplate& afterwards = found.rule->afterwards;
  if (!afterwards.empty() && (ended || (cleared != nullptr && *cleared))) {
    finding.now =
        fmt::format("{}{}", ended ? "The process has ended; start it again if nothing has. " : "",
                    afterwards.render_advice(found.scope(), diction_));
  } else if (ended && !found.rule->has_tag("ends-process") &&
             advises_on_live_process(finding.now)) {
    finding.now =
        "The process has ended since. Start it again if nothing has; until the lasting fix is "
        "made, this will come back.";
  }
  if (ended && needs_live_process(finding.confirm)) finding.confirm.clear();
  finding.now = with_hosts_named(finding.now, finding);
  finding.confirm = completed(finding.confirm, finding.host(), &finding);
}

bool AdviceFitter::fit(NextCapture& capture, const MatchedFinding* about) const {
  const Finding whole_host{.about = {capture.host, Place{capture.host}}};
  if (needs_live_process(capture.command) && has_ended(about ? about->finding : whole_host))
    return false;
  capture.command = completed(capture.command, capture.host, about ? &about->finding : nullptr);
  return true;
}

}  // namespace diag::rules
