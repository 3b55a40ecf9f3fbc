# C, C++, Go, Rust, Swift, .NET and other compiled languages.
version: 2
vocabulary:
  ci_signs:
    - {means: ignore, pattern: '^conftest\.c(pp)?:\d+'}
    - {tool: SwiftLint, category: lint, pattern: '^(?P<path>\S+\.swift):(?P<line>\d+):(\d+:)? error: (?P<message>.* Violation: .*)'}
    - {tool: clang-format or cpplint, category: lint, pattern: '^(?P<path>\S+):(?P<line>\d+):(\d+: error:| ) (?P<message>code should be clang-formatted|.*\[(whitespace|build|readability|runtime|legal)/\w+\] \[\d\]$)'}
    - {tool: clang-tidy, category: lint, pattern: '^(?P<path>\S+):(?P<line>\d+):\d+: error: (?P<message>.*,-warnings-as-errors\])$'}
    - {tool: XCTest, category: test, pattern: ['^(?P<path>\S+):(?P<line>\d+): error: -\[(?P<test>[^\]]+)\]', '^Test [Cc]ase .(?P<test>.+). failed ', '^    ✗ (?P<test>\w+), ']}
    - {tool: mypy, category: lint, pattern: '^(?P<path>\S+\.pyi?):(?P<line>\d+):(\d+:)? error: (?P<message>.*)'}
    - tool: compiler
      category: compile
      pattern:
        - '^(❌ +)?(?P<path>[^\s:]+\.\w+):(?P<line>\d+):(\d+(-\d+)?:)? (fatal )?error:(?P<message>.*)'
        - '^\s*(?P<path>[^\s(]+)\((?P<line>\d+)(,\d+)?\) ?: (fatal )?error (?P<message>[A-Z]+\d+:.*)'
        - '^\s*(?P<path>[^\s:(]+\.\w+)[:(](?P<line>\d+)[:,] ?\d+\)?(:| -)? (Error|error|ERROR)( ?[(\[][\w-]+[)\]])?: (?P<message>.+)'
        - '^❌ +(?P<path>/\S+):(?P<line>\d+):\d+: (?P<message>.*)'
    - {means: place, tool: compiler, category: compile, pattern: '^\s*(-->|┌─|╭─\[|,-\[) ?(?P<path>[^\s:]+):(?P<line>\d+):\d+'}
    - {tool: gfortran, category: compile, before: 5, pattern: '^(Fatal )?Error: (?P<message>.* at \(1\).*)'}
    - {tool: gfortran, category: crash, pattern: '^Fortran runtime error: (?P<message>.*)'}
    - {tool: Free Pascal, category: compile, pattern: '^(?P<path>\S+\.(pas|pp|lpr))\((?P<line>\d+),\d+\) (Error|Fatal): (?P<message>.*)'}
    - {means: error, tool: Ada, category: crash, pattern: '^raised [A-Z_.]+ : '}
    - {tool: linker, category: compile, pattern: ': (?P<message>(undefined reference to|multiple definition of) .*)|^Undefined symbols for architecture|\bld(\.\w+)?: (cannot find|error:|library not found)|: (fatal )?error LNK\d+'}
    - {means: error, tool: compiler, category: compile, pattern: '^\S*(cc|\+\+|clang|cc1|cc1plus)[-.\d]*: (fatal |internal compiler )?error'}
    - {tool: CMake, category: setup, pattern: ['^CMake Error( at (?P<path>\S+):(?P<line>\d+) |:| in )', '^configure: error: ', '^(?P<path>\S*meson\.build):(?P<line>\d+):\d+: ERROR: (?P<message>.*)']}
    - means: summary
      tool: make
      category: setup
      pattern:
        - '^(?P<path>[^\s:]+):(?P<line>\d+): \*\*\* (?P<message>.*)  Stop\.$'
        - '^g?make(\[\d+\])?: \*\*\* (No (rule to make target|targets)|.*  Stop\.$)|^ninja: error: '
    - {means: enter, pattern: '^g?make(\[\d+\])?: Entering directory [`''](?P<path>/.*)''$'}
    - {means: leave, pattern: '^g?make(\[\d+\])?: Leaving directory [`''](?P<path>/.*)''$'}
    - {means: test-passed, pattern: '^g?make(\[\d+\])?: \[.*\] Error \d+ \(ignored\)$'}
    - {means: tool-passed, pattern: '^Build succeeded\.?$|^\*\* (BUILD|TEST) SUCCEEDED \*\*'}
    - {means: summary, tool: make, category: crash, pattern: '^g?make(\[\d+\])?: \*\*\* \[.*\] (Segmentation fault|Bus error|Illegal instruction)'}
    - {means: summary, tool: Bazel, category: test, pattern: '^(?P<test>//\S+) +(FAILED|TIMEOUT) in '}
    - {means: error, tool: Bazel, category: compile, pattern: '^ERROR: \S+/BUILD(\.bazel)?:\d+:\d+: '}
    - {means: verdict, pattern: '^scons: \*\*\* |^FAILED: Build did NOT complete|^The following build commands failed'}
    - {means: verdict, pattern: '^g?make(\[\d+\])?: \*\*\* |^\S*[Mm]akefile\S*:\d+: recipe for target .* failed|^ninja: build stopped|^\*\* (BUILD|TEST) FAILED \*\*|^Build FAILED\.'}
    - {tool: GoogleTest, category: test, pattern: '^(\d+: )?(?P<path>\S+):(?P<line>\d+): Failure$'}
    - {means: summary, tool: GoogleTest, category: test, pattern: '^(\d+: )?\[  FAILED  \] (?P<test>[\w/]+\.[\w/]+)'}
    - {tool: Catch2 or Boost.Test, category: test, before: 6, pattern: ['^(?P<path>\S+):(?P<line>\d+): FAILED:$', '^\S+\(\d+\): (fatal )?error:? in "(?P<test>[^"]+)"']}
    - {means: summary, tool: CTest, category: timeout, before: 2, pattern: 'Test +#\d+: (?P<test>\S+) \.* *\*\*\*Timeout'}
    - {means: summary, tool: CTest, category: crash, before: 2, pattern: 'Test +#\d+: (?P<test>\S+) \.* *\*\*\*Exception: (SegFault|Illegal|Numerical)'}
    - {means: summary, tool: CTest, category: test, before: 2, pattern: 'Test +#\d+: (?P<test>\S+) \.* *(\*\*\*Failed|\*\*\*Exception|\*\*\*Not Run|Subprocess aborted|Child aborted)'}
    - {means: test-passed, pattern: '^100% tests passed, '}
    - {tool: LeakSanitizer, category: crash, retry: unlikely, advice: Free what the listed frames allocate., pattern: '^==\d+== ?ERROR: (?P<message>LeakSanitizer.*)'}
    - {tool: sanitizer, category: crash, pattern: '^==\d+== ?ERROR: (?P<message>\w+Sanitizer.*)|^WARNING: (ThreadSanitizer: |DATA RACE)'}
    - {means: summary, tool: Valgrind, category: crash, before: 2, pattern: '^==\d+== (?P<message>Invalid (read|write|free).*|Conditional jump .*|.* are definitely lost in .*)'}
    - {means: summary, tool: Meson, category: test, before: 2, pattern: '^ *\d+/\d+ (?P<test>\S.*?) +(FAIL|TIMEOUT) +[\d.]+ ?s'}
    - {tool: 'doctest, Check or Unity', category: test, before: 4, pattern: '^\S+:\d+: (FATAL )?ERROR: (CHECK|REQUIRE)|^\S+\.c:\d+:([FE]:\S+:|(?P<test>\w+):FAIL)'}
    - {means: test-began, pattern: '^(\d+: )?\[ RUN      \]|^=== RUN  |^\s+Start +\d+: '}
    - {means: test-passed, pattern: '^(\d+: )?\[       OK \]|Test +#\d+: .* Passed |^\s*--- PASS: |^ok  \t|^test .* \.\.\. ok$|^Test [Cc]ase .* passed '}
    # Go
    - {tool: go test, category: test, before: 8, pattern: '^\s*--- FAIL: (?P<test>\S+)'}
    - {tool: Ginkgo or gocheck, category: test, pattern: '^• (Failure|Panic|\[FAILED\])|^(FAIL|PANIC): \S+\.go:\d+: (?P<test>\S+)'}
    - {tool: go test, category: timeout, pattern: '^panic: test timed out after|^\*\*\* Test killed.* ran too long'}
    - {means: error, tool: go, category: crash, pattern: '^(panic|fatal error): '}
    - {tool: golangci-lint, category: lint, pattern: '^(?P<path>\S+\.go):(?P<line>\d+):(\d+:)? ?(?P<message>.* \([a-z]+\))$'}
    - {tool: go, category: compile, pattern: '^(vet: )?(?P<path>\S+\.go):(?P<line>\d+):\d+: (?P<message>.*)'}
    - {means: error, tool: go, category: compile, pattern: '^(?P<path>\S+\.go):(?P<line>\d+): (?P<message>.*)'}
    - {means: error, tool: go, category: dependency, pattern: '^go: .*(: Get "|unknown revision|invalid version|error loading module|cannot find|reading https?:|missing go\.sum)|^package \S+: (unrecognized import|cannot find)|checksum mismatch$'}
    - {means: verdict, tool: go test, category: test, pattern: '^FAIL\t\S'}
    # Rust
    - {tool: rustc, category: compile, pattern: '^error\[E\d+\]: (?P<message>.*)'}
    - {means: summary, tool: cargo, category: dependency, pattern: '^error: (?P<message>(failed to (select a version|get|download|fetch|load source)|no matching package).*)'}
    - {means: summary, tool: cargo, category: compile, before: 2, pattern: '^error: (?P<message>(expected |unexpected |cannot find |unused |unresolved |mismatched |this file contains|linking with|failed to run custom build|use of ).*)'}
    - {means: summary, tool: rustc or Clippy, category: compile, before: 2, pattern: '^ += note: `-D [\w:-]+` implied by|^ += note: `?#\[deny\('}
    - {tool: cargo test, category: test, pattern: '^---- (?P<test>.+) stdout ----$'}
    - {means: summary, tool: cargo test, category: test, pattern: '^test (?P<test>.+) \.\.\. FAILED$'}
    - {tool: rustfmt, category: lint, pattern: '^Diff in (?P<path>[^\s:]+)( at line |:)(?P<line>\d+):'}
    - {means: error, tool: Rust, category: crash, pattern: '^\s*thread ''(?P<test>.*)'' (\(\d+\) )?panicked at '}
    - {means: verdict, tool: cargo test, category: test, pattern: '^test result: FAILED\. '}
    - {means: test-passed, pattern: '^test result: ok\. |^ok$'}
    - {means: verdict, tool: cargo, category: compile, pattern: '^error: ([Cc]ould not compile|aborting due to|build failed)'}
    # .NET, Xcode, Haskell, Erlang and Elixir
    - {tool: dotnet test, category: test, pattern: '^\s*(Failed|X) +(?P<test>\S+) \[[<\d][^\]]*s\]$'}
    - {tool: xUnit or NUnit, category: test, pattern: ['^(\[xUnit\.net [\d:.]+\])? +(?P<test>\S.*) \[FAIL\]$', '^\d+\) (Test )?(Failed|Failure|Error) : (?P<test>.+)', '^Failed   (?P<test>\S+)']}
    - {means: error, tool: C#, category: compile, pattern: ': error (?P<message>CS\d+: .*)'}
    - {means: error, tool: NuGet, category: dependency, pattern: ': error (?P<message>NU\d+: .*)'}
    - {means: error, tool: MSBuild, category: setup, pattern: ': error (?P<message>(MSB|NETSDK)\d+: .*)'}
    - {tool: Pester, category: test, pattern: '^\s+\[-\] (?P<test>.+) [\d.]+m?s( \(.*\))?$'}
    - {means: summary, tool: Xcode, category: test, pattern: '^(Failing tests|Testing failed):$'}
    - {means: summary, tool: Xcode, category: setup, pattern: '^xcodebuild: error: |^\s+- ERROR \| '}
    - {means: summary, tool: Xcode, category: setup, pattern: 'Unable to find a destination matching|^Code ?Sign(ing)? [Ee]rror|requires a provisioning profile'}
    - {means: verdict, tool: Cabal or Stack, category: compile, pattern: '^--  While building (custom Setup|package)|^cabal: (Failed to build|Error: some packages failed)'}
    - {means: summary, tool: HLint, category: lint, before: 2, pattern: '^(?P<path>\S+\.hs):\(?(?P<line>\d+)\S* (Suggestion|Error): (?P<message>.*)'}
    - {tool: HUnit or QuickCheck, category: test, pattern: '^### (Failure|Error) in: *(?P<test>.*)|^\s*\*\*\* Failed! |: \[Failed\]$'}
    - {means: summary, category: dependency, pattern: 'CocoaPods could not find compatible|^cabal: Could not resolve dependencies|^Error: While constructing the build plan'}
    - {means: summary, tool: Tasty, category: test, before: 4, pattern: '  (?P<test>\S.*): * FAIL( \([\d.]+s\))?$'}
    - {tool: ExUnit, category: test, pattern: '^\s+\d+\) (doc)?test (?P<test>.+ \([\w.]+\))$'}
    - {tool: Mix, category: compile, pattern: '^== Compilation error |^\*\* \((Compile|Syntax|TokenMissing)Error\)'}
    - {means: summary, tool: Mix or Credo, category: lint, pattern: '^\*\* \(Mix\) mix format failed|^┃ \[[CDFRW]\] '}
    - {means: summary, tool: rebar, category: compile, before: 2, pattern: '^===> Compiling \S+ failed|^compile: warnings being treated as errors'}
    - {means: summary, tool: Dialyzer, category: lint, pattern: '^===> Warnings occurred running dialyzer|^done \(warnings were emitted\)'}
    - {means: error, tool: Erlang, category: crash, pattern: '^\*\* \([\w.]+\) |^Crash dump is being written|^escript: |init terminating in do_boot'}
    - {tool: Common Test or EUnit, category: test, pattern: '^%%% (?P<test>\S+ ==> \S+): FAILED|\.\.\.\*failed\*$|^\S+:\w+ failed on line \d+|\*\*\* FAILED .*\*\*\*$'}
