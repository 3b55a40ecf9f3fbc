# Build and test tools of the JVM.
version: 2
vocabulary:
  ci_signs:
    - tool: javac, scalac or kotlinc
      category: compile
      pattern:
        - '^\[ERROR\] (?P<path>\S+\.(java|kt|scala|groovy)): ?[\[(](?P<line>\d+)(, ?\d+)?[\])] (error: )?(?P<message>.*)'
        - '^\s*(\[javac\] |\[ERROR\] )?(?P<path>[^\s\[]+(\.java|\.scala)):(?P<line>\d+): error: (?P<message>.*)'
        - '^\[error\] (?P<path>\S+\.(scala|java|sbt)):(?P<line>\d+):(\d+:)? (?P<message>.*)'
        - '^\[error\] -- .*Error: (?P<path>\S+\.scala):(?P<line>\d+)'
        - '^e: (file://)?(?P<path>\S+\.kts?): ?\(?(?P<line>\d+)(:\d+|, \d+\):) (?P<message>.*)'
        - '^(?P<path>\S+\.groovy): (?P<line>\d+): (?P<message>.*)'
    - tool: Checkstyle, Spotless or SpotBugs
      category: lint
      pattern:
        - '^(\[ant:checkstyle\] )?\[ERROR\] (?P<path>\S+\.java):(?P<line>\d+)(:\d+)?: (?P<message>.* \[\w+\])$'
        - '^\[(ERROR|WARNING)\] (?P<path>\S+\.java):\[(?P<line>\d+)(,\d+)?\] (?P<message>\(\w+\) \w+: .*)'
        - 'The following files had format violations|^\[ERROR\] (High|Medium|Low): '
    - tool: Surefire
      category: test
      pattern:
        - '^(\[ERROR\] )?(?P<test>[^\s(]+)\((\w+\.)*(?P<suite>[\w$]+)\) +Time elapsed: .*<<< (FAILURE|ERROR)!'
        - '^(\[ERROR\] )?([a-z]\w*\.)*(?P<test>[^\s:]+) +(-- )?Time elapsed: .*<<< (FAILURE|ERROR)!'
        - '<<< FAILURE!|<<< ERROR!'
    - {tool: Surefire, category: timeout, before: 22, pattern: '(?P<message>There was a timeout (or other error )?in the fork)'}
    - {tool: Surefire, category: crash, before: 12, pattern: '(?P<message>The forked VM terminated without.*)'}
    # With testFailureIgnore, this comes before BUILD SUCCESS.
    - {means: verdict, tool: Surefire, category: test, pattern: '^\[ERROR\] There are test failures'}
    - {means: tool-passed, pattern: 'Failures: 0, Errors: 0, Skipped: \d+, Flakes: '}
    - {means: test-began, pattern: ' > .* (STANDARD_OUT|STANDARD_ERROR|STARTED)$|^(\[INFO\] )?Running [a-z]\w*\.[\w.$]+$'}
    - {means: summary, tool: Surefire, category: test, before: 2, pattern: '^(Failed tests|Tests in error):|^\[ERROR\] (Failures|Errors): *$'}
    - {means: test-passed, pattern: ['Tests run: \d+, Failures: 0, Errors: 0', '^OK \(\d+ tests?\)', ' > .* PASSED$']}
    - {means: tool-passed, pattern: '^(\[INFO\] )?BUILD SUCCESS(FUL)?\b'}
    - means: summary
      tool: Maven
      category: dependency
      before: 3
      pattern: '^\[(ERROR|FATAL)\] .*?(?P<message>(Could not resolve dependencies|Non-resolvable |Plugin \S+ or one of its dependencies|No plugin found for|Could not (find|transfer) artifact).*)'
    - {means: summary, tool: Maven, category: lint, before: 22, pattern: '^\[ERROR\] Failed to execute goal \S*(checkstyle|pmd|spotbugs|findbugs|spotless|enforcer|license|rat|jacoco|sniffer|japicmp|format)\S* .*?: (?P<message>.*)'}
    - {means: summary, tool: Maven, category: compile, before: 22, pattern: '^\[ERROR\] Failed to execute goal \S*(compiler|javadoc|scala|kotlin)\S* .*?: (?P<message>.*)'}
    - {means: summary, tool: Maven, category: setup, before: 22, pattern: '^\[ERROR\] Failed to execute goal .*?: (?P<message>.*)'}
    - {means: summary, tool: Maven, category: setup, before: 2, pattern: '^\[(ERROR|FATAL)\] .*?(?P<message>(Unknown lifecycle phase|The goal you specified requires|Non-parseable POM).*)'}
    - {means: verdict, tool: Maven, category: setup, pattern: '^\[ERROR\] The build could not read \d+ project'}
    - {means: verdict, pattern: '^(\[INFO\] )?BUILD (FAILURE|FAILED)\b|^FAILURE: Build (failed|completed with)|^(> Task )?\S*:compile\w+ FAILED$'}
    - {tool: Gradle, category: test, pattern: '(?P<test>[^\s>].* > .+) FAILED$'}
    - {means: summary, tool: Gradle, category: dependency, before: 4, pattern: '^\s*> (?P<message>Could not (resolve|find [\w.-]+:|download|GET|HEAD).*)|^Plugin \[id: .* was not found'}
    - {means: summary, tool: Gradle, category: lint, before: 20, pattern: '^Execution failed for task .*(?i:checkstyle|pmd|spotbugs|spotless|lint|detekt|license|CoverageVerification)'}
    - {means: summary, tool: Gradle, category: crash, pattern: '^Gradle build daemon disappeared unexpectedly|> Process .Gradle Test Executor .* finished with non-zero'}
    - {means: summary, tool: Gradle, category: timeout, pattern: '^> Timeout has been exceeded'}
    - {means: summary, tool: Android, category: setup, pattern: 'not accepted the license agreements|licences have not been accepted|SDK location not found|[Ff]ailed to find (target with hash|Build Tools)'}
    - {means: summary, tool: Android lint or ktlint, category: lint, pattern: '^(?P<path>\S+\.(java|kt|xml)):(?P<line>\d+):( Error:|\d+:) (?P<message>.*)'}
    - {means: summary, tool: Gradle, category: setup, before: 15, pattern: '^\* What went wrong:$'}
    - {means: heading, tool: Gradle, category: setup, before: 15, pattern: '^(Execution failed for task|A problem occurred (evaluating|configuring))'}
    - {means: error, tool: Gradle, category: setup, before: 15, pattern: '^(Could not (determine|compile|initialize|open)|Task .* not found in)'}
    - {tool: JUnit, category: test, pattern: ['^There (was 1|were \d+) (failure|error)s?:$', '^Failures \(\d+\):$', '^\s*\[junit\] (Testcase: .*(FAILED|Caused an ERROR)|Test (?P<test>\S+) FAILED)']}
    - {means: test-name, pattern: ['^\d+\) (?P<test>\w+(\[.*\])?)\((\w+\.)*(?P<suite>[\w$]+)\)$', '^  JUnit \w+:(?P<test>.+)']}
    - tool: sbt
      category: test
      pattern:
        - '^(\[info\] )?\s*(- )?(?P<test>.+)( \*\*\* FAILED \*\*\*| \*\*\* ABORTED \*\*\*)'
        - '^\[error\] Test (?P<test>\S+) failed|^\[info\] ! .*: (Falsified|Exception raised)'
        - '^(\[error\] +x|==> X) (?P<test>.+)'
    - {tool: MiMa, category: lint, pattern: '^\[error\] +\* .* (in (current|other) version|correspondent in)'}
    - {means: summary, tool: sbt, category: dependency, pattern: '::\s+UNRESOLVED DEPENDENCIES\s+::'}
    - {means: summary, tool: sbt, category: dependency, pattern: '^\[error\] .*?(?P<message>(unresolved dependency|Error downloading|download failed).*)'}
    - {means: summary, tool: sbt, category: test, pattern: '^\[error\] (Failed tests:|Error during tests:|Failed: Total)'}
    - {means: summary, tool: sbt, category: lint, pattern: '^\[error\] .*(must be formatted|isn.t formatted properly|files without headers|Coverage is below)'}
    - {means: verdict, tool: sbt, category: compile, pattern: '^\[error\] \(.*\) Compilation failed'}
    - {means: verdict, tool: sbt, pattern: '^\[error\] Total time: '}
    - {means: test-passed, pattern: '^\[info\] (All tests passed|Passed: Total)|^\[success\] Total time'}
    - {tool: clojure.test, category: test, pattern: '^(FAIL|ERROR) in \((?P<test>[^)]*)\)'}
    - {tool: Midje, category: test, pattern: '^FAIL "?(?P<test>.*?)"? at \(\S+\.clj'}
    - {means: error, tool: Clojure, category: compile, pattern: '^Syntax error .* at \(|, compiling:\('}
    - {means: error, tool: Leiningen, category: dependency, pattern: '^Could not (find|transfer) artifact '}
    - {tool: JVM, category: crash, pattern: '^# A fatal error has been detected by the Java Runtime'}
    - {means: error, tool: JVM, category: setup, pattern: 'UnsupportedClassVersionError|Unsupported class file major version|Could not (create the Java Virtual Machine|find or load main class)|^Unrecognized VM option|^Error occurred during initialization of VM|^no main manifest attribute|^Error: (Unable to access|Invalid or corrupt) jarfile|JAVA_HOME is (not|set to an invalid)|^Expected feature release number in range|Unsupported major\.minor version|Could not determine java version'}
    - {means: error, tool: JVM, category: crash, pattern: '^Exception in thread "[^"]*" (?P<message>.*)'}
