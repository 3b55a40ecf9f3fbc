#!/bin/bash
# Needs a JDK, and Debian's junit4 and ant.
echo 'class Cart { int total() { return "3"; } }' > Cart.java
capture javac javac Cart.java
cat > CartTest.java <<'END'
import org.junit.*;

public class CartTest {
  @Test public void survivesBadInput() { new IllegalStateException("on purpose").printStackTrace(); }
  @Test public void addsUp() { Assert.assertEquals(3, 1 + 1); }
}
END
junit=/usr/share/java/junit4.jar:.
javac -cp "$junit" CartTest.java
capture junit java -cp "$junit" org.junit.runner.JUnitCore CartTest

echo '<project default="all"><target name="all"><javac srcdir="."/></target></project>' > build.xml
capture ant ant

cat > Stuck.java <<'END'
import java.util.concurrent.Phaser;

public class Stuck {
  static final Phaser bothHoldOne = new Phaser(2);

  static void lock(Object first, Object second) {
    synchronized (first) {
      bothHoldOne.arriveAndAwaitAdvance();
      synchronized (second) {}
    }
  }

  public static void main(String[] arguments) {
    Object cart = new Object(), stock = new Object();
    new Thread(() -> lock(stock, cart), "restock").start();
    lock(cart, stock);
  }
}
END
javac Stuck.java
capture deadlock timeout --foreground --signal QUIT --kill-after 2 5 java Stuck
