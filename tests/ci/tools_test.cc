#include "triaged.h"

namespace diag::ci {
namespace {

using testing::HasSubstr;

struct Expected {
  std::string log;
  std::string category;
  std::string summary;
};

void expect_cause(const std::string& log, const Expected& expected) {
  SCOPED_TRACE(expected.log);
  const Fields cause = cause_in(log);
  EXPECT_EQ(cause.text("category"), expected.category);
  EXPECT_THAT(std::string(cause.text("summary")), HasSubstr(expected.summary));
  EXPECT_EQ(cause["guess"], Value(false));
}

TEST(CiTools, KnowsTheReportsOfOtherTools) {
  for (const Expected& report : std::vector<Expected>{
           {"[ERROR] shop.CartTest.adds -- Time elapsed: 0.1 s <<< FAILURE!", "test",
            "CartTest.adds failed"},
           {"adds(shop.CartTest)  Time elapsed: 0.1 sec  <<< ERROR!", "test", "CartTest.adds"},
           {"[ERROR] /s/Cart.java:3:1: Unused import. [UnusedImports]", "lint", "Unused import"},
           {"e: file:///s/Cart.kt:4:2 Unresolved reference: x", "compile", "Cart.kt:4: Unres"},
           {"[error] /s/Cart.scala:4:2: not found: value x", "compile", "Cart.scala:4: not"},
           {"[info] - adds up *** FAILED ***", "test", "adds up failed"},
           {"[error] Test shop.CartTest.adds failed: 2 != 3", "test", "shop.CartTest.adds failed"},
           {"[xUnit.net 00:00:00.52]     Cart.Adds [FAIL]", "test", "Cart.Adds failed"},
           {"Test cart-adds condition:", "test", "cart-adds failed"},
           {"npm ERR! code ERESOLVE", "dependency", "ERESOLVE"},
           {"Error: LinkageError occurred\n\tjava.lang.UnsupportedClassVersionError: Cart", "setup",
            "UnsupportedClassVersionError"},
           {"no main manifest attribute, in shop.jar", "setup", "no main manifest"},
           {"fatal: [a]: FAILED! => stale\n...ignoring\nfatal: [a]: FAILED! => sold out", "setup",
            "sold out"},
           {"rake aborted!\nno price list", "setup", "no price list"},
           {"Warning, treated as error:\ncart.rst:3:Title too short", "lint", "too short"}}) {
    expect_cause(report.log + "\n", report);
  }
}

TEST(CiTools, PassesOverWhatAPassingTestPrinted) {
  const std::string passing =
      "java.lang.OutOfMemoryError: on purpose\n"
      "Sample.java:1: error: on purpose\n"
      "Tests run: 2, Failures: 0, Errors: 0, Skipped: 0\n";
  EXPECT_THAT(failures_in(passing), testing::IsEmpty());
  EXPECT_THAT(failures_in("payment FAILED\nOK (2 tests)\n"), testing::IsEmpty());
  EXPECT_EQ(cause_in(passing + "CartTest > adds FAILED\n").text("category"), "test");
  EXPECT_EQ(cause_in("CartTest > adds FAILED\n" + chatter(9) + passing).text("category"), "test");
}

TEST(CiTools, PassesOverCommitSubjectsAndErrorsThatWereIgnored) {
  for (const char* log : {"HEAD is now at d3912c8 Fix Segmentation fault in the cart\n",
                          "rm: cannot remove 'stale': No such file or directory\n+ true\n",
                          "fatal: [a]: FAILED! => stale\n...ignoring\n",
                          "fatal: No names found\nExited with code 0\n"}) {
    EXPECT_THAT(failures_in(log), testing::IsEmpty()) << log;
  }
}

TEST(CiTools, ForgivesATestThatPassedWhenRunAgain) {
  EXPECT_THAT(failures_in("CartTest > adds FAILED\nBUILD SUCCESSFUL in 3s\n"), testing::IsEmpty());
}

TEST(CiTools, ShowsTheSubtestThatFailed) {
  const Fields cause = cause_in("--- FAIL: TestCart (0.00s)\n" + chatter(50) +
                                "    --- FAIL: TestCart/empty (0.00s)\n");
  EXPECT_EQ(cause["last_line"], Value(Id{52}));
}

TEST(CiTools, PrefersTheRecapOfALongRun) {
  const std::string report =
      "FAIL in (adds-up-the-prices-of-all-items-in-the-cart) (cart.clj:12)\n";
  EXPECT_EQ(failures_in(report + chatter(300) + report).at(0).evidence.at(0).line, 302);
}

TEST(CiTools, GuessesAtWhatCameBeforeTheWrappersLastWords) {
  const Fields cause =
      cause_in(chatter(100) + "prices: cannot be empty\nmake: *** [all] Error 1\n");
  EXPECT_EQ(cause.text("summary"), "prices: cannot be empty");
  EXPECT_EQ(cause["guess"], Value(true));
}

TEST(CiTools, BlamesTheFailedTestAndNotACompileErrorThatAnotherPrinted) {
  EXPECT_EQ(cause_in("Sample.java:1: error: on purpose\nCartTest > adds FAILED\n").text("category"),
            "test");
}

TEST(CiTools, KeepsTheFailedTestsThatMavenWasToldToIgnore) {
  EXPECT_EQ(cause_in("[ERROR] adds  Time elapsed: 0 s  <<< FAILURE!\n"
                     "[ERROR] There are test failures.\n[INFO] BUILD SUCCESS\nFinished: UNSTABLE\n")
                .text("summary"),
            "adds failed");
}

TEST(CiTools, ShowsTheEndOfALongTraceback) {
  std::string log = "Traceback (most recent call last):\n";
  for (int frame = 0; frame < 50; ++frame) log += "  File \"cart.py\", line 1, in total\n";
  EXPECT_EQ(cause_in(log + "shop.Empty: no items\n").text("summary"), "shop.Empty: no items");
}

TEST(CiTools, ShowsTheLastTryOfARepeatedError) {
  std::string log;
  for (int attempt = 0; attempt < 20; ++attempt) log += "fatal: no such branch\n" + chatter(3);
  EXPECT_EQ(failures_in(log + "Exited with code 1\n").at(0).evidence.at(0).line, 77);
}

TEST(CiTools, GuessesAtTheFailedTestOfAnUnknownRunner) {
  const Fields cause =
      cause_in(chatter(50) + "[FAIL] adds up\n" + chatter(200) + "ERROR: 1 failed\n");
  EXPECT_EQ(cause.text("summary"), "[FAIL] adds up");
  EXPECT_EQ(cause["guess"], Value(true));
}

TEST(CiTools, GuessesAtTheErrorsOfAnUnknownToolWithNoVerdict) {
  for (const std::string& end : {"ERROR: the shelf is empty\n" + chatter(20),
                                 std::string("shelver: cannot stock the shelf\nstopping\n")}) {
    const Fields cause = cause_in(chatter(100) + end);
    EXPECT_THAT(std::string(cause.text("summary")), HasSubstr("the shelf"));
    EXPECT_EQ(cause["guess"], Value(true));
  }
}

TEST(CiTools, FindsNoFailureWhereAnUnknownToolCarriedOn) {
  for (const std::string& log :
       {chatter(5), "ERROR: slow mirror\n" + chatter(100), "cannot find a cache\n" + chatter(5),
        std::string("ERROR: slow mirror\nDone in 3s.\n"), std::string("3 shelves, 0 errors\n")}) {
    EXPECT_THAT(failures_in(log), testing::IsEmpty()) << log;
  }
}

}  // namespace
}  // namespace diag::ci
