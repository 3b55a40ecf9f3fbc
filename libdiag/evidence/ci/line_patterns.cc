#include "evidence/ci/line_patterns.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/strings.h"
#include "text/secrets.h"

namespace diag::ci {
namespace {

constexpr std::string_view kPatternsTable = "ci_signs";
constexpr std::string_view kCategoriesTable = "ci_categories";

// In the order of Meaning.
constexpr std::string_view kMeaningNames =
    "halt, cut, job-passed, job-failed, step-passed, step-failed, step, cleanup, job, next-step, "
    "marker, label, flag, ignore, command, enter, leave, tool-passed, test-passed, test-began, "
    "place, failure, "
    "summary, verdict, test-name, harmless, suspect, heading, error, hint, success";

Meaning meaning_of(const Row& row) {
  if (row.text("means").empty()) return Meaning::failure;
  const auto names = split(kMeaningNames, ", ");
  const auto name = std::ranges::find(names, row.text("means"));
  if (name != names.end()) return static_cast<Meaning>(name - names.begin());
  throw UserError(row.where, fmt::format("a line cannot mean '{}'", row.text("means")),
                  fmt::format("it can mean: {}", kMeaningNames));
}

void take_advice(const Row& row, Category& category) {
  if (!row.text("advice").empty()) category.advice = row.text("advice");
  const std::string_view retry = row.text("retry");
  if (retry.empty()) return;
  if (retry != "likely" && retry != "possible" && retry != "unlikely") {
    throw UserError(row.where, fmt::format("retry cannot be '{}'", retry),
                    "it can be: likely, possible, unlikely");
  }
  category.retry = retry;
}

Category category_named(std::string_view name, const Location& where,
                        const Vocabulary& vocabulary) {
  std::vector<std::string> names;
  for (const Row& row : vocabulary.rows(kCategoriesTable)) {
    names.emplace_back(row.text("category"));
    if (names.back() != name) continue;
    Category category{.name = names.back(), .title = std::string(row.text("title"))};
    category.survivable = row.flag("survivable");
    take_advice(row, category);
    return category;
  }
  throw UserError(where, fmt::format("there is no category '{}'", name),
                  fmt::format("add it to {}, or use: {}", kCategoriesTable, join(names)));
}

// Without this, renaming one of these rows would silently change which failure is chosen.
void require_categories(const Vocabulary& vocabulary) {
  for (const std::string_view name : {kCompileCategory, kTestCategory, kUnknownCategory}) {
    category_named(name, {}, vocabulary);
  }
}

LinePattern pattern_of(const Row& row, const Vocabulary& vocabulary) {
  LinePattern pattern{.meaning = meaning_of(row),
                      .tool = std::string(row.text("tool")),
                      .explains = row.list("explains")};
  if (const auto* before = row.cells["before"].as<std::int64_t>()) pattern.lines_before = *before;
  if (!row.text("category").empty()) {
    pattern.category = category_named(row.text("category"), row.where, vocabulary);
    take_advice(row, *pattern.category);
  } else if (!pattern.explains.empty() || row.cells["advice"].known() ||
             row.cells["retry"].known()) {
    throw UserError(row.where, "explains, advice and retry need a category");
  }
  if (const auto* wait = row.cells["wait"].as<Duration>()) pattern.long_wait = *wait;
  if (!row.text("after_wait").empty()) {
    pattern.after_wait = category_named(row.text("after_wait"), row.where, vocabulary);
  }
  for (const std::string& name : pattern.explains) category_named(name, row.where, vocabulary);
  return pattern;
}

// The set cannot say which row a bad expression came from.
[[noreturn]] void blame_row(const Vocabulary& vocabulary, const UserError& error) {
  for (const Row& row : vocabulary.rows(kPatternsTable)) {
    try {
      const PatternSet alone(row.list("pattern"));
    } catch (const UserError& own) {
      throw UserError(row.where, own.what());
    }
  }
  throw UserError(error.what());
}

}  // namespace

std::string LinePattern::capture(std::string_view group, std::string_view text) const {
  constexpr std::size_t kLongestCapture = 240;
  const auto named = std::ranges::find(groups, group, &Pattern::Group::name);
  if (named == groups.end()) return {};
  const auto found = regex->search(text);
  return found ? clip(trim((*found)[named->index]), kLongestCapture) : std::string();
}

std::size_t LinePattern::end_of_match(std::string_view text) const {
  const auto found = regex->search(text);
  return found ? found->front().data() + found->front().size() - text.data() : 0;
}

std::vector<TableSpec> LinePatterns::tables() {
  return {{std::string(kPatternsTable),
           "Lines of a CI job's log that tell how it went.",
           {{"pattern", Type::list, "may name the groups test, suite, message, path, line and step",
             true, Column::Form::pattern},
            {"means", Type::text, fmt::format("default failure; one of {}", kMeaningNames)},
            {"tool", Type::text, "what prints it"},
            {"category", Type::text, "a row of ci_categories"},
            {"explains", Type::list, "the categories that it replaces when it is in their excerpt"},
            {"before", Type::count, "how many lines before it belong to its excerpt"},
            {"closing", Type::text, "a regular expression that a heading's error matches"},
            {"wait", Type::duration, "how long a wait before it is long"},
            {"after_wait", Type::text, "its category after a long wait"},
            {"retry", Type::text, "replaces the category's"},
            {"advice", Type::text, "replaces the category's"}}},
          {std::string(kCategoriesTable),
           "The ways in which a CI job fails.",
           {{"category", Type::text, "its name", true},
            {"title", Type::text, "its name for people", true},
            {"retry", Type::text, "that a retry helps is likely, possible or unlikely", true},
            {"advice", Type::text, "what to do", true},
            {"survivable", Type::flag, "scripts often carry on after such an error"}}},
          Phrases::table()};
}

void LinePatterns::check(const Vocabulary& vocabulary) {
  require_categories(vocabulary);
  for (const Row& row : vocabulary.rows(kPatternsTable)) pattern_of(row, vocabulary);
  Phrases::check(vocabulary);
}

LinePatterns::LinePatterns(const Vocabulary& vocabulary)
    : unknown_(category_named(kUnknownCategory, {}, vocabulary)), phrases_(vocabulary) {
  require_categories(vocabulary);
  std::vector<std::string> expressions;
  for (const Row& row : vocabulary.rows(kPatternsTable)) {
    const TextList& own = row.list("pattern");
    LinePattern pattern = pattern_of(row, vocabulary);
    if (!row.text("closing").empty()) pattern.closing.emplace(row.text("closing"));
    patterns_.insert(patterns_.end(), own.size(), pattern);
    expressions.insert(expressions.end(), own.begin(), own.end());
  }
  try {
    matcher_.emplace(expressions);
  } catch (const UserError& error) {
    blame_row(vocabulary, error);
  }
  for (std::size_t index = 0; index < patterns_.size(); ++index) {
    LinePattern& pattern = patterns_[index];
    if (pattern.meaning == Meaning::flag || pattern.meaning == Meaning::label ||
        contains(expressions[index], "(?P<")) {
      pattern.groups = pattern.regex.emplace(expressions[index]).named_groups();
    }
  }
}

LinePatterns::Match LinePatterns::match(std::string_view text) const {
  Match match;
  if (text.empty() || !matcher_) return match;
  for (const int index : matcher_->found_in(text)) {
    const LinePattern& pattern = patterns_[index];
    if (!match.pattern || pattern.meaning < match.pattern->meaning) match.pattern = &pattern;
    if (!match.explanation && !pattern.explains.empty()) match.explanation = &pattern;
  }
  return match;
}

}  // namespace diag::ci
