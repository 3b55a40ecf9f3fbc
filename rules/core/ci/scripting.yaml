# Python, Node, Ruby, PHP and other scripting languages.
version: 2
vocabulary:
  ci_signs:
    # Python
    - {means: ignore, pattern: '^_+ (summary|coverage: .*) _+$|^\s*not ok .*# (TODO|SKIP)'}
    - {tool: pytest, category: test, pattern: ['^_{2,} (ERROR (collecting|at \w+ of) )?(?P<test>[^_ ].*) _{2,}$', '^=+ (FAILURES|ERRORS) =+$']}
    - {means: summary, tool: pytest, category: test, pattern: ['^(FAILED|ERROR) (?P<test>\S+\.py(::\S+)?)', '^(?P<test>\S+::\S+) (FAILED|ERROR)\b']}
    - {tool: pytest-timeout, category: timeout, pattern: '^\++ Timeout \++$'}
    - {tool: unittest, category: test, pattern: '^(FAIL|ERROR): (?P<test>\w+ \([\w.]+\)|(\w+\.)+test\w+$|Failure: .*)'}
    - {tool: doctest, category: test, pattern: '^Failed example:$'}
    - {means: summary, tool: pylint, category: lint, before: 2, pattern: '^\*\*\*\*\*\*\*\*\*\*\*\*\* Module \S'}
    - {means: verdict, category: test, pattern: '^FAILED \((failures|errors|SKIP)=|^(=+ .*\b)?[1-9]\d* (failed|errors?)\b.* in [\d.]+ ?s'}
    - {means: test-passed, tool: pytest, pattern: '^(=+ )?\d+ passed(, \d+ (skipped|deselected|xfailed|xpassed|warnings?))* in [\d.]+ ?s'}
    - {means: test-passed, pattern: '::\S+ PASSED| \.\.\. ok$|^OK( \(.*\))?$|^OK, but |^(=+ )?\d+ passed.* in [\d.]+ ?s'}
    - {tool: 'flake8, pylint or ruff', category: lint, pattern: '^(?P<path>\S+\.py):(?P<line>\d+):(\d+:)? \[?(?P<message>[A-Z]{1,3}\d{3,4}\b.*)'}
    - {tool: ruff, category: lint, pattern: '^(?P<message>[A-Z]{1,3}\d{3,4} (\[\*\] )?[A-Z`].*)'}
    - {means: summary, tool: black or isort, category: lint, pattern: '^[Ww]ould reformat:? |^unformatted: File would be|Imports are incorrectly sorted'}
    - means: summary
      tool: pip or conda
      category: dependency
      pattern:
        - '^\s*(ERROR: )?(?P<message>(Could not find a version that satisfies|No matching distribution found|Cannot install .* conflicting).*)'
        - '^(PackagesNotFoundError|ResolvePackageNotFound|UnsatisfiableError|CondaHTTPError)|requires (a different )?Python.* (but the running|not in)|version solving failed|No solution found when resolving'
    - {means: error, tool: Python, category: dependency, before: 20, explains: [crash, test], pattern: '^(E +)?(ModuleNotFoundError: |ImportError: No module named )'}
    - {means: error, tool: Python, category: dependency, before: 20, explains: [crash], pattern: '^ImportError: '}
    # A member of an exception group.
    - {means: error, tool: Python, category: crash, before: 20, pattern: '^ {4,}\| (?P<message>[\w.]+(Error|Exception): .*)'}
    - {means: heading, tool: Python, category: crash, before: 4, closing: '^\s*([\w.]+: |([\w]+\.)*[A-Z]\w{4,}:?$)', pattern: '^\s*Traceback \(most recent call last\):'}
    - {means: error, tool: pip, category: dependency, before: 20, pattern: 'Failed building wheel for |^error: (subprocess-exited-with-error|metadata-generation-failed)|^pkg_resources\.\w+: '}
    - {means: verdict, tool: pip, category: dependency, pattern: '^error: (subprocess-exited-with-error|metadata-generation-failed|failed-wheel-build)'}
    - {means: verdict, pattern: '^ERROR: InvocationError|^(ERROR: )?Command .* failed with (error|exit) code'}
    # Node
    - {tool: Jest, category: test, pattern: '^  ● (?P<test>.+ › .+|Test suite failed to run)'}
    - {means: summary, tool: Jest or Vitest, category: test, before: 2, pattern: ['^ ?FAIL +(?P<test>\S+\.[cm]?[jt]sx?( > .*)?)', '^Summary of all failing tests']}
    - {tool: Mocha, category: test, pattern: '^\s+[1-9]\d* failing$'}
    - {means: test-name, tool: Mocha, pattern: ['^  \d+\) (?P<test>.*):$', '^ {7,}(?P<test>[a-z"].*):$']}
    - {tool: AVA, category: test, pattern: '^  ✘ \[fail\]: (?P<test>.*)'}
    - {means: summary, tool: AVA, category: test, before: 2, pattern: '^  [1-9]\d* (tests? failed|uncaught exceptions?)$'}
    - {tool: QUnit or nodeunit, category: test, pattern: '^>> (Message|Actual): |^Test failed: (?P<test>.+)'}
    - {means: summary, tool: Karma, category: crash, pattern: 'Disconnected.*, because no message in|failed \d+ times \(cannot start\)|has not captured in \d+ ms'}
    - {tool: Karma, category: test, pattern: '^\w[\w ]* [\d.]+ \([^)]*\) (?P<test>[^:].*) FAILED$'}
    - {tool: TAP, category: test, pattern: '^\s*not ok \d+ (- )?(?P<test>.*)|^✖ failing tests:'}
    - {means: test-name, pattern: ['^  ● (?P<test>[a-z].*)', '^✖ (?P<test>.+) \([\d.]+ms\)$']}
    - {means: test-passed, pattern: '^\s*(✓|✔|√|\[\+\]) |^\s*ok \d+|^ ?PASS[ :]|^\s+\d+ passing'}
    - {tool: ESLint or stylelint, category: lint, pattern: '^\s+\d+:\d+ +(error|✖) +(?P<message>.*)'}
    - {means: summary, category: lint, pattern: '^\[warn\] Code style issues|^standard: Use JavaScript Standard|^ERROR: (\(\S+\) )?\S+\.tsx?(\[\d+, \d+\]|:\d+:\d+)|^\d+ code style errors? found'}
    - {means: summary, tool: ESLint, category: lint, before: 25, pattern: '^✖ \d+ problems? \([1-9]|^ESLint found too many warnings'}
    - {tool: JSHint or XO, category: lint, pattern: ['^(?P<path>\S+): line (?P<line>\d+), col \d+, (?P<message>.*)', '^  ✖ +\d+:\d+ +(?P<message>.*)']}
    - {tool: Flow, category: compile, pattern: '^Error (-+|(┈)+) (?P<path>\S+):(?P<line>\d+):\d+$'}
    - {means: summary, tool: bundlesize, category: lint, pattern: ' > maxSize |Package size limit has exceeded'}
    - {tool: tsc or webpack, category: compile, pattern: ['^(ERROR in )?(?P<path>\S+):(?P<line>\d+):\d+ - error (?P<message>TS\d+: .*)', '^ERROR in \S|^Failed to compile\.|^\[!\] (\(.*\) )?\w*Error: |^✘ \[ERROR\] |^error during build:']}
    - means: summary
      tool: npm or Yarn
      category: dependency
      pattern:
        - '^npm (ERR!|error) (code )?(ERESOLVE|ETARGET|E40\d|EINTEGRITY|ENOTCACHED|404|notarget|network|EBADENGINE|.*can only install (packages when|with an existing))'
        - '^error (An unexpected error occurred: "http|Couldn.t find (package|any versions)|Your lockfile needs|.*The engine "node" is incompatible)|ERR_PNPM_\w+'
    - {means: error, tool: Node, category: dependency, pattern: 'Error( \[\w+\])?: Cannot find (module|package) '}
    - {means: error, category: compile, pattern: '^\s*(Syntax|Indentation)Error: '}
    - {means: error, category: crash, pattern: '^\s*(Type|Reference|Range)Error( \[\w+\])?: |UnhandledPromiseRejectionWarning: \w*Error'}
    - {means: error, category: test, pattern: '^\s*AssertionError\b'}
    - {means: summary, tool: npm, category: network, before: 2, pattern: '^npm (ERR!|error) code (ECONN|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E50\d|E429)'}
    - {means: error, tool: npm, category: setup, pattern: '^npm (ERR!|error) ([Mm]issing script|code E[A-KM-Z])|^gyp ERR! '}
    - {means: verdict, pattern: '^npm (ERR!|error) (code (ELIFECYCLE|\d+)|Test failed|Lifecycle script)|^error Command failed with exit code|^npm ERR! (Linux|Darwin|Windows_NT) \d|^lerna ERR! |^ERROR: ".*" exited with \d|^Aborted due to warnings|ELIFECYCLE +(Command|Test) failed'}
    - {means: error, tool: gulp or Grunt, before: 15, pattern: '^\[[\d:]+\] .* errored after |Use --force to continue\.$'}
    # Ruby
    - {tool: 'RSpec, Minitest or Jasmine', category: test, pattern: '^Failures:$|^\s*(\d+\) )?(Failure|Error):$|^Failing Scenarios:|^An error occurred while loading \./'}
    - means: test-name
      tool: RSpec, Minitest or Jasmine
      pattern: ['^(?P<test>[A-Z][\w:]*#test.+?)( \[.*\])?:$', '^rspec \S+ # (?P<test>.+)', '^\d+\) (?P<test>[^:]+)$']
    - {tool: test-unit, category: test, pattern: '^(Failure|Error): (?P<test>test.*\([\w:]+\))'}
    - {means: verdict, tool: RSpec, category: test, pattern: '^\d+ examples?, [1-9]\d* failures?'}
    - {tool: RuboCop, category: lint, pattern: '^(?P<path>\S+):(?P<line>\d+):\d+: [CWEF]: (?P<message>.*)'}
    - {means: summary, tool: Bundler, category: dependency, pattern: '^(Bundler could not find compatible|Could not find (gem |\S+ in (any|locally))|An error occurred while installing |Gem::(InstallError|Ext::BuildError)|Your Ruby version is )|requires Ruby version [><~]'}
    - {means: error, tool: Ruby, category: crash, pattern: '^\S+:\d+:in .*?'': (?P<message>.* \([\w:]+\))$'}
    - {means: heading, tool: Rake, category: setup, before: 15, pattern: '^(rake|rails) aborted!'}
    - {means: error, tool: Bundler or RVM, category: setup, pattern: '^Could not locate Gemfile|^Required \S+ is not installed|^Requested binary installation but no rubies|can.t find gem bundler'}
    - {means: test-passed, pattern: '^\d+ (examples?|runs|tests?|specs?), (\d+ assertions, )?0 failures(, 0 errors|$|, \d+ pending)'}
    # PHP, Perl and R
    - {means: test-name, pattern: '^\d+\) (?P<test>[\w\\]+::\w+)'}
    - {means: error, tool: PHP, category: compile, pattern: '^(PHP )?Parse error: '}
    - {means: error, tool: PHP, category: crash, pattern: '^(PHP )?Fatal error: '}
    - {means: summary, tool: PHP, category: test, before: 2, pattern: '^FAILED TEST SUMMARY|^--- Failed (scenarios|steps):'}
    - {means: summary, tool: PHP-CS-Fixer or Psalm, category: lint, before: 2, pattern: '^ +1\) \S+\.php( \(.*\))?$|^ERROR: \w+ - \S+\.php:\d+'}
    - {means: summary, tool: Composer, category: dependency, pattern: '^Your requirements could not be resolved|^\s+\[Composer\\\S+Exception\]'}
    - {means: summary, tool: PHP_CodeSniffer or PHPStan, category: lint, pattern: '^FOUND \d+ ERRORS? |^ \[ERROR\] Found \d+ errors?'}
    - {means: verdict, category: test, pattern: '^(FAILURES|ERRORS)!$|^Result: FAIL$|^Test Summary Report$'}
    - {tool: Test::More, category: test, pattern: ['^\s*#   +Failed test( ''(?P<test>.*)''$)?', '^# Looks like your test exited with']}
    - {means: summary, tool: prove, category: test, pattern: '^Dubious, test returned|^(?P<test>\S+\.t) +\(Wstat: [1-9]'}
    - {tool: Perl::Critic, category: lint, pattern: ' at line \d+, column \d+\..*\(Severity: \d\)$'}
    - {means: error, tool: Perl, category: dependency, pattern: '^Can.t locate \S+ in @INC|^! (Installing \S+ failed|Couldn.t find module)'}
    - {means: error, tool: Perl, category: compile, pattern: '^(syntax error at|Global symbol .* requires explicit|BEGIN failed)'}
    - {tool: testthat, category: test, pattern: '^\s*(──|--) (\d+\. )?(Failure|Error)[: ]'}
    - {means: summary, tool: R, category: lint, before: 2, pattern: '^\* checking .* \.\.\. ERROR$'}
    # R's checks often count warnings as errors.
    - {means: suspect, tool: R, category: lint, before: 2, pattern: '^\* checking .* \.\.\. WARNING$'}
    - {means: error, tool: R, category: dependency, pattern: '^ERROR: (dependenc(y|ies) .* not available|(compilation|configuration|lazy loading) failed for package)'}
    - {means: error, tool: R, category: crash, pattern: '^Error in \S.* :|^Execution halted$'}
    # Lisp, Lua, Tcl, Vim and the shell
    - {tool: ERT, category: test, before: 8, pattern: '^Test (?P<test>\S+) condition:$'}
    - {tool: Emacs, category: compile, pattern: '^(?P<path>\S+\.el):(?P<line>\d+):\d+: ?Error: (?P<message>.*)'}
    - {means: error, tool: Lisp, category: crash, pattern: '^Debugger entered--Lisp error|^(Cannot open load file|Symbol.+s (function definition|value as variable) is void|Wrong type argument): |^Unhandled \S+ in thread|^debugger invoked on'}
    - {means: summary, tool: Luacheck, category: lint, before: 25, pattern: '^Total: ([1-9]\d* warnings? / \d+|0 warnings / [1-9]\d*) errors? in'}
    - {means: error, tool: Lua, category: crash, pattern: '^\S*lua(jit|[\d.]*): \S+:\d+: '}
    - {tool: Tcl, category: test, pattern: '^==== (?P<test>\S+) .*FAILED$'}
    - {means: summary, tool: Vader, category: test, pattern: '^ +\( *\d+/\d+\) \[ *[A-Z]+\] \(X\) '}
    - {means: error, tool: Vim, category: crash, pattern: '^Error detected while processing |^E\d+: '}
    - {tool: shUnit2, category: test, pattern: '^ASSERT:'}
    - {means: summary, tool: ERT or busted, category: test, pattern: '^ +FAILED +\d+/\d+ +(?P<test>\S+)|^(Failure|Error) (→|->) |^\[  (FAILED|ERROR)  +\] \S+\.lua'}
    - {means: summary, category: test, before: 8, pattern: '^\s*(Actual|Received) *: |^\s+(✕|✗) \S'}
    # Automake, Vim and others that print a word and a name
    - {means: summary, category: test, before: 4, pattern: ['^FAIL: (?P<test>\S+)', '^\s*Found errors in (?P<test>Test_\w+)']}
