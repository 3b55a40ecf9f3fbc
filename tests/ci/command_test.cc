#include <algorithm>

#include "evidence/ci/line_patterns.h"
#include "triaged.h"

namespace diag::ci {
namespace {

using test::run_diag;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* kTimeout = "Cancelling nested steps due to timeout\n";
constexpr const char* kHostileLog =
    "a,b.c:1:1: error: 100%0A <b>&\"]]> \a\x1b]0;title\a\xff\xef\xbf\xbf\n"
    "::add-mask::x\nsay ##[stop-commands]x [[ATTACHMENT|secret.txt]]\n";

TEST(TriageCommand, LeadsWithTheCause) {
  const test::Outcome outcome = run_diag({"triage", "-"}, captured("junit"));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, StartsWith("Failed test: CartTest.addsUp failed: "));
}

TEST(TriageCommand, FindsNoFailureInAJobThatPassedWithErrorsInItsLog) {
  const test::Outcome outcome =
      run_diag({"triage", "-"},
               "2026-03-14 19:30:05,120 ERROR [main] shop.Cart - on purpose\n"
               "java.lang.OutOfMemoryError: Java heap space\n\tat shop.Cart.fill(Cart.java:3)\n"
               "Tests run: 2, Failures: 0, Errors: 0, Skipped: 0\n[INFO] BUILD SUCCESS\n");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, StartsWith("NO FAILURE"));
}

TEST(TriageCommand, NamesTheLogsThatHoldNoFailure) {
  const test::Outcome outcome = run_diag({"triage", test::project_path("tests/ci/data/ctest.log"),
                                          test::project_path("tests/ci/data/ctest-passed.log")});
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("No failure in 1 log"), HasSubstr("ctest-passed.log")));
}

TEST(TriageCommand, ExplainsATimeoutByTheDeadlockInItsLog) {
  const test::Outcome outcome = run_diag({"triage", "-"}, captured("deadlock") + kTimeout);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out,
              AllOf(StartsWith("ROOT CAUSE"), HasSubstr(" 2  "), HasSubstr("Hang or timeout")));
}

TEST(TriageCommand, SeesTheDeadlockBehindEveryRunnersPrefix) {
  for (const std::string prefix : kRunnerPrefixes) {
    EXPECT_THAT(run_diag({"triage", "-"}, with_prefix(prefix, captured("deadlock") + kTimeout)).out,
                AllOf(StartsWith("ROOT CAUSE"), HasSubstr("Hang or timeout")))
        << prefix;
  }
}

TEST(TriageCommand, ExplainsACancelledJobByTheDeadlockInItsLog) {
  const std::string log = captured("deadlock") + "##[error]The operation was canceled.\n";
  EXPECT_THAT(run_diag({"triage", "-"}, log).out, StartsWith("ROOT CAUSE"));
}

TEST(TriageCommand, NamesLaterFailedStepsAfterTheExcerpt) {
  const std::string failed = "##[error]Process completed with exit code 1.\n";
  const std::string out =
      run_diag({"triage", "-"}, captured("javac") + failed + captured("junit") + failed).out;
  EXPECT_THAT(out, StartsWith("Compile error"));
  EXPECT_THAT(out.substr(out.find("Also failed")), HasSubstr("CartTest.addsUp failed"));
}

TEST(TriageCommand, WritesTheHeadlineOfAStepSummaryOnce) {
  const std::string out = run_diag({"triage", "--format", "markdown", "-"}, captured("junit")).out;
  EXPECT_THAT(out, StartsWith("## Failed test: CartTest.addsUp failed: "));
  EXPECT_EQ(out.find("Failed test"), out.rfind("Failed test"));
}

TEST(TriageCommand, GivesEveryLogOfOneCauseItsOwnExcerptInAReport) {
  const test::Scratch logs;
  logs.write("a.log", "first\n" + captured("javac"));
  logs.write("b.log", "second\n" + captured("javac"));
  EXPECT_THAT(
      run_diag({"triage", "--format", "junit", logs.path()}).out,
      AllOf(HasSubstr("first\n"), HasSubstr("second\n"), HasSubstr("Retry helps: unlikely")));
}

