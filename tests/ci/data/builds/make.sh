#!/bin/bash
# Needs gcc, gfortran, CMake, make and Cargo.
echo 'int main(void) { return 0; }' > error.c
printf 'all:\n\t-rm stale\n\tcc error.c\n' > Makefile
capture make-ignored-passed make
printf 'all:\n  cc error.c\n' > Makefile
capture make-syntax make
echo 'int main(void) { return *(volatile int *)0; }' > crash.c
printf 'all:\n\tcc crash.c -o crash\n\t./crash\n' > Makefile
capture make-crash make
mkdir cart
echo 'int main(void) { return totl; }' > cart/cart.c
printf 'all:\n\tcc -c cart.c\n' > cart/Makefile
capture make-subfolder make -C cart

cat > CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.16)
project(shop NONE)
enable_testing()
add_test(NAME starts COMMAND true)
add_test(NAME crashes COMMAND /tmp/shop/crash)
END
cmake -S . -B out > /dev/null
capture ctest-passed ctest --test-dir out -R starts
capture ctest-crash ctest --test-dir out

printf 'program cart\ni = = 3\nend\n' > cart.f90
capture gfortran gfortran cart.f90
printf 'program cart\ninteger :: a(3)\ni = 5\na(i) = 1\nend\n' > cart.f90
gfortran -fcheck=bounds -fno-backtrace cart.f90 -o bounds
capture gfortran-crash ./bounds

mkdir src
printf '[package]\nname = "cart"\nversion = "0.1.0"\nedition = "2021"\n' > Cargo.toml
echo '#[test] fn adds_up() { assert_eq!(1 + 1, 3); }' > src/lib.rs
capture cargo-nocapture env RUST_BACKTRACE=full cargo test --offline -- --nocapture --test-threads 2
