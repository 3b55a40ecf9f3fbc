// Real output of real tools. Many of these runs hold a test that passes while printing errors.
#include "triaged.h"

namespace diag::ci {
namespace {

struct Build {
  std::string log;
  std::string category;
  std::string summary;
  std::string shown;  // in the excerpt
  TextList tests;
};

void expect_causes(const std::vector<Build>& builds) {
  for (const Build& build : builds) {
    SCOPED_TRACE(build.log);
    const Fields cause = cause_in(captured(build.log));
    EXPECT_EQ(cause.text("category"), build.category);
    EXPECT_EQ(cause["guess"], Value(false));
    EXPECT_THAT(std::string(cause.text("summary")), testing::HasSubstr(build.summary));
    EXPECT_THAT(*cause["excerpt"].as<TextList>(),
                testing::Contains(testing::HasSubstr(build.shown)));
    EXPECT_EQ(*cause["tests"].as<TextList>(), build.tests);
  }
}

TEST(CiBuilds, MavenAndSurefire) {
  expect_causes({
      {"maven-compile", "compile", "Cart.java:1: cannot find symbol", "totl"},
      {"maven-dependency", "dependency", "Could not resolve", "shop:prices:jar:7"},
      {"maven-network", "network", "Could not resolve", "prices-7.pom"},
      {"maven", "dependency", "Non-resolvable parent POM", "shop:base"},
      {"surefire-junit4",
       "test",
       "1 other test",
       "no rate",
       {"CartTest.addsUp", "CartTest.addsTax"}},
      {"surefire-junit5", "test", "addsUp failed", "but was: <2>", {"addsUp"}},
      {"surefire-memory", "memory", "Java heap space", "hoards", {"CartTest.hoards"}},
      {"surefire-test-timeout", "timeout", "100 milliseconds", "dawdles", {"CartTest.dawdles"}},
      {"surefire-timeout", "timeout", "There was a timeout", "Running shop.CartTest"},
      {"surefire-crash", "crash", "The forked VM terminated", "Process Exit Code: 3"},
  });
}

TEST(CiBuilds, Gradle) {
  expect_causes({
      {"gradle-compile", "compile", "Cart.java:1: cannot find symbol", "totl"},
      {"gradle-dependency", "dependency", "Could not resolve", "shop:prices:7"},
      {"gradle-network", "network", "Connection refused", "shop:prices:7"},
      {"gradle-test", "test", "addsUp failed", "CartTest.java:5", {"CartTest > addsUp"}},
      {"gradle-memory", "memory", "OutOfMemoryError", "hoards", {"CartTest > hoards"}},
      {"gradle-crash", "crash", "exit value 3", ":test"},
      {"gradle-timeout", "timeout", "Timeout has been exceeded", ":dawdle"},
      {"gradle-task", "setup", "the shelf is empty", ":stock"},
      {"gradle-script", "setup", "Could not find method shelve()", "line: 8"},
  });
}

TEST(CiBuilds, JavaWithoutEither) {
  expect_causes({
      {"javac", "compile", "Cart.java:1: incompatible types", "^"},
      {"ant", "compile", "Cart.java:1: incompatible types", "^"},
      {"junit", "test", "addsUp failed", "but was:<2>", {"CartTest.addsUp"}},
  });
}

TEST(CiBuilds, CAndCpp) {
  expect_causes({
      {"gcc", "compile", "cart.c:1: ", "totl"},
      {"linker", "compile", "undefined reference to `total'", "main"},
      {"cmake", "setup", "did not find one", "FindPrices.cmake"},
      {"make-disk-full", "disk", "No space left", "cc -S"},
      {"make-syntax", "setup", "Makefile:2: missing separator", "Stop."},
      {"make-crash", "crash", "Segmentation fault", "./crash"},
      {"gfortran", "compile", "Invalid character in name", "cart.f90:2"},
      {"gfortran-crash", "crash", "above upper bound", "At line 4"},
      {"ctest-crash", "crash", "SegFault", "crashes", {"crashes"}},
      {"googletest", "test", "AddsUp failed", "Which is: 2", {"Cart.AddsUp"}},
      {"ctest", "test", "totals failed", "***Failed", {"totals"}},
      {"ctest-output", "test", "1 other test", "Which is: 2", {"cart", "Cart.AddsUp"}},
      {"ctest-timeout", "timeout", "waits", "***Timeout", {"waits"}},
  });
}

TEST(CiBuilds, GoAndRust) {
  expect_causes({
      {"go-build", "compile", "cart.go:3: undefined: totl", "shop/cart"},
      {"go-network", "network", "connection refused", "prices"},
      {"go-test", "test", "TestAddsUp", "got 2, want 3", {"TestAddsUp", "TestAddsUp/two_items"}},
      {"go-timeout", "timeout", "timed out after 1s", "TestWaits"},
      {"rustc", "compile", "mismatched types", "src/lib.rs"},
      {"cargo-dependency", "dependency", "failed to get `prices`", "Cargo.toml"},
      {"cargo-test", "test", "adds_up failed", "left: 2", {"adds_up"}},
      {"cargo-nocapture", "test", "adds_up failed", "left: 2", {"adds_up"}},
  });
}

TEST(CiBuilds, FindsABlamedFileInTheFolderThatMakeHadEntered) {
  const std::string log = captured("make-subfolder");
  EXPECT_EQ(cause_in(log).text("source_file"), "/tmp/shop/cart/cart.c");
  const std::string beside = "make[1]: Entering directory '/tmp/shop/till'\n";
  EXPECT_EQ(cause_in(beside + log).text("source_file"), "cart.c");
}

TEST(CiBuilds, Python) {
  expect_causes({
      {"python", "crash", "KeyError: 'total'", "Traceback"},
      {"pytest", "test", "1 other", "assert 2 == 3", {"test_adds_up[2]", "TestTax.test_adds_tax"}},
      {"pytest-import", "dependency", "No module named", "import", {"test_cart.py"}},
      {"unittest", "test", "adds_up", "2 != 3", {"test_adds_up (test_cart.CartTest.test_adds_up)"}},
  });
}

TEST(CiBuilds, Node) {
  expect_causes({
      {"node", "test", "adds up failed", "2 == 3", {"adds up"}},
      {"node-spec", "test", "adds up failed", "2 == 3", {"adds up"}},
      {"node-crash", "crash", "totl is not defined", "cart.js:1"},
      {"npm-network", "network", "ECONNREFUSED", "/prices failed"},
      {"mocha", "test", "adds up failed", "2 is not 3", {"adds up"}},
      {"jest", "test", "adds up failed", "2 is not 3", {"Cart › adds up"}},
      {"jasmine", "test", "adds up failed", "2 is not 3", {"Cart adds up"}},
      {"vitest", "test", "adds up failed", "2 is not 3", {"cart.test.js > Cart > adds up"}},
      {"ava", "test", "adds up failed", "Difference", {"adds up"}},
      {"tsc", "compile", "cart.ts:1: TS2322", "not assignable"},
      {"eslint", "lint", "'totl' is not defined", "cart.js"},
      {"jshint", "lint", "cart.js:1: Missing semicolon", "col 17"},
      {"prettier", "lint", "Code style issues", "cart.js"},
      {"markdownlint", "lint", "README.md:1: MD018", "MD041"},
  });
}

TEST(CiBuilds, RubyPhpAndPerl) {
  expect_causes({
      {"rspec", "test", "adds up failed", "got: 2", {"Cart adds up"}},
      {"minitest", "test", "test_adds_up failed", "Actual: 2", {"CartTest#test_adds_up"}},
      {"php", "compile", "syntax error", "Cart.php"},
      {"phpunit", "test", "testAddsUp failed", "identical to 3", {"CartTest::testAddsUp"}},
      {"prove", "test", "adds up failed", "got: '2'", {"adds up"}},
  });
}

TEST(CiBuilds, FindsNoFailureInRunsThatPassed) {
  for (const std::string log :
       {"surefire-passed", "surefire-flake", "gradle-passed", "googletest-passed", "go-passed",
        "pytest-passed", "jest-passed", "rspec-passed", "phpunit-passed", "ctest-passed",
        "make-ignored-passed"}) {
    EXPECT_THAT(failures_in(captured(log)), testing::IsEmpty()) << log;
  }
}

TEST(CiBuilds, BeginsAFailedTestsExcerptBelowWhatOtherTestsPrinted) {
  for (const std::string log : {"surefire-junit4", "surefire-junit5"}) {
    EXPECT_THAT(cause_in(captured(log))["excerpt"].as<TextList>()->front(),
                testing::HasSubstr("Tests run:"));
  }
}

TEST(CiBuilds, ExpectsARetryToHelpOnlyWhereTheNetworkFailed) {
  EXPECT_EQ(cause_in(captured("wrapped-retries-503")).text("retry"), "likely");
  EXPECT_EQ(cause_in(captured("maven-network")).text("retry"), "possible");
  EXPECT_EQ(cause_in(captured("maven-dependency")).text("retry"), "unlikely");
}

}  // namespace
}  // namespace diag::ci
