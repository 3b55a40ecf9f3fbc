#include <gmock/gmock.h>

#include "threads/dumps.h"

namespace diag::threads {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

void expect_a_and_b_deadlocked(const std::string& text) {
  const auto measured = read(text);
  EXPECT_THAT(cycles(measured), ElementsAre(ElementsAre("a", "b")));
  EXPECT_EQ(detail(measured, "thread_count"), Value(2));
  EXPECT_EQ(detail(measured, "states/BLOCKED"), Value(2));
}

TEST(Dialects, HotSpotBeforeJdk6HasItsStateInTheHeader) {
  expect_a_and_b_deadlocked(R"("a" prio=1 tid=0x0811 nid=0x2d41 waiting for monitor entry [0x1..0x2]
	at shop.Till.open(Till.java:3)
	- waiting to lock <0x10> (a shop.Safe)
	- locked <0x20> (a shop.Till)
"b" prio=1 tid=0x0812 nid=0x2d42 waiting for monitor entry [0x3..0x4]
	at shop.Safe.open(Safe.java:3)
	- waiting to lock <0x20> (a shop.Till)
	- locked <0x10> (a shop.Safe)
)");
}

TEST(Dialects, ABannerWithTheJdksVersionBelowIt) {
  for (const std::string prefix : {"", "2026-03-14 10:00:00,120 INFO  [watchdog] stdout - "}) {
    std::string text;
    for (const char* line :
         {"Full thread dump OpenJDK 64-Bit Server VM (21.0.13+9 mixed mode, sharing)",
          "                 JDK version: OpenJDK Runtime Environment (21.0.13+9)",
          R"("a" #1 [7] prio=5 tid=0x1 nid=7 runnable)"}) {
      text.append(prefix).append(line).append("\n");
    }
    const auto measured = read(text);
    EXPECT_EQ(detail(measured, "thread_count"), Value(1));
    EXPECT_EQ(measured.sources[0].unread_lines(), 0) << prefix;
  }
}

TEST(Dialects, AStackFlattenedIntoOneLine) {
  expect_a_and_b_deadlocked(
      "\"a\" #1 prio=5 tid=0x1 nid=0x1 waiting java.lang.Thread.State: BLOCKED (on object monitor) "
      "at s.T.o(T.java:3) - waiting to lock <0x10> (a s.S) - locked <0x20> (a s.T)\n"
      "\"b\" #2 prio=5 tid=0x2 nid=0x2 waiting java.lang.Thread.State: BLOCKED (on object monitor) "
      "at s.S.o(S.java:3) - waiting to lock <0x20> (a s.T) - locked <0x10> (a s.S)\n");
}

TEST(Dialects, VisualVm) {
  expect_a_and_b_deadlocked(R"("a" - Thread t@20
   java.lang.Thread.State: BLOCKED
	at app//shop.Till.open(Till.java:3)
	- waiting to lock <5afe> (a shop.Safe) owned by "b" t@21

"b" - Thread t@21
   java.lang.Thread.State: BLOCKED on shop.Till@7111 owned by: a
	at app//shop.Safe.open(Safe.java:3)
)");
}

TEST(Dialects, JConsole) {
  expect_a_and_b_deadlocked(R"(Name: a
State: BLOCKED on shop.Safe@5afe owned by: b
Total blocked: 1  Total waited: 0

Stack trace:
shop.Till.open(Till.java:3)
   - locked shop.Till@7111

Name: b
State: BLOCKED on shop.Till@7111 owned by: a
Total blocked: 1  Total waited: 0
)");
}

TEST(Dialects, Hadoop) {
  expect_a_and_b_deadlocked(R"(Process Thread Dump:
2 active threads
Thread 20 (a):
  State: BLOCKED
  Blocked count: 3
  Waited count: 0
  Blocked on shop.Safe@5afe
  Blocked by 21 (b)
  Stack:
    shop.Till.open(Till.java:3)
Thread 21 (b):
  State: BLOCKED
  Blocked on shop.Till@7111
  Blocked by 20 (a)
  Stack:
    shop.Safe.open(Safe.java:3)
)");
}

TEST(Dialects, ActuatorJsonAfterHttpHeaders) {
  expect_a_and_b_deadlocked(
      "HTTP/1.1 200\nContent-Type: application/json\n\n"
      R"({"threads":[{"threadName":"a","threadId":20,"lockName":"shop.Safe@5afe","lockOwnerId":21,)"
      R"("threadState":"BLOCKED","stackTrace":[{"className":"shop.Till","methodName":"open"}]},)"
      R"({"threadName":"b","threadId":21,"lockName":"shop.Till@7111","lockOwnerId":20,)"
      R"("threadState":"BLOCKED","stackTrace":[]}]}me@web1:~$ )");
}

TEST(Dialects, Flink) {
  expect_a_and_b_deadlocked(R"({ "threadInfos" : [ {
  "threadName" : "a",
  "stringifiedThreadInfo" : "\"a\" Id=20 BLOCKED on shop.Safe@5afe owned by \"b\" Id=21\n\tat shop.Till.open(Till.java:3)\n\t-  blocked on shop.Safe@5afe\n\n"
}, {
  "threadName" : "b",
  "stringifiedThreadInfo" : "\"b\" daemon prio=5 Id=21 BLOCKED on shop.Till@7111 owned by \"a\" Id=20\n\tat shop.Safe.open(Safe.java:3)\n\n"
} ] })");
}

