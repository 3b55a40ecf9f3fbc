#include "triaged.h"

namespace diag::ci {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(CiRunners, LooksOnlyAtTheGitHubStepThatFailed) {
  const std::vector<Fact> failures = failures_in(
      "##[group]Run ./probe || true\nprobe.c:1:1: error: no such header\n"
      "##[group]Run make\ncart.c:2:1: error: totl undeclared\n"
      "##[error]Process completed with exit code 2.\nPost job cleanup.\nfatal: no such section\n");
  ASSERT_EQ(failures.size(), 1);
  EXPECT_EQ(failures[0].fields.text("summary"), "cart.c:2: totl undeclared");
  EXPECT_EQ(failures[0].fields.text("step"), "make");
}

TEST(CiRunners, ReadsTheSameBehindEveryClock) {
  for (const std::string prefix : kRunnerPrefixes) {
    EXPECT_EQ(cause_in(with_prefix(prefix, captured("junit"))).text("summary"),
              "CartTest.addsUp failed: java.lang.AssertionError: expected:<3> but was:<2>")
        << prefix;
  }
}

TEST(CiRunners, LeavesGitLabsCleanupOutOfTheExcerpt) {
  const Fields cause = cause_in(
      "\x1b[32;1m$ ./publish\x1b[0;m\n10%\r100%\nthe shelf is full\n"
      "section_end:17:step_script\r\x1b[0Ksection_start:17:after_script\r\x1b[0KRunning "
      "after_script\n$ ./tidy\nerror: nothing to tidy\nERROR: Job failed: exit code 1\n");
  EXPECT_THAT(*cause["excerpt"].as<TextList>(),
              ElementsAre("$ ./publish", "100%", "the shelf is full"));
  EXPECT_EQ(cause["guess"], Value(true));
}

TEST(CiRunners, TakesTheCategoryFromTheExitStatusOfASilentStep) {
  const std::string log = "$ ./load\nloading\nRunning after_script\nERROR: Job failed: exit code ";
  EXPECT_EQ(cause_in(log + "137\n").text("category"), "memory");
  EXPECT_EQ(cause_in(log + "124\n").text("category"), "timeout");
}

TEST(CiRunners, BelievesJenkinsVerdict) {
  const std::string log = "[Pipeline] sh\n+ make\ncart.c:2:1: error: bad\n[Pipeline] }\n";
  EXPECT_THAT(failures_in(log + "Finished: SUCCESS\n"), IsEmpty());
  EXPECT_EQ(cause_in(log + "Finished: FAILURE\n").text("category"), "compile");
}

TEST(CiRunners, PutsTheFirstFailedTravisCommandFirst) {
  const std::vector<Fact> failures = failures_in(
      "travis_time:start:1\r$ ./probe || true\nmake: *** [probe] Error 1\n"
      "travis_time:start:2\r$ flake8\ncart.py:1:1: F401 unused\n"
      "travis_time:start:3\rthe script's own timer\nThe command \"flake8\" exited with 1.\n"
      "travis_time:start:4\r$ go test\n--- FAIL: TestAdds (0.00s)\n"
      "The command \"go test\" exited with 1.\nDone. Your build exited with 1.\n");
  ASSERT_EQ(failures.size(), 2);
  EXPECT_EQ(failures[0].fields.text("category"), "lint");
  EXPECT_EQ(failures[0].fields["first_line"], Value(Id{3}));
  EXPECT_EQ(failures[1].fields.text("category"), "test");
}

TEST(CiRunners, ShowsWhatRanLastBeforeATimeout) {
  const Fields cause = cause_in(chatter(100) + "Cancelling nested steps due to timeout\n");
  EXPECT_EQ(cause.text("category"), "timeout");
  EXPECT_EQ(cause["first_line"], Value(Id{72}));
  EXPECT_EQ(cause["last_line"], Value(Id{101}));
}

TEST(CiRunners, ReadsTheToolsLineBehindGitHubsErrorMark) {
  const Fields cause = cause_in(
      "##[group]Run go vet\n##[error]./cart.go:3:27: undefined: totl\n"
      "##[error]Process completed with exit code 1.\n");
  EXPECT_EQ(cause.text("category"), "compile");
  EXPECT_EQ(cause.text("source_file"), "./cart.go");
}

TEST(CiRunners, FindsTheActionThatFailedWithNoExitStatus) {
  const Fields cause = cause_in(
      "##[group]Run shop/stock@v1\n##[endgroup]\n##[error]No shelf was given\n"
      "Post job cleanup.\nCleaning up orphan processes\n");
  EXPECT_EQ(cause.text("summary"), "No shelf was given");
  EXPECT_EQ(cause.text("step"), "shop/stock@v1");
}

TEST(CiRunners, ShowsTheWorkAndNotTheCleanupWhenGitLabTimesOut) {
  const std::string end = "Cleaning up project directory and file based variables\n" + chatter(40) +
                          "ERROR: Job failed: execution took longer than 1h0m0s seconds\n";
  for (const std::string warning :
       {"",
        "WARNING: step_script could not run to completion because the timeout was exceeded\n"}) {
    const std::vector<Fact> failures = failures_in(("$ ./stock\nwaiting\n" + warning).append(end));
    ASSERT_EQ(failures.size(), 1);
    EXPECT_EQ(failures[0].fields.text("category"), "timeout");
    EXPECT_THAT(*failures[0].fields["excerpt"].as<TextList>(), testing::Contains("waiting"));
  }
}

TEST(CiRunners, LeavesJenkinsSkippedStagesOutOfTheExcerpt) {
  std::string log = "[Pipeline] sh\n+ ./stock\nthe shelf is full\n";
  for (int stage = 0; stage < 20; ++stage) {
    log += "[Pipeline] { (Ship)\nStage \"Ship\" skipped due to earlier failure(s)\n[Pipeline] }\n";
  }
  log += "[Pipeline] End of Pipeline\nERROR: script returned exit code 1\nFinished: FAILURE\n";
  EXPECT_THAT(*cause_in(log)["excerpt"].as<TextList>(),
              ElementsAre("+ ./stock", "the shelf is full"));
}

TEST(CiRunners, KeepsTheOrderOfALogOfSeveralMegabytes) {
  const Fields cause = cause_in(chatter(100'000) + "cart.c:2:1: error: first\n" + chatter(100'000) +
                                "cart.c:3:1: error: second\n");
  EXPECT_EQ(cause.text("summary"), "cart.c:2: first");
  EXPECT_EQ(cause["first_line"], Value(Id{99'999}));
  EXPECT_EQ(cause["last_line"], Value(Id{100'028}));
}

}  // namespace
}  // namespace diag::ci
