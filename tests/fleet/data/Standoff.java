import java.util.concurrent.CountDownLatch;

/** Deadlocks two threads, and ends with its input. */
public class Standoff {
  static final class Ledger {}

  static final class Account {}

  public static void main(String[] arguments) throws Exception {
    Object ledger = new Ledger();
    Object account = new Account();
    CountDownLatch bothHoldOne = new CountDownLatch(2);
    start("debit", ledger, account, bothHoldOne);
    start("credit", account, ledger, bothHoldOne);
    bothHoldOne.await();
    System.out.println("ready");
    System.in.read();
  }

  static void start(String name, Object first, Object second, CountDownLatch bothHoldOne) {
    Thread thread = new Thread(() -> {
      synchronized (first) {
        bothHoldOne.countDown();
        while (bothHoldOne.getCount() > 0) Thread.yield();
        synchronized (second) {}
      }
    }, name);
    thread.setDaemon(true);
    thread.start();
  }
}
