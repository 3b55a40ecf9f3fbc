# What any tool runs into: the machine, the network, the shell, and words of trouble.
version: 2
vocabulary:
  ci_signs:
    - means: error
      category: disk
      explains: [compile, test, dependency, setup, crash, network, access]
      pattern: '[Nn]o space left on device|\bENOSPC: no space|Disk quota exceeded|not enough space on the disk'
    - means: error
      category: memory
      explains: [compile, test, dependency, setup, crash]
      pattern:
        - 'java\.lang\.OutOfMemoryError|insufficient memory for the Java Runtime|JavaScript heap out of memory|^MemoryError|Allowed memory size of \d+ bytes exhausted'
        - 'Cannot allocate memory|virtual memory exhausted|fatal error: (runtime: )?out of memory|std::bad_alloc|OOMKilled'
        - '^Killed$|\d+ Killed( |$)|Killed signal terminated program|Killed \(program|signal: 9, SIGKILL|/(compile|link|cgo|vet): signal: killed|(?i:exit (code|value|status):?|exited with|\] Error) 137\b'
    # Go says the same of a process that it killed at a deadline.
    - {means: error, category: memory, explains: [compile, test, dependency, setup, crash], wait: 1m, after_wait: timeout, pattern: 'signal: killed'}
    - {means: error, tool: timeout, category: timeout, explains: [crash], pattern: '(?i:exit (code|status):?|exited with|\] Error) 124\b'}
    - means: error
      category: timeout
      explains: [test]
      pattern: 'TestTimedOutException|TimeoutException: .* timed out after|Error: Timeout of \d+ms exceeded|Exceeded timeout of \d+ ?ms|Test timed out in \d+|Async (callback|function) .* within|subprocess\.TimeoutExpired: '
    - means: error
      category: network
      explains: [dependency, setup, crash]
      pattern:
        - 'Temporary failure (in name resolution|resolving)'
        - '[Cc]onnection (timed out|reset)|[Cc]onnect timed out|Read timed out|\b(ETIMEDOUT|ESOCKETTIMEDOUT|ECONNRESET|EAI_AGAIN)\b|TLS handshake timeout|i/o timeout|Received fatal alert'
        - '\b(502:? Bad Gateway|503:? Service (Temporarily )?Unavailable|504:? Gateway Time|429:? Too Many Requests)|(status code|[Rr]eturn code is|response code|returned error|HTTP (response|status|[Ee]rror)|HTTP):? (50[0234]|429)\b|toomanyrequests|API rate limit exceeded'
        - '^curl: \((18|28|35|52|56)\)|remote end hung up unexpectedly|keyserver (receive failed|timed out)|Hash Sum mismatch|RPC failed; '
    # A wrong name or a server that was never started looks the same.
    - means: error
      category: network
      explains: [dependency, setup, crash]
      retry: possible
      advice: Check the address, and that the service is up before this step needs it.
      pattern:
        - 'Could not resolve (host|proxy)|Name or service not known|Network is unreachable|UnknownHostException|Unknown host |: no such host'
        - '[Cc]onnection refused|\b(ECONNREFUSED|ENOTFOUND)\b|^curl: \([67]\)|Failed to connect to \S+ port|Could not connect to \S+:(80|443)'
    - means: error
      category: access
      explains: [dependency, setup, crash]
      pattern: '\b(401:? Unauthorized|403:? Forbidden)|(status code|[Rr]eturn code is|response code|returned( error)?|HTTP (response|status|[Ee]rror)|HTTP):? 40[13]\b|40[13] (Client Error|\((Unauthorized|Forbidden))|Permission denied \(publickey|Authentication failed for|could not read Username|pull access denied|denied: requested access|Bad credentials|Resource not accessible by integration|unauthorized: (authentication|incorrect)|Permission to \S+ denied'
    - {tool: shell, category: crash, before: 20, pattern: ': line \d+: +\d+ (?P<message>(Segmentation fault|Aborted|Bus error|Illegal instruction).*)'}
    - means: error
      category: crash
      pattern: 'Segmentation fault|\(core dumped\)|Bus error|Illegal instruction|^terminate called|Assertion .* failed\.$|Abort trap: 6'
    - means: error
      tool: shell
      category: setup
      pattern:
        - ': (command not found|Permission denied|No such file or directory|unbound variable)$|: not found$|: bad interpreter|: syntax error near|: syntax error: unexpected|: [Cc]ommand not found'
        - 'is not recognized as (an internal|the name of)|^\s*\+ CategoryInfo +:|error while loading shared libraries|GLIBC(XX)?_[\d.]+. not found'
    # Commit subjects often speak of errors.
    - {means: ignore, pattern: '^(HEAD is now at|Previous HEAD position was) [0-9a-f]{7}|^\[[^ \]]+( \(root-commit\)| HEAD)? [0-9a-f]{7,12}\] '}
    # `|| true` under `set -x`, and a task that Ansible ignored or rescued.
    - {means: test-passed, pattern: '^\++ (true|:)$|^\.\.\.ignoring$| unreachable=0 +failed=0 '}
    - tool: Ansible
      category: setup
      pattern:
        - '^fatal: \[.*\]: FAILED! => .*"msg": "non-zero return code".*"stderr_lines": \[(".*", )?"(?P<message>([^"\\]|\\.)+)"\], "stdout"'
        - '^fatal: \[.*\]: (FAILED|UNREACHABLE)! =>(.*"msg": "(?P<message>([^"\\]|\\.)+)")?'
    - {means: verdict, tool: Ansible, pattern: ' unreachable=([1-9]|0 +failed=[1-9])'}
    - {means: error, tool: git, category: setup, pattern: '^fatal: |^CONFLICT \(|^ ! \[(remote )?rejected\]|^error: (failed to push|pathspec )'}
    - {means: error, tool: apt, category: dependency, pattern: '^E: (Unable to|Failed to fetch|Package .* has no|Version .* not found|Unmet|There (are|were)|Sub-process|The repository)|have unmet dependencies:'}
    - {means: error, tool: Docker, category: setup, pattern: 'Error response from daemon|Cannot connect to the Docker daemon|^COPY failed|manifest for \S+ not found'}
    - {means: error, tool: Homebrew, category: dependency, pattern: '^Error: (No available formula|Failed to download|.* is already installed)'}
    - {means: error, category: setup, pattern: '^(gzip|tar|unzip|xz): .*(not in gzip format|unexpected end|not recoverable|cannot find)|ERROR 404: Not Found|^curl: \((22|60)\)'}
    # Publishing
    - {means: error, category: access, advice: Secrets are withheld from the pull requests of forks; else check the key., pattern: '^(iv undefined|bad decrypt)|^gpg: (signing|decryption) failed|Unable to locate credentials|Cannot perform an interactive login|code ENEEDAUTH'}
    - {means: error, category: setup, pattern: 'cannot publish over the previously|HTTPError: 400 .*already exists|Repushing of gem versions|^Error: (UPGRADE|INSTALLATION) FAILED|^Error from server \(|^│ Error: '}
    - {means: verdict, pattern: '^Script failed with status \d+'}
    - {means: summary, tool: Docker, category: setup, pattern: '^(#\d+ )?ERROR: (failed to (solve|build): )*(?P<message>(failed to (compute cache key|calculate checksum|read dockerfile|push|authorize)|dockerfile parse error|\S+: failed to resolve source metadata).*)'}
    - {means: tool-passed, tool: Docker, pattern: '^#\d+ DONE [\d.]+s$'}
    - {means: verdict, tool: Docker, pattern: '^ERROR: failed to (solve|build)|^The command .* returned a non-zero code|^#\d+ ERROR: '}
    # Unknown tools
    - means: suspect
      pattern:
        - '^\s*(\[ *(FAIL|FAILED|FAILURE|[Ff]ail(ed)?|err) *\]|(FAIL|FAILED|FAILURE)(:| +\S)|(✗|✖|✘|✕|❌) )'
        - '(\.\.\.|:| ) FAIL!?( \(.*\))?$|\.\.\.FAIL(ED)?$|\[FAILED\]$| FAILED[ !*]*(\(.*\))?$|^\s*[-=*#>]+ FAIL(ED|URE)?\b'
    - means: error
      pattern:
        - '^\s*(\[?(ERROR|FATAL|[Ee]rror|[Ff]atal)[\]:!]|(ERROR|FATAL) |\[!\] |\*\*\* (ERROR|[Ee]rror))'
        - '^(\w+(\.|::))*\w*(Error|Exception)( \[\w+\])?: '
        - '^[\w./-]+: (ERROR|FATAL|error|fatal)(:| error:) '
        - '^\s*([Ee]rror ?[(\[][\w-]+[)\]]:|× )'
    - means: hint
      pattern:
        - '(?i)\b(errors?|fails|failed|failures?|failing|fatal|exception|cannot|can.t|could not|couldn.t|unable to|not found|denied|aborted|aborting|invalid|timed out|does not exist|mismatch)([:! ]|\.($|[ .])|$)'
        - '^(?i:fail)\b|(?i: fail)([:! ]|\.?$)|[a-z](Error|Exception)[:)]'
    - means: harmless
      pattern:
        - '^\s*(\[?(?i:warn(ing)?|debug|notice)($|[^\w,])|npm (WARN|warn|notice)|W: |DEPRECAT)|: warning: |: note: |Warning: '
        - '\b(0 errors?|0 (tests? )?fail(ed|ures?)|[Nn]o errors?|[Nn]o failures?)\b|(Failures: 0|Errors: 0|[Ff]ailed: 0|[Ff]ailed 0)\b|^\s*(#|ℹ) fail +0$'
        - '[,;(.] ?(ignored|ignoring|continuing|falling back|non-fatal)\b'
        - '^(\[INFO\] )?Download(ing|ed)|^\s*(Compiling|Installing|Fetching|Using|checking|Checking) |^\++ |^-- (Looking|Performing)'
        - '^npm (ERR!|error) *($|A complete log|Failed at|This is |errno|Exit status|.*_logs/)|^error Command failed|^\(See full trace'
    - means: success
      pattern:
        - '^\W*(?i:done|finished|completed?|success(ful)?|succeeded|passed)( in \S+( \w+)?)?\W*$'
        - '(?i)\b(completed|finished|compiled|built|passed) successfully|\b(build|job|deploy\w*) (succeeded|successful|complete)|\ball (\d+ )?(tests|checks) passed|^Successfully (built|installed|tagged)'
