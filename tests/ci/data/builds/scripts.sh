#!/bin/bash
# Needs Perl, and Debian's python3-pytest, ruby-rspec, ruby-minitest and phpunit.
cat > test_cart.py <<'END'
import unittest


class CartTest(unittest.TestCase):
    def test_adds_up(self):
        self.assertEqual(1 + 1, 3)
END
capture unittest python3 -m unittest

cat > test_cart.py <<'END'
import pytest


def test_survives_bad_input():
    print("MemoryError: on purpose")


@pytest.mark.parametrize("items", [2, 3])
def test_adds_up(items):
    assert items == 3


class TestTax:
    def test_adds_tax(self):
        raise KeyError("rate")
END
pytest() { /usr/bin/python3 -m pytest "$@"; }
capture pytest pytest -s
capture pytest-passed pytest -q -s -k survives
echo 'import prices' > test_cart.py
capture pytest-import pytest
printf 'def total(cart):\n    return cart["total"]\n\n\ntotal({})\n' > cart.py
capture python /usr/bin/python3 cart.py

cat > cart_spec.rb <<'END'
describe 'Cart' do
  it('survives bad input') { warn 'Error: Connection refused' }
  it('adds up') { expect(1 + 1).to eq 3 }
end
END
capture rspec rspec cart_spec.rb
capture rspec-passed rspec cart_spec.rb -e survives
cat > cart_test.rb <<'END'
require 'minitest/autorun'

class CartTest < Minitest::Test
  def test_survives_bad_input = warn('Error: on purpose')
  def test_adds_up = assert_equal(3, 1 + 1)
end
END
capture minitest ruby cart_test.rb --seed 1

cat > CartTest.php <<'END'
<?php
class CartTest extends PHPUnit\Framework\TestCase {
  function testSurvivesBadInput() { error_log('Error: on purpose'); $this->assertTrue(true); }
  function testAddsUp() { $this->assertSame(3, 1 + 1); }
}
END
capture phpunit phpunit CartTest.php
capture phpunit-passed phpunit --filter Survives CartTest.php
echo '<?php function total( {' > Cart.php
capture php php Cart.php

echo "use Test::More tests => 1; is(1 + 1, 3, 'adds up');" > cart.t
capture prove prove cart.t
