# Checkers of documents, links, scripts and coverage, which belong to no one language.
version: 2
vocabulary:
  ci_signs:
    - {means: summary, tool: HTMLProofer, category: lint, before: 25, pattern: 'HTML-Proofer found \d+ failure'}
    - {means: summary, tool: awesome_bot, category: lint, before: 2, pattern: '^Issues :-\('}
    - {means: summary, tool: link checker, category: lint, pattern: '^ERROR: \d+ dead links? found|Detected \d+ broken links|^\(line +\d+\) broken |^\S+:\d+: \[broken\]'}
    - {means: error, category: lint, before: 3, pattern: ['^--- (a/)?(?P<message>\S+)\t\d', '^diff --git a/|^@@ -\d+(,\d+)? \+\d+(,\d+)? @@']}
    - {tool: ShellCheck, category: lint, pattern: ['^In (?P<path>\S+) line (?P<line>\d+):$', '^(?P<path>\S+):(?P<line>\d+):\d+: \w+: (?P<message>.* \[SC\d+\])$']}
    - {tool: pre-commit, category: lint, pattern: '\.\.\.\.\.Failed$'}
    - {tool: markdownlint, category: lint, pattern: '^(?P<path>\S+\.md): ?(?P<line>\d+)(:\d+)?:? (error )?(?P<message>MD\d{3}.*)'}
    - {tool: yamllint, category: lint, pattern: '^(?P<path>\S+\.ya?ml):(?P<line>\d+):\d+: \[error\] (?P<message>.*)'}
    - {means: summary, tool: remark, category: lint, before: 2, pattern: '^\s+\d+:\d+(-\d+:\d+)? +warning +(?P<message>.*) remark-lint$'}
    - {means: hint, tool: codespell, category: lint, pattern: '^\S+:\d+: \w+ +==> \w+'}
    - {means: summary, tool: spell checker, category: lint, pattern: '^>> \d+ spelling errors? found|^\S+:\d+:\d+ - Unknown word|" is a misspelling of "'}
    - {means: summary, tool: commitlint or Danger, category: lint, pattern: '^✖ +found [1-9]\d* problems|Danger has failed this build|Failing the build, there (is|are) \d+ fail'}
    - means: summary
      tool: coverage
      category: lint
      pattern:
        - 'coverage threshold .* not met|does not meet global threshold|Required test coverage of .* not reached'
        - '^Coverage failure: total of|is below the expected minimum coverage'
    - {means: summary, tool: audit, category: dependency, advice: Upgrade the packages that it lists., pattern: '^error: \d+ vulnerabilit(y|ies) found|^Vulnerabilities found!'}
    - {means: heading, tool: Sphinx, category: lint, pattern: '^(Warning, treated as error|(Sphinx|Extension|Configuration|Theme) error):$'}
    - {means: error, tool: Jekyll or Hugo, category: compile, pattern: '^\s*(Liquid Exception|Conversion error): |^Error: [Ee]rror building site'}
    - {means: error, category: compile, pattern: 'Parse error on line \d+|^yaml\.\w+\.\w+Error|YAMLException: |Psych::SyntaxError'}
    - {means: error, tool: TeX, category: compile, pattern: '^! ((LaTeX|Package \S+|Class \S+) [Ee]rror|Undefined control sequence|Missing |Emergency stop|I can.t find file)|^\S+\.(tex|sty|cls):\d+: '}
    - {means: verdict, tool: TeX, category: compile, pattern: '^Latexmk: Errors, so I did not complete|Fatal error occurred, no output PDF'}
