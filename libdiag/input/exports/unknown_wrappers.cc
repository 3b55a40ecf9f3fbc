#include "input/exports/unknown_wrappers.h"

#include <fmt/core.h>

#include <array>

#include "input/lines/json_depth.h"
#include "input/prefixes/prefix_stripper.h"
#include "text/pattern.h"

namespace diag::exports {
namespace {

// Lines that begin their own line when nothing wraps them.
struct HiddenEvidence {
  std::string_view what;
  Pattern behind_something;
  int fewest;
  int lines_for_each;  // in a file of nothing else, one of so many lines is such
};

bool has_level(std::string_view text) {
  static const Pattern level(R"((?i)\b(?:trace|debug|info|warn|warning|error|fatal)\b)");
  return level.found_in(text);
}

bool hides(const HiddenEvidence& evidence, std::string_view head) {
  if (!evidence.behind_something.found_in(head)) return false;
  PrefixStripper stripper(file_prefixes_of(head));
  int lines = 0;
  int found = 0;
  for (const std::string_view text : split(head, "\r\n")) {
    Line line{.text = text, .number = ++lines, .whole = text};
    stripper.strip(line);
    std::string_view rest = line.text;
    for (bool first = true; const auto match = evidence.behind_something.search(rest);
         first = false) {
      const auto before = static_cast<std::size_t>(match->front().data() - rest.data());
      // A record with a level of its own merely quotes another.
      if (first && has_level(rest.substr(0, before + 1))) break;
      ++found;
      rest.remove_prefix(before + match->front().size());
    }
  }
  return found >= evidence.fewest && found * evidence.lines_for_each >= lines;
}

}  // namespace

std::optional<std::string> why_export_is_refused(std::string_view head) {
  if (contains(head.substr(0, 200), "---") && contains(head, "\ninsertId: ") &&
      contains(head, "\nlogName: ")) {
    return "Cloud Logging's YAML is not read; export it with --format=json";
  }
  if (contains(head.substr(0, 200), "<results") && contains(head, "_raw")) {
    return "Splunk's XML is not read; export it as JSON or CSV";
  }
  static const Pattern entries(
      R"re((?s)(?:\n +"(?:textPayload|jsonPayload|logStreamName)": .*){3})re");
  if (entries.found_in(head))
    return "a log platform's export below other text is not read; save the export alone";
  return std::nullopt;
}

std::optional<std::string> why_wrapper_hides_evidence(std::string_view head) {
  static const std::array<HiddenEvidence, 4> kinds = {{
      {"a GC log",
       Pattern(
           R"(\S[ \t|,;"]+(?:\[[^\]\s]+ *\])+\[gc[ ,\]]|[^:\s][ \t|,;"]+(?:\d{4}-\S+: )?\d+\.\d{3}: \[(?:Full )?GC )"),
       5, 10},
      {"a thread dump", Pattern(R"([^\s>][ \t|,;"]+java\.lang\.Thread\.State: )"), 2, 40},
      {"a log",
       Pattern(
           R"(\S[ \t|,;"]+\[?\d{4}-\d\d-\d\d[ T][\d:.,]+\S* +(?:\[[^\]]*\] +)?\[?(?:DEBUG|INFO|WARN|ERROR))"),
       5, 10},
      {"stack traces", Pattern(R"(\S *"\\tat [\w./$]+\()"), 5, 20},
  }};
  try {
    for (const HiddenEvidence& evidence : kinds) {
      if (!hides(evidence, head)) continue;
      return fmt::format(
          "not understood: it holds {} in a wrapper that diag does not know, so findings may be "
          "missing; cut the wrapper off its lines",
          evidence.what);
    }
  } catch (const JsonTooDeep&) {
    return std::nullopt;  // reading it says so
  }
  return std::nullopt;
}

}  // namespace diag::exports
