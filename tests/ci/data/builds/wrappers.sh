#!/bin/bash
# Tools that run other tools. Needs Gradle 9, Go, Cargo, pip, pytest, Node, solcjs, CMake, curl,
# and uv 0.8, which folds long lines.
export GRADLE_USER_HOME=/tmp/shop/home GOFLAGS=-mod=mod UV_CACHE_DIR=/tmp/shop/cache
export PIP_CONFIG_FILE=/dev/null COLUMNS=80
cat > stock.py <<'END'
import sys

print("reading shelves.csv")
sys.exit("stock: shelves.csv has no column 'price'")
END

cat > refuse.py <<'END'
from http.server import BaseHTTPRequestHandler, HTTPServer


class Refuser(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(int(self.path.split("/")[1]))


HTTPServer(("127.0.0.1", 8081), Refuser).serve_forever()
END
python3 refuse.py 2> /dev/null &
server=$!
until curl -s http://127.0.0.1:8081/404 > /dev/null; do sleep 1; done
trap 'kill $server; gradle --stop > /dev/null' EXIT
cat > fetch.sh <<'END'
for try in 1 2 3; do
  curl -fsS "http://127.0.0.1:8081/$1/prices.tgz" && exit
  echo "Attempt $try failed, waiting before the next"
done
echo 'Error: Too many retries.'
exit 1
END

echo "rootProject.name = 'cart'" > settings.gradle
cat > build.gradle <<'END'
tasks.register('tidy') { doLast { println 'error: nothing to tidy' } }
tasks.register('stock', Exec) { dependsOn 'tidy'; commandLine 'python3', 'stock.py' }
END
capture wrapped-gradle-exec gradle --console plain stock
capture wrapped-retries-403 bash fetch.sh 403
capture wrapped-retries-503 bash fetch.sh 503

mkdir -p wheel
cat > wheel/pyproject.toml <<'END'
[project]
name = "cart"
version = "1"
[build-system]
requires = []
build-backend = "backend_of_the_cart_with_a_name_that_fills_a_line"
backend-path = ["."]
END
cat > wheel/backend_of_the_cart_with_a_name_that_fills_a_line.py <<'END'
def build_wheel(*_, **__):
    raise RuntimeError("the cart needs the headers of libprices, which come with the package libprices-dev")
END
capture wrapped-uv uv pip install --offline --python python3 --target site ./wheel
capture wrapped-pip pip --isolated install --no-index --no-build-isolation --target site ./wheel

cat > chained.py <<'END'
try:
    open("rates.json")
except OSError as error:
    raise RuntimeError("Loading failed") from error
END
capture wrapped-python-chain python3 chained.py
echo 'import subprocess; subprocess.run(["git", "-C", "/", "describe"], check=True)' > release.py
capture wrapped-python-child python3 release.py

cat > test_cli.py <<'END'
import subprocess
import unittest


def test_stocks():
    subprocess.run(["python3", "stock.py"], check=True)


def test_status():
    assert subprocess.run(["python3", "stock.py"]).returncode == 0


class CliTest(unittest.TestCase):
    def test_describes(self):
        subprocess.check_call(["git", "-C", "/", "describe"])
END
capture wrapped-pytest-raises pytest --tb=short -k stocks
capture wrapped-pytest-status pytest -k status
capture wrapped-unittest python3 -m unittest test_cli

echo 'module shop/cart' > go.mod
cat > cli_test.go <<'END'
package cart

import (
	"context"
	"os/exec"
	"testing"
	"time"
)

func TestStocks(t *testing.T) {
	if out, err := exec.Command("python3", "stock.py").CombinedOutput(); err != nil {
		t.Fatalf("stock: %v\n%s", err, out)
	}
}

func TestWaits(t *testing.T) {
	limit, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	if err := exec.CommandContext(limit, "sleep", "600").Run(); err != nil {
		t.Fatal(err)
	}
}

func TestDies(t *testing.T) {
	if err := exec.Command("sh", "-c", "kill -9 $$").Run(); err != nil {
		t.Fatal(err)
	}
}
END
capture wrapped-go-child go test -run Stocks
capture wrapped-go-waits go test -v -run Waits
capture wrapped-go-dies go test -run Dies

cat > cli.test.js <<'END'
const { execSync } = require('node:child_process');
require('node:test')('describes', () => execSync('git -C / describe', { stdio: 'pipe' }));
END
capture wrapped-node-test node --test --test-reporter=spec cli.test.js

mkdir -p crate/src
printf '[package]\nname = "cart"\nversion = "0.1.0"\nedition = "2021"\n' > crate/Cargo.toml
cat > crate/src/lib.rs <<'END'
pub fn label() -> String { format!("{} costs {}", 1) }
pub fn total() -> u32 { totl }
pub fn tax() -> u32 { "none" }
END
capture wrapped-rustc-no-code cargo build --offline --manifest-path crate/Cargo.toml
echo 'fn main() { println!("cargo:rerun-if-changed=build.rs"); panic!("libprices was not found by pkg-config") }' > crate/build.rs
capture wrapped-cargo-script cargo build --offline --manifest-path crate/Cargo.toml

cat > Cart.sol <<'END'
contract Cart {
  function total() public pure returns (uint) { return totl; }
  function tax() public pure returns (uint) { return rate; }
}
END
capture wrapped-solc solcjs --bin Cart.sol

cat > CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(cart NONE)
execute_process(COMMAND git -C / describe COMMAND_ERROR_IS_FATAL ANY)
END
capture wrapped-cmake cmake -S . -B out

# Where Python is installed is no part of the samples.
sed -i "s|$(python3 -c 'import sys; print(sys.prefix)')|/usr|g" "${logs:?}"/wrapped-*.log
