#include "evidence/logs/parse/layouts.h"
#include "evidence/logs/parse/message_start.h"
#include "evidence/logs/traces/trace.h"
#include "support.h"

namespace diag::logs {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// "LEVEL|thread|message", or "no time" or "no layout".
std::string fields_of(std::string_view line) {
  Layouts layouts(nullptr);
  const auto header = layouts.read(line);
  if (!header) return "no layout";
  if (!header->stamp) return "no time";
  std::string_view message = header->text.substr(header->body_start);
  message.remove_suffix(header->trailer_size);
  if (header->level && !header->body_is_message) message = message_in(message);
  return fmt::format("{}|{}|{}", header->level ? name_of(*header->level) : "", header->thread,
                     message);
}

using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

void expect_fields(Cases cases) {
  for (const auto& [line, fields] : cases) EXPECT_EQ(fields_of(line), fields) << line;
}

TEST(AnyProduct, FieldsMayBeSetApartByPipesDashesOrTabs) {
  expect_fields({
      {"2026-12-27 12:36:31,429 | INFO  | Connector openwire started | "
       "org.apache.activemq.broker.TransportConnector | main",
       "INFO|main|Connector openwire started"},
      {"2026-12-27 12:36:31,429 | WARN | till-1 | a.b.Shop | sold out", "WARN|till-1|sold out"},
      {"2026-12-27 11:34:38,882 - press7 - ERROR - no broker", "ERROR||no broker"},
      {"2026-12-27 11:34:38,882 - ERROR - press7 - no broker", "ERROR||no broker"},
      {"2026-12-27T11:55:05.949Z\tINFO\tmain\tio.airlift.log.Logging\tDisabling stderr output",
       "INFO|main|Disabling stderr output"},
      {"2026-12-27T11:55:05.949Z\terror\tshop/cart.go:12\tclosed\t{\"item\": 7}",
       "ERROR||closed\t{\"item\": 7}"},
  });
}

TEST(AnyProduct, LevelsMayBeShortOrInLowerCase) {
  expect_fields({
      {"2026-12-27T11:34:44Z WRN cart.go:12 > sold out item=7", "WARN||sold out item=7"},
      {"2026-12-27 11:34:44.120123 E | etcdserver: no leader", "ERROR||etcdserver: no leader"},
      {"2026-12-27T11:34:44.120Z error: sold out", "ERROR||sold out"},
      {"E1227 11:34:44.120123     812 cart.go:12] sold out", "ERROR||sold out"},
      {"[2026-12-27 11:34:49,120: ERROR/MainProcess] no file", "ERROR|MainProcess|no file"},
      {"16754:M 27 Dec 2026 11:35:50.195 * Saving", "INFO||Saving"},
      {"16754:M 27 Dec 11:35:50.195 # Failed to save", "WARN||Failed to save"},
      {"2026-12-27  4:36:50 0 [Note] Server socket created", "INFO||Server socket created"},
  });
}

TEST(AnyProduct, AWordOfTheMessageIsNoLevel) {
  expect_fields({
      {"2026-12-27 11:34:44 I think so", "||I think so"},
      {"2026-12-27 11:34:44 error count is 0", "||error count is 0"},
      {"2026-12-27 11:34:44 copied the error log", "||copied the error log"},
  });
}

TEST(AnyProduct, TheMessageStartsAfterPidsAndCodes) {
  expect_fields({
      {"2026/12/27 11:34:39 [error] 10843#10843: *185 upstream timed out",
       "ERROR||upstream timed out"},
      {"[Sun Dec 27 11:34:39.120123 2026] [proxy:error] [pid 812:tid 813] [client 10.0.0.7:4711] "
       "no backend",
       "ERROR||no backend"},
      {"2026-12-27T04:36:50.120123Z 0 [Warning] [MY-010068] [Server] CA is self signed",
       "WARN||CA is self signed"},
      {"2026-12-27 11:33:52.005671+00:00 [notice] <0.223.0> disk alarm set",
       "INFO||disk alarm set"},
      {"2026/12/27 11:34:39 kid1| ERROR: cannot open the log", "ERROR||cannot open the log"},
      {"2026-12-27 11:34:44.120 812 ERROR nova.compute [req-7 - -] no host", "ERROR||no host"},
      {"[2026-12-27 11:34:44] production.ERROR: no cart", "ERROR||no cart"},
      {"2026-12-27T11:34:44.120Z ERROR shop::cart: no cart", "ERROR||no cart"},
      {"2026/12/27 11:34:39 kid1| Accepting connections", "||Accepting connections"},
      {"2026-12-27 04:37:02.097:INFO::main: Logging initialized", "INFO||Logging initialized"},
      {"27-Dec-2026 11:35:12.880 INFO [main] org.apache.catalina.startup.Catalina.start Started",
       "INFO|main|Started"},
  });
}

TEST(AnyProduct, TimesMayBeCountedFrom1970) {
  for (const std::string line : {"1798371278: mosquitto version 2.0.11 starting\n",
                                 "6b30f7ce.00000000 0x7f3c5e7fe6c0 slapd starting\n"}) {
    EXPECT_EQ(read_log(line).entries.at(0).time, test::time("2026-12-27T11:34:38Z")) << line;
  }
}

TEST(AnyProduct, AnErrorFieldJoinsTheMessage) {
  expect_fields({
      {R"({"level":"warn","ts":1798371278.5,"msg":"cannot save","error":"disk full"})",
       "WARN||cannot save: disk full"},
      {R"({"t":{"$date":"2026-12-27T11:33:53.624+00:00"},"s":"E","ctx":"conn7","msg":"No write",)"
       R"("attr":{"error":{"code":14031,"errmsg":"disk full"}}})",
       "ERROR|conn7|No write: disk full"},
      {R"({"level":50,"time":1798371278500,"msg":"no sale","err":{"message":"gone"}})",
       "ERROR||no sale: gone"},
      {R"(time="2026-12-27T11:33:53Z" level=error msg="no \"cart\"" id=7 err="disk full")",
       R"(ERROR||no "cart": disk full)"},
  });
}

