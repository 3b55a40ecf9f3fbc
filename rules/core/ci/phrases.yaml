# Wordings that lead from a failure's line to its innermost message, whichever tool printed them.
version: 2
vocabulary:
  ci_phrases:
    - is: margin
      pattern:
        - '^\s*(\[(INFO|ERROR|WARNING|info|error|exec|java)\]|npm (ERR!|error)|remote:|E|#|│|┃)( |$)'
        - '^\d+\.\d+ |^\d+: '
        - '^#\d+ |^\s*= note: '
    - is: filler
      pattern:
        # Frames, and the source that they quote
        - '^\s+at \S|^\s*File( "|$)|^\s*\.\.\. \d+ (more|common)|^\s*Traceback \(most|^\s*stack (backtrace|trace):|^\s+from \S+:\d+|^goroutine \d+ \['
        - '^\s*>? *\d+ *\|( |$)|^\s*>? *\|($| [^A-Za-z]| \w+( |$)| (help|note):)|^[\s^~|_=*<>.-]+$|^\s*(raise|throw|assert\w*\(|return |import |def |self\.)|^>\s{3,}|^\s*(-->|┌─|❯) '
        - '^\s*\d+: +(0x|<|\w+::|\w+$)|^\s+\S+\.go:\d+( \+0x\w+)?$|^\s*In (file included|function|member)|: In (function|member|instantiation)|^\s*[{}\[\]()]+,?$|^node:internal|^(file://)?/\S+\.[cm]?[jt]s:\d+$|^Node\.js v\d'
        # Advice
        - '^\s*(?i:note|hint|help|tip|info)(:| [A-Z])|^\s*= (help: |note: ( +"|LC_ALL|some arg|`|use the|for more|this ))|^\* (Try|Where|Get more help|Exception is)|^> (Run (with|gradle)|Get more help)|^For (more|detailed) (information|details|output)|^See also |^Some errors have'
        - '^(To see the full|Re-run Maven|\[Help \d\]|-> \[Help|After correcting the|Please (refer to|visit)|A complete log of|Call Stack \(most|View build details|Deprecated Gradle|You can use .--warning)|^\[Incubating\]'
        # Progress, totals and timings
        - '^\[ *\d+(%|/\d+)\] |^(\S*/)?(gcc|g\+\+|cc|c\+\+|clang(\+\+)?|libtool:?|ar|ranlib) +[^:]*$'
        - '^\s*\[end of output\]|^=+ .* =+$|^cargo:'
        - '^(Reactor (Summary|Build)|Total time|Finished at|Dockerfile\S*:\d+$|Build file .* line|\d+ actionable|-- Configuring incomplete|compilation terminated|FAILED: \S+( \S+)?$)| \.{3,} (SUCCESS|FAILURE|SKIPPED)'
        - '^npm (ERR!|error) (code|errno|path|workspace|location|command|syscall)\b|^gyp (info|ERR! (stack +at|System|command|cwd|node|not ok))|^\s*(status|signal|pid|output|code|errno|syscall|cmd|killed): .*,$'
        - '^(?i:(retrying|waiting|sleeping|trying again|will retry)\b[^:]*$)|^g?make(\[\d+\])?: (Entering|Leaving|\*\*\* Waiting)|^\s*(shell|env|with):|^FAIL$|^FAIL\t'
    - is: wrapper
      pattern:
        # A status
        - '(?i)\b(exit(ed)?( with)?( an?)?( non-?zero)?( (error|exit))?[ -](code|status|value)|return ?code|exited with( an error)?|non-zero( exit)?( code| status| value)?|(failed|ended|finished|terminated) with (error )?(code|status|return value))[:= ]*[''"(]?-?\d+'
        - '(?i)did(n.t| not) (exit|run|complete|finish|execute) successfully|subprocess-exited-with-error|CalledProcessError|returned \d+ exit status|failed command indexes|\] Error \d+$|\bFailed to execute goal'
        - '(?i)\b(command|process|script|subprocess|subcommand|task|step|job|build|compil(ation|er run)|execution|hook|target|recipe|generation|run)s?( .{1,80})?[ -]failed[.!]?($|( with| in \d| for task| after| \(exit))'
        - '\bCommand failed: |^> Task \S+ FAILED$|^(BUILD|Build) (FAILURE|FAILED)|^FAILURE: Build|^Execution failed for task|^A (problem|failure) occurred|^There were failing tests|^Errors while running'
        # A count, or a pointer to the rest of the log
        - '(?i)\b(found|with|had|due to) \d+ (previous )?(errors?|failures?|problems?)\b|^\d+ errors?( generated| found)?\.?$|due to (the )?previous error|(returned|encountered) (an )?error|an? (unexpected )?error (has )?occurred[.!]?$'
        - '(?i)\b(see|check|review) (the )?(\w+ ){0,2}(above|output|logs?|errors?)\b|failed to run custom build|^error: (test|bench) failed, to rerun|^Failed to compile|metadata-generation-failed'
    - is: gave-up
      pattern:
        - '(?i)too many (retries|attempts|failures|errors)|(max(imum)?( number of)?|all( \d+)?|out of|exhausted|exceeded) (retr(y|ies)|attempts)|\bgiving up\b|\bgave up\b|(retries|attempts|retry limit) (exhausted|exceeded|reached)'
        - '(?i)\bafter \d+ (retries|attempts|tries)|\b(attempt|try) #?\d+(( of |/)\d+)? failed|final attempt failed'
    - is: vague
      pattern:
        - '(?i)\b(failed to|unable to|could not|couldn.t|cannot|can.t) ([^:]|:\S)*:?$|\b(failed|failure|aborted|aborting|went wrong)[.!:]?$|\berror$'
        - '^(\S*Assertion\w*: )?(assert -?\d+ == 0$|expected: ?<0> but was|\d+ != 0$|0 != \d+$)|: line \d+: +\d+ Aborted'
    - is: reason
      pattern:
        - '(?i)\b(no such|not found|not exist|doesn.t exist|(has|have|is|are|was|were) not?\b|isn.t|(not|couldn.t|cannot|can.t|unable to) (find|locate|resolve)|missing|undefined|undeclared|unknown|unrecogni[sz]ed|unsupported|unresolved|unbound)'
        - '(?i)\b(invalid|illegal|malformed|corrupt|unexpected (token|end|char|eof|key|arg|symbol)|denied|forbidden|unauthori[sz]ed|refused|rejected|expired|mismatch|conflict|incompatible|duplicate|already (exists|in use)|must (be|have|not)|requires?d?\b|not (a|an|allowed|set|supported|valid|installed|permitted)\b|no \w+ (named|found|matching|available)|out of (date|range|sync)|too (large|long|old|big|deep)|timed out|violat|but (has|found|the)\b)'
        - '\b(HTTP|[Ss]tatus|[Rr]esponse)[^\d]{0,20}(/[\d.]+ )?[45]\d\d\b|\b(returned|received|got) [45]\d\d\b|Gradle Test Executor|^assertion `left|Segmentation fault|: Assertion .* failed\.$'
    - is: intro
      pattern:
        - '(?i)^\W*(error|caused by|what went wrong|errors?|(.* )?(failed|unexpected error|following errors?|with errors?|build errors?)):$'
        - 'panicked at \S+:$|^CMake Error( at .*| in .*)?:$|^\s*● .+|^\s*error: [|>]-?$|^error during build:$|^\s*Error Message:$|^Error: *\d+: Compiler run failed$'
    - {is: quote, pattern: '^\s*(-+ (Captured .*|std(out|err)) ?-*|\[std(out|err)\]|(?i:std(out|err)|output):)$|\[\d+ lines of output\]'}
    - {is: unfinished, pattern: '^assertion `left|^expect\(\w+\)\.|^\s*[Ee]xpected: '}
    - {is: cause, pattern: '^\s*(Caused by:( |$)|\[cause\]: |[Cc]ause: |Because: |(├|╰)─(▶|>) )|^\S+:\d+:in .* \([\w:]+\)$'}
    - {is: nested, pattern: '^\s*> '}
    - {is: sequel, pattern: '^\s*(The above exception was the direct cause|During handling of the above exception)'}
    - is: section
      pattern:
        - '^> (Task|Configure project) :|^\++ \S|^\[INFO\] --- .* ---$|^#\d+ \[.*\] [A-Z]+ |^ > \[.*\] .*:$|^> \S+@[\d.]+ \S+|^Step \d+/\d+ : '
        - '^Ran \d+ tests? in |^\d+% tests passed|^=+ (short test|warnings) summary|^(\[INFO\] )?Results ?:$|^Tests: +\d+ failed|^\d+ tests? completed|^\* (Try|Exception is):'
    - is: claim
      pattern:
        - '^E   |^\s*(\w+(\.|::))*\w*(Error|Exception|Failure|Expired)( \[\w+\])?(:\s+\S|:$| at \S+:-?\d+$)|^\s*([a-z]\w*\.)+\w+(Error|Exception)$'
        - '^\s+\S+_test\.go:\d+: \S|^\s*assertion .*failed|^\s*error: ''|^\s*panic: |^\s*Failed asserting |^\s*[Ee]xpected: |^Expected equality|^#\s+`.*'' failed'
    - {is: note, pattern: '^\s+\S+_test\.go:\d+: '}
    - {is: child, pattern: '(?i)return_?code|exit[ _]?(code|status|value)|CompletedProcess|\.success\(\)|\bCommand failed: |\*\*\*Failed|'' failed with status|\.status\b.*\b0\b'}
    - {is: folded, pattern: '^\s*(╰─▶ |File$|CMake Error)'}
    - {is: took, pattern: '^\s*--- FAIL: \S+ \('}
    - {is: deadline, pattern: '(?i)deadline exceeded|\btimed out\b'}
    - is: flaky
      pattern:
        - '(?i)address already in use|EADDRINUSE|text file busy|could not get lock|database is locked|deadlock detected|data race|connection reset|ECONNRESET|socket hang up|stale element'
        - '(?i)\b(502:? Bad Gateway|503:? Service (Temporarily )?Unavailable|504:? Gateway Time|429:? Too Many Requests)|Temporary failure in name|TLS handshake timeout'
    - {is: assertion, pattern: '(?i)\bassert|\bexpected\b|\bwant\b'}
