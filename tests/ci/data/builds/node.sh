#!/bin/bash
# Needs Node, and NODE_MODULES to name a folder with jest, mocha, jasmine, ava, vitest, eslint,
# jshint, typescript, prettier and markdownlint-cli.
cp -a "$NODE_MODULES" node_modules
PATH=$PWD/node_modules/.bin:$PATH
export npm_config_cache=$PWD/cache npm_config_update_notifier=false NO_COLOR=1
echo '{"name": "cart", "version": "1.0.0", "scripts": {"test": "mocha cart.test.js"}}' > package.json

echo "require('node:test')('adds up', () => require('assert').equal(1 + 1, 3));" > cart.test.js
capture node node --test --test-reporter tap cart.test.js
capture node-spec node --test --test-reporter spec cart.test.js

cat > cart.test.js <<'END'
describe('Cart', () => {
  it('survives bad input', () => console.error('TypeError: on purpose'));
  it('adds up', () => { if (1 + 1 !== 3) throw new Error('2 is not 3'); });
});
END
capture mocha npm test
capture jest jest
capture jest-passed jest -t survives
capture jasmine jasmine --random=false cart.test.js
capture vitest vitest run --globals
echo "require('ava')('adds up', t => t.is(1 + 1, 3));" > cart.test.js
capture ava ava

echo 'var total = totl' > cart.js
capture eslint eslint --no-eslintrc --rule 'no-undef: 2' cart.js
capture jshint jshint cart.js
capture prettier prettier --check cart.js
capture node-crash node cart.js
echo 'const total: number = "3";' > cart.ts
capture tsc tsc --noEmit --typeRoots none --lib es5 cart.ts
echo '#Cart' > README.md
capture markdownlint markdownlint README.md
rm -r node_modules
capture npm-network npm install --registry http://127.0.0.1:8081 --noproxy 127.0.0.1 --fetch-retries 0 prices
