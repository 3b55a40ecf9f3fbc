#!/bin/bash
# Needs g++, CMake, make, GoogleTest, Go and Cargo.
cat > CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.16)
project(shop C)
add_executable(cart cart.c)
enable_testing()
add_test(NAME starts COMMAND true)
add_test(NAME totals COMMAND false)
END
echo 'int main(void) { return totl; }' > cart.c
cmake -S . -B out -G 'Unix Makefiles' > /dev/null
capture gcc cmake --build out
capture ctest ctest --test-dir out
echo 'int total(void); int main(void) { return total(); }' > cart.c
capture linker cmake --build out

cat > cart_test.cc <<'END'
#include <gtest/gtest.h>

TEST(Cart, SurvivesBadInput) { std::cerr << "prices.c:1:1: error: on purpose\n"; }
TEST(Cart, AddsUp) { EXPECT_EQ(1 + 1, 3); }
TEST(Cart, SurvivesAFullDisk) { std::cerr << "error: No space left on device\n"; }
END
g++ cart_test.cc -lgtest_main -lgtest -o cart_test
capture googletest ./cart_test
capture googletest-passed ./cart_test --gtest_filter='*Survives*'

cat > CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.16)
project(shop NONE)
enable_testing()
add_test(NAME waits COMMAND sleep 9)
add_test(NAME cart COMMAND /tmp/shop/cart_test)
END
cmake -S . -B suites > /dev/null
capture ctest-output ctest --test-dir suites --output-on-failure -R cart
capture ctest-timeout ctest --test-dir suites --timeout 1 -R waits
echo 'find_package(Prices REQUIRED)' >> CMakeLists.txt
capture cmake cmake -S . -B suites
echo 'int main(void) { return 0; }' > cart.c
printf 'cart.s:\n\tcc -S cart.c -o /dev/full\n' > Makefile
capture make-disk-full make

mkdir go
cd go || exit
printf 'module shop/cart\n\ngo 1.19\n' > go.mod
cat > cart_test.go <<'END'
package cart

import (
	"log"
	"testing"
	"time"
)

func TestSurvivesBadInput(t *testing.T) { log.Print("error: connection refused") }
func TestAddsUp(t *testing.T) {
	t.Run("two items", func(t *testing.T) { t.Errorf("got %d, want 3", 1+1) })
}
func TestWaits(t *testing.T) { time.Sleep(time.Minute) }
END
capture go-test go test -v -run 'Survives|Adds'
capture go-passed go test -v -run Survives
capture go-timeout go test -timeout 1s -run Waits
printf 'package cart\n\nfunc Total() int { return totl }\n' > cart.go
capture go-build go test
capture go-network env GOPROXY=http://127.0.0.1:8081 go get shop.example/prices@v1.0.0
cd .. || exit

mkdir src
printf '[package]\nname = "cart"\nversion = "0.1.0"\nedition = "2021"\n' > Cargo.toml
echo 'pub fn total() -> u32 { "3" }' > src/lib.rs
capture rustc cargo build --offline
echo '#[test] fn adds_up() { assert_eq!(1 + 1, 3); }' > src/lib.rs
capture cargo-test cargo test --offline
printf '[dependencies]\nprices = { path = "prices" }\n' >> Cargo.toml
capture cargo-dependency cargo build --offline
