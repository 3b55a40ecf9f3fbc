#include "evidence/ci/facts/failures.h"

#include <fmt/core.h>

#include "core/strings.h"
#include "text/quantities.h"
#include "text/secrets.h"

namespace diag::ci {
namespace {

// "cart.c:4: expected expression"
std::string text_of(const Message& message) {
  const std::string_view path = message.path;
  const std::string_view file = path.substr(path.find_last_of("/\\") + 1);
  if (file.empty() || message.text.empty() || contains(message.text, path)) return message.text;
  std::string_view text = message.text;
  if (text.starts_with("error: ")) text.remove_prefix(std::string_view("error: ").size());
  return fmt::format("{}{}{}: {}", file, message.line.empty() ? "" : ":", message.line, text);
}

std::string failed_tests_text(const std::vector<std::string>& tests) {
  if (tests.size() == 1) return tests.front() + " failed";
  return fmt::format("{} and {} failed", tests.front(),
                     counted(std::ssize(tests) - 1, "other test"));
}

// From the outside in: "addsUp failed: cannot load the prices: prices.csv is missing".
std::string summary_of(const Failure& failure, const Category& category) {
  constexpr std::size_t kLongestOuterMessage = 160;
  std::vector<std::string> parts;
  if (category.name == kTestCategory && !failure.tests.empty()) {
    parts.push_back(failed_tests_text(failure.tests));
  }
  std::string outer = clip(failure.outer_message, kLongestOuterMessage);
  while (outer.ends_with('.') || outer.ends_with(':')) outer.pop_back();
  if (!outer.empty()) parts.push_back(std::move(outer));
  if (!failure.message.text.empty()) parts.push_back(text_of(failure.message));
  if (parts.empty()) return clip(trim(failure.passage.key.text), kLongestOuterMessage);
  if (failure.waited > Duration::zero()) parts.back() += " after " + to_text(Value(failure.waited));
  return join(parts, ": ");
}

std::string source_file_of(const Failure& failure) {
  const std::string& path = failure.message.path;
  return path.empty() || path.starts_with('/') ? path : failure.directory + path;
}

// A retry is advised only where the log shows trouble that passes.
std::string retry_of(const Failure& failure, const Category& category) {
  if (failure.guess) return "unlikely";
  return failure.comes_and_goes && category.retry == "unlikely" ? "possible" : category.retry;
}

Value text_if_any(const std::string& text) {
  return text.empty() ? Value() : Value(text);
}

Fields fields_of(const Failure& failure, const Category& unknown) {
  const Category& category = failure.category ? *failure.category : unknown;
  TextList excerpt;
  for (const ShownLine& line : failure.passage.lines) excerpt.push_back(line.text);
  return {{"category", category.name},
          {"title", category.title},
          {"summary", summary_of(failure, category)},
          {"guess", failure.guess},
          {"retry", retry_of(failure, category)},
          {"advice", category.advice},
          {"tool", text_if_any(failure.message.tool)},
          {"step", text_if_any(failure.step)},
          {"tests", failure.tests},
          {"source_file", text_if_any(source_file_of(failure))},
          {"source_line", parse_value(failure.message.line, Type::id).value_or(Value())},
          {"first_line", Id{failure.passage.lines.front().number}},
          {"last_line", Id{failure.passage.lines.back().number}},
          {"excerpt", std::move(excerpt)}};
}

}  // namespace

std::vector<FactType> failure_fact_types() {
  return {{"ci.failure",
           "Why a step of a CI job failed.",
           {{"log", Type::text, "the job's log"},
            {"rank", Type::count, "1 for the log's most likely cause"},
            {"category", Type::text, "a row of ci_categories"},
            {"title", Type::text, "the category, for people"},
            {"summary", Type::text, "the failed tests, and the innermost message"},
            {"guess", Type::flag, "no sign knows this failure"},
            {"retry", Type::text, "that a retry helps is likely, possible or unlikely"},
            {"advice", Type::text, "what to do"},
            {"tool", Type::text, "what reported it"},
            {"step", Type::text, "the command that failed"},
            {"tests", Type::list, "the first 100 failed tests"},
            {"source_file", Type::text, "the file that the tool blames"},
            {"source_line", Type::id, "the line in that file"},
            {"first_line", Type::id, "where the excerpt begins in the log"},
            {"last_line", Type::id, "where it ends"},
            {"excerpt", Type::list, "its lines"},
            {"discounted", Type::count, "lines of trouble that the good run printed too"},
            {"thread_dump", Type::flag, "the log holds a thread dump"},
            {"gc_log", Type::flag, "the log holds GC lines"}}}};
}

void measure_job(const Parsed<Job>& job, const Category& unknown,
                 std::vector<DescribedFailure>& described, std::vector<Fact>& facts) {
  const Source& source = *job.source;
  int rank = 0;
  for (const Failure& failure : job.model->failures) {
    Fields fields = fields_of(failure, unknown);
    fields.set("rank", ++rank);
    if (job.model->discounted) fields.set("discounted", *job.model->discounted);
    described.push_back({&source, fields});
    fields.set("log", source.name());
    const ShownLine& key = failure.passage.key;
    facts.push_back({.type = "ci.failure",
                     .fields = std::move(fields),
                     // A job has failed by its end, whenever the cause was printed.
                     .span = Span::state(source.hints.last_time, source.hints.last_time),
                     .evidence = {source.cite(key.number, key.text)}});
  }
}

}  // namespace diag::ci
