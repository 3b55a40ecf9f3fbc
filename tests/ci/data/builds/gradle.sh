#!/bin/bash
# Needs Gradle 9, and Debian's junit4.
export GRADLE_USER_HOME=/tmp/shop/home
trap 'gradle --stop > /dev/null' EXIT
build() { gradle --console plain "$@"; }

echo "rootProject.name = 'cart'" > settings.gradle
cat > build.gradle <<'END'
plugins { id 'java' }
repositories { maven { url = 'http://127.0.0.1:8081'; allowInsecureProtocol = true } }
dependencies { testImplementation files('/usr/share/java/junit4.jar', '/usr/share/java/hamcrest.jar') }
test { maxHeapSize = '32m'; testLogging.showStandardStreams = true }
tasks.register('stock') { doLast { throw new GradleException('the shelf is empty') } }
tasks.register('dawdle') { timeout = java.time.Duration.ofSeconds(1); doLast { Thread.sleep(60000) } }
END
mkdir -p src/{main,test}/java
cat > src/test/java/CartTest.java <<'END'
import org.junit.*;

public class CartTest {
  @Test public void survivesBadInput() { System.err.println("Sample.java:1: error: on purpose"); }
  @Test public void addsUp() { Assert.assertEquals(3, 1 + 1); }
  @Test public void exits() { Runtime.getRuntime().halt(3); }
  @Test public void hoards() { long[] all = new long[100_000_000]; }
}
END
capture gradle-passed build test --tests '*survives*'
capture gradle-test build test --tests '*survives*' --tests '*adds*'
capture gradle-crash build test --tests '*exits'
capture gradle-memory build test --tests '*hoards'
capture gradle-task build stock
capture gradle-timeout build dawdle
echo 'class Cart { int total() { return totl; } }' > src/main/java/Cart.java
capture gradle-compile build classes
echo "dependencies { implementation 'shop:prices:7' }" >> build.gradle
capture gradle-dependency build --offline classes
capture gradle-network build classes
echo 'shelve()' >> build.gradle
capture gradle-script build classes
