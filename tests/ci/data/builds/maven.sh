#!/bin/bash
# Needs Debian's maven, libsurefire-java, libmaven-compiler-plugin-java,
# libmaven-resources-plugin-java, junit4 and junit5.
cp -rs /usr/share/maven-repo repository
cat > settings.xml <<'END'
<settings>
  <localRepository>/tmp/shop/repository</localRepository>
  <mirrors>
    <mirror><id>shop</id><mirrorOf>*</mirrorOf><url>http://127.0.0.1:8081</url></mirror>
  </mirrors>
</settings>
END
maven() { mvn -B -s settings.xml -DtrimStackTrace=true "$@"; }

plugin() { echo "<plugin><artifactId>maven-$1-plugin</artifactId><version>$2</version></plugin>"; }
depend_on() {
  cat > pom.xml <<END
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId><artifactId>cart</artifactId><version>1</version>
  <properties>
    <maven.compiler.release>11</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies>
    <dependency><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version></dependency>
  </dependencies>
  <build><plugins>
    $(plugin resources 3.3.0) $(plugin compiler 3.10.1) $(plugin surefire 2.22.3)
  </plugins></build>
</project>
END
}

mkdir -p src/{main,test}/java/shop
cat > src/test/java/shop/CartTest.java <<'END'
package shop;

import org.junit.*;

public class CartTest {
  static int runs;

  @Test public void survivesBadInput() {
    System.out.println("[ERROR] java.lang.OutOfMemoryError: on purpose");
    System.out.println("java.net.ConnectException: Connection refused");
  }
  @Test public void addsUp() { Assert.assertEquals(3, 1 + 1); }
  @Test public void addsTax() { throw new IllegalStateException("no rate"); }
  @Test public void flakes() { Assert.assertTrue(++runs > 1); }
  @Test public void exits() { Runtime.getRuntime().halt(3); }
  @Test public void waits() throws Exception { Thread.sleep(60_000); }
  @Test(timeout = 100) public void dawdles() throws Exception { Thread.sleep(60_000); }
  @Test public void hoards() { long[] all = new long[100_000_000]; }
}
END
depend_on junit junit 4.x
capture surefire-junit4 maven -o test -Dtest='CartTest#survives*+adds*'
capture surefire-passed maven -o test -Dtest='CartTest#survives*'
capture surefire-flake maven -o test -Dtest='CartTest#flakes' -Dsurefire.rerunFailingTestsCount=1
capture surefire-test-timeout maven -o test -Dtest='CartTest#dawdles'
capture surefire-memory maven -o test -Dtest='CartTest#hoards' -DargLine=-Xmx32m
capture surefire-timeout maven -o test -Dtest='CartTest#waits' -Dsurefire.timeout=3
maven -o test -Dtest='CartTest#exits' 2>&1 | grep -v $'\tat ' > "${logs:?}/surefire-crash.log"

cat > src/test/java/shop/CartTest.java <<'END'
package shop;

import org.junit.jupiter.api.*;

class CartTest {
  @Test void survivesBadInput() { System.err.println("ERROR: No space left on device"); }
  @Test void addsUp() { Assertions.assertEquals(3, 1 + 1); }
}
END
depend_on org.junit.jupiter junit-jupiter-engine debian
capture surefire-junit5 maven -o test

echo 'package shop; class Cart { int total() { return totl; } }' > src/main/java/shop/Cart.java
capture maven-compile maven -o compile
depend_on shop prices 7
capture maven-dependency maven -o compile
capture maven-network maven compile

cat > pom.xml <<'END'
<project>
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>shop</groupId><artifactId>base</artifactId><version>7</version></parent>
  <artifactId>cart</artifactId>
</project>
END
capture maven maven -o validate