TEST(TriageCommand, DoesNotExplainATimeoutByAnotherJobsDeadlock) {
  const test::Scratch logs;
  logs.write("a.log", captured("deadlock") + "Finished: SUCCESS\n");
  logs.write("b.log", chatter(3) + kTimeout);
  EXPECT_THAT(run_diag({"triage", logs.path()}).out, StartsWith("Hang or timeout"));
}

TEST(TriageCommand, GroupsLogsByCause) {
  const test::Scratch logs;
  logs.write("1/job.log", captured("gcc"));
  logs.write("2/job.log", captured("junit"));
  logs.write("3/job.log", chatter(9) + captured("junit"));
  const std::string out = run_diag({"triage", logs.path()}).out;
  EXPECT_THAT(out, AllOf(StartsWith("2 causes"), HasSubstr("In 2 logs")));
  EXPECT_LT(out.find("Failed test:"), out.find("Compile error:"));
}

TEST(TriageCommand, LearnsATeamsOwnFailure) {
  const test::Scratch rules;
  const std::string row = "version: 1\nvocabulary:\n  ci_signs:\n    - {pattern: ";
  rules.write("ours.yaml", row + "'^no free rig', category: runner, advice: Book a rig.}\n");
  EXPECT_THAT(run_diag({"triage", "--rules", rules.path(), "-"}, "no free rig\n").out,
              HasSubstr("A retry is likely to help. Book a rig."));
  for (const std::string bad : {"'('}\n", "a, means: doom}\n", "a, category: doom}\n"}) {
    rules.write("ours.yaml", row + bad);
    const test::Outcome outcome = run_diag({"triage", "--rules", rules.path(), "-"}, "a\n");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("ours.yaml:4"));
  }
}

TEST(Categories, ThoseThatTheCodeNamesMustExist) {
  const auto all_but = [](std::string_view missing) {
    Vocabulary vocabulary;
    for (const std::string name : {"compile", "test", "unknown"}) {
      if (name != missing) vocabulary.add("ci_categories", {.cells = {{"category", name}}});
    }
    return vocabulary;
  };
  EXPECT_NO_THROW(LinePatterns::check(all_but("")));
  for (const std::string name : {"compile", "test", "unknown"}) {
    const auto names_it = testing::ThrowsMessage<UserError>(HasSubstr("'" + name + "'"));
    EXPECT_THAT([&] { LinePatterns::check(all_but(name)); }, names_it);
    EXPECT_THAT([&] { const LinePatterns loaded(all_but(name)); }, names_it);
  }
}

TEST(TriageCommand, WritesOneAnnotationThatLogTextCannotEscape) {
  const std::string out = run_diag({"triage", "--format", "github", "-"}, kHostileLog).out;
  EXPECT_THAT(out,
              AllOf(StartsWith("::error file=a%2Cb.c,line=1,title=Compile error::"),
                    HasSubstr("100%250A"), HasSubstr("%0A::add-mask::x"), Not(HasSubstr("##["))));
  EXPECT_EQ(std::ranges::count_if(out, [](unsigned char c) { return c < ' '; }), 1);
}

TEST(TriageCommand, WritesJUnitXmlThatLogTextCannotEscape) {
  const test::Scratch logs;
  logs.write("failed.log", kHostileLog);
  logs.write("passed.log", "Job succeeded\n");
  EXPECT_THAT(
      run_diag({"triage", "--format", "junit", logs.path()}).out,
      AllOf(HasSubstr(R"(tests="2" failures="1")"), HasSubstr("passed.log\"/>"),
            HasSubstr("&lt;b&gt;&amp;&quot;]]&gt;"), Not(HasSubstr("\a")), Not(HasSubstr("\xff")),
            Not(HasSubstr("\xef\xbf\xbf")), Not(HasSubstr("[[ATTACHMENT|"))));
}

}  // namespace
}  // namespace diag::ci