TEST(OtherRuntimes, TheFirstOfChainedTracebacksIsTheCause) {
  const std::string text = captured("python-chained");
  const Trace trace = find_trace(text).value();
  EXPECT_EQ(trace.type, "RuntimeError");
  EXPECT_EQ(trace.root_cause, "json.decoder.JSONDecodeError");
  EXPECT_THAT(trace.frames, ElementsAre("cart.load", "cart.sell", "cart.sell", "cart.<module>"));
  EXPECT_EQ(trace.printed(trace.origin()), R"(File "/srv/cart.py", line 3, in load)");
  const Measured log = read_log(text);
  EXPECT_EQ(detail(log, "exceptions/0/origin"), Value("cart.load"));
  EXPECT_EQ(log.sources[0].unread_lines(), 0);
}

TEST(OtherRuntimes, NodePrintsTheCauseLast) {
  const Measured log = read_log(captured("node-caused"));
  EXPECT_EQ(detail(log, "exceptions/0/type"), Value("TypeError"));
  EXPECT_EQ(detail(log, "exceptions/0/root_cause"), Value("Error"));
  EXPECT_EQ(detail(log, "exceptions/0/origin"), Value("cart.load"));
}

TEST(OtherRuntimes, APanicIsNoPartOfTheRecordAboveIt) {
  const Measured log = read_log(record(0, "INFO selling") +
                                "panic: assignment to entry in nil map\n\n"
                                "goroutine 1 [running]:\n"
                                "example.com/shop/cart.(*Cart).Add(...)\n"
                                "\t/srv/shop/cart/cart.go:12\n"
                                "main.main()\n"
                                "\t/srv/shop/main.go:7 +0x2e\n");
  EXPECT_EQ(detail(log, "exceptions/0/root_cause"), Value("panic"));
  EXPECT_EQ(detail(log, "exceptions/0/origin"), Value("cart.Cart.Add"));
  EXPECT_EQ(log.sources[0].unread_lines(), 0);
}

TEST(OtherRuntimes, AJavaClassNeedsNoPackageAboveAFrame) {
  const Trace trace = find_trace(
                          "failed\nShopException: no\nmore\n\tat a.B.c(B.java:1) ~[shop.jar:1.0]\n"
                          "Caused by: Till$Jam: stuck\n\tat a.Till.open(Till.java:2) ~[?:?]")
                          .value();
  EXPECT_EQ(trace.type, "ShopException");
  EXPECT_EQ(trace.root_cause, "Till$Jam");
  EXPECT_EQ(trace.origin(), "a.Till.open");
}

TEST(PlainLines, AChildsComplaintIsARecordOfItsOwn) {
  const Measured log = read_log(
      "2026-12-27 11:37:11.428 GMT [7006] LOG:  checkpoint starting: time\n"
      "cp: cannot create regular file '/var/backups/wal/22': No space left on device\n");
  EXPECT_EQ(log.fact("log.disk-full").fields["level"], Value());
}

TEST(PlainLines, APastedMessageIsALogIfItTellsOfTrouble) {
  const Measured log = read_log("Error: the till failed to open\nThe drawer is number 7\n");
  EXPECT_TRUE(log.recognised);
  EXPECT_EQ(log.sources[0].unread_lines(), 0);
  for (const char* text :
       {"The till is open: come in\n", "The job failed last night.\nPlease have a look.\n",
        "Outage: the job failed\nThen we restarted it\n", "# Error: what to do if it failed\n",
        "throw new Error(\"the till failed to open\");\n"}) {
    EXPECT_FALSE(read_log(text).recognised) << text;
  }
}

TEST(PlainLines, AReportThatQuotesAnErrorIsNoLog) {
  EXPECT_FALSE(read_log("ROOT CAUSE  a disk is full\n\n"
                        "  app.log:7  java.io.IOException: No space left on device\n")
                   .recognised);
}

TEST(AnyProduct, SparksYearComesFirstWithNoAssumption) {
  const auto report_on = [](const std::string& line) {
    return test::run_diag({"inputs", "-"}, line).out;
  };
  EXPECT_THAT(report_on("26/12/27 10:22:07 INFO Shop: up\n"), testing::HasSubstr("ambiguous"));
  EXPECT_THAT(report_on("26/12/27 10:22:07 INFO SparkContext: Running Spark version 4.0.1\n"),
              testing::Not(testing::HasSubstr("ambiguous")));
}

TEST(PlainLines, ALaunchHeaderBringsNoWarning) {
  const std::string header = "Spark Command: /usr/bin/java -Xmx1g a.Main\n====================\n";
  for (const std::string& text : {header, header + record(0, "INFO up")}) {
    const Measured log = read_log(text);
    EXPECT_TRUE(log.recognised);
    EXPECT_EQ(log.sources[0].unread_lines(), 0);
    EXPECT_THAT(log.sources[0].warnings(), IsEmpty());
  }
}

}  // namespace
}  // namespace diag::logs
