#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/block.h"
#include "core/result.h"
#include "core/strings.h"
#include "evidence/ci/line_patterns.h"
#include "evidence/ci/view/overview.h"

namespace diag::ci {
namespace {

using SameCause = std::vector<const Fact*>;

bool is_guess(const Fact& failure) {
  return *failure.fields["guess"].as<bool>();
}

// Runs of one failure differ in their times, ports and ids. The digits of a test's name stay.
std::string cause_of(const Fact& failure) {
  const std::string category(failure.fields.text("category"));
  const TextList& tests = *failure.fields["tests"].as<TextList>();
  if (!tests.empty()) return category + " " + *std::ranges::min_element(tests);
  std::string summary(failure.fields.text("summary"));
  std::erase_if(summary, is_digit);
  return category + " " + summary;
}

// The cause with the most logs first.
std::vector<SameCause> group_by_cause(const std::vector<Fact>& facts) {
  std::vector<SameCause> groups;
  std::map<std::string, std::size_t> group_at;
  for (const Fact& fact : facts) {
    if (fact.type != "ci.failure" || fact.fields["rank"].number() != 1) continue;
    const auto [entry, fresh] = group_at.try_emplace(cause_of(fact), groups.size());
    if (fresh) groups.emplace_back();
    groups[entry->second].push_back(&fact);
  }
  std::ranges::stable_sort(groups, std::greater(), &SameCause::size);
  return groups;
}

std::string first_few(TextList names) {
  constexpr std::ptrdiff_t kShown = 8;
  const std::ptrdiff_t others = std::ssize(names) - kShown;
  if (others <= 0) return join(names);
  names.resize(kShown);
  return fmt::format("{} and {} more", join(names), others);
}

std::string_view retry_sentence(std::string_view retry) {
  if (retry == "likely") return "A retry is likely to help.";
  return retry == "possible" ? "A retry may help." : "Nothing suggests that a retry would help.";
}

Block headline(const SameCause& group, bool several_logs) {
  const Fact& failure = *group.front();
  const Fields& fields = failure.fields;
  Paragraph body;
  if (is_guess(failure)) body.lines.emplace_back("This is a guess: no rule knows this failure.");
  if (several_logs) {
    TextList logs;
    for (const Fact* each : group) logs.emplace_back(each->fields.text("log"));
    body.lines.push_back(
        fmt::format("In {}: {}", counted(std::ssize(logs), "log"), first_few(logs)));
  }
  if (fields["step"].known()) body.lines.push_back(fmt::format("Step: {}", fields.text("step")));
  const TextList& tests = *fields["tests"].as<TextList>();
  if (tests.size() > (fields.text("category") == kTestCategory ? 1 : 0)) {
    body.lines.push_back("Failed tests: " + first_few(tests));
  }
  if (const auto* lines = fields["discounted"].as<std::int64_t>()) {
    body.lines.push_back(fmt::format("Discounted: {} of trouble that the good run printed too",
                                     counted(*lines, "line")));
  }
  body.lines.push_back(
      fmt::format("{} {}", retry_sentence(fields.text("retry")), fields.text("advice")));
  return {fmt::format("{}: {}", fields.text("title"), fields.text("summary")), std::move(body)};
}

Block excerpt_of(const Fields& fields) {
  const std::string log(fields.text("log"));
  return {fmt::format("{}:{}-{}", log, to_text(fields["first_line"]), to_text(fields["last_line"])),
          Excerpt{log, fields["first_line"].as<Id>()->number, *fields["excerpt"].as<TextList>()}};
}

Block later_failures(const Fact& first, const std::vector<Fact>& facts) {
  Paragraph body;
  for (const Fact& fact : facts) {
    const Fields& fields = fact.fields;
    if (fact.type != first.type || &fact == &first) continue;
    if (fields.text("log") != first.fields.text("log")) continue;
    body.lines.push_back(fmt::format("Lines {}-{}: {}{}: {}", to_text(fields["first_line"]),
                                     to_text(fields["last_line"]), fields.text("title"),
                                     is_guess(fact) ? " (a guess)" : "", fields.text("summary")));
  }
  return {"Also failed", std::move(body)};
}

TextList logs_without_failure(const std::vector<SameCause>& groups,
                              const std::vector<Input>& inputs) {
  std::set<std::string_view> failed;
  for (const SameCause& group : groups) {
    for (const Fact* failure : group) failed.insert(failure->fields.text("log"));
  }
  TextList logs;
  for (const Input& input : inputs) {
    if (!input.kinds.empty() && !failed.contains(input.file)) add_unique(logs, input.file);
  }
  return logs;
}

}  // namespace

std::vector<Block> failures_by_cause(const std::vector<Fact>& facts,
                                     const std::vector<Input>& inputs) {
  const std::vector<SameCause> groups = group_by_cause(facts);
  const bool several_logs = groups.size() > 1 || (groups.size() == 1 && groups.front().size() > 1);
  std::vector<Block> blocks;
  if (groups.size() > 1) {
    Table causes{{"logs", "category", "retry helps", "cause"}};
    for (const SameCause& group : groups) {
      const Fields& fields = group.front()->fields;
      causes.rows.push_back({group.size(), fields["category"], fields["retry"], fields["summary"]});
    }
    blocks.push_back({counted(std::ssize(groups), "cause"), std::move(causes)});
  }
  for (const SameCause& group : groups) {
    blocks.push_back(headline(group, several_logs));
    blocks.push_back(excerpt_of(group.front()->fields));
    if (several_logs) continue;
    Block later = later_failures(*group.front(), facts);
    if (!std::get<Paragraph>(later.body).lines.empty()) blocks.push_back(std::move(later));
  }
  if (const TextList passed = logs_without_failure(groups, inputs);
      !groups.empty() && !passed.empty()) {
    blocks.push_back(
        {"No failure in " + counted(std::ssize(passed), "log"), Paragraph{{first_few(passed)}}});
  }
  return blocks;
}

}  // namespace diag::ci