TEST(Dialects, Javacore) {
  expect_a_and_b_deadlocked(R"(0SECTION       TITLE subcomponent dump routine
1TIDATETIME    Date: 2026/03/14 at 10:00:05:120
0SECTION       THREADS subcomponent dump routine
3XMTHREADINFO      "a" J9VMThread:0x0A00, omrthread_t:0x1, java/lang/Thread:0x2, state:B, prio=5
3XMTHREADBLOCK     Blocked on: shop/Safe@0x5AFE Owned by: "b" (J9VMThread:0x0B00, java/lang/Thread:0x4)
4XESTACKTRACE                at shop/Till.open(Till.java:3(Compiled Code))
5XESTACKTRACE                   (entered lock: shop/Till@0x7111, entry count: 1)
3XMTHREADINFO      Anonymous native thread
3XMTHREADINFO1            (native thread ID:0x5B, native priority: 0x0, native policy:UNKNOWN)
3XMTHREADINFO      "b" J9VMThread:0x0B00, omrthread_t:0x3, java/lang/Thread:0x4, state:B, prio=5
3XMTHREADBLOCK     Blocked on: shop/Till@0x7111 Owned by: "a" (J9VMThread:0x0A00, java/lang/Thread:0x2)
)");
}

TEST(Dialects, HotThreadsKeepsTheCommonestStackAndTheCpuShare) {
  const Fact running = read(R"(::: {node-1}{x}{10.0.0.7}
   Hot threads at 2026-03-14T10:00:05.120Z, interval=500ms, busiestThreads=3:

   100.0% [cpu=92.0%, other=8.0%] (500ms out of 500ms) cpu usage by thread 'es[node-1][search][T#2]'
     2/10 snapshots sharing following 1 elements
       app//shop.Rare.step(Rare.java:3)
     7/10 snapshots sharing following 2 elements
       java.base@21/java.util.HashMap.get(HashMap.java:1)
       app//shop.Often.step(Often.java:3)
     unique snapshot
       app//shop.Once.step(Once.java:3)
)")
                           .fact("threads.running");
  EXPECT_EQ(running.fields["place"], Value("Often.step"));
  EXPECT_EQ(running.fields["cpu"].number(), 0.92);
  EXPECT_EQ(running.evidence[0].line, 9);
}

TEST(Dialects, ANameMayHoldANewline) {
  const auto measured = read(sketch_dump(
      0, {{"two\nlines", 1, "RUNNABLE", {"shop.Till.open", "- locked <0x1> (a shop.Till)"}},
          {"", 2, "BLOCKED", {"shop.Till.open", "- waiting to lock <0x1> (a shop.Till)"}}}));
  EXPECT_THAT(queues(measured), ElementsAre("two\nlines: 1"));
}

TEST(Dialects, DumpsWithNoBannerPartWhereAThreadComesAgain) {
  const std::string dump = "\"main\" Id=1 RUNNABLE\n\tat shop.Till.open(Till.java:3)\n\n";
  EXPECT_EQ(read(dump + dump + dump).entries.size(), 3);
}

TEST(Dialects, AnExceptionAfterAThreadIsNotItsStack) {
  const auto measured = read(
      "\"main\" Id=1 RUNNABLE\n\tat shop.Till.open(Till.java:3)\n"
      "java.io.IOException: closed\n\tat org.postgresql.Driver.connect(Driver.java:9)\n");
  EXPECT_THAT(measured.facts_of("threads.library"), IsEmpty());
  EXPECT_EQ(measured.sources[0].unread_lines(), 2);
}

TEST(Dialects, OtherTextIsNoDump) {
  for (const char* text :
       {"10.0.0.7 - - \"GET /a?id=3 HTTP/1.1\" 200\n", "INFO user \"alice\" id=7 logged in\n",
        "#1 \"first item\"\n", "{\"threads\": [1, 2]}\n", "Thread 2 (Thread 0x7f3c (LWP 812)):\n",
        "java.lang.Error\n\tat shop.Till.open(Till.java:3)\n"}) {
    EXPECT_FALSE(read(text).recognised) << text;
  }
}

}  // namespace
}  // namespace diag::threads
