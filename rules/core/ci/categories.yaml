version: 2
vocabulary:
  ci_categories:
    - {category: compile, title: Compile error, retry: unlikely, advice: Mend the first error; later ones often follow from it.}
    - {category: test, title: Failed test, retry: unlikely, advice: 'Run the test alone, and mend it or the code that it tests.'}
    - {category: lint, title: Failed check, retry: unlikely, advice: Run the same check locally and mend what it lists.}
    - {category: dependency, title: Dependency not resolved, retry: unlikely, advice: 'Check its name, its version and the repository.'}
    - {category: network, title: Network failure, survivable: true, retry: likely, advice: 'If it recurs, check the remote service and the proxy.'}
    - {category: memory, title: Out of memory or killed, retry: unlikely, advice: 'Give the job more memory, or run less at once.'}
    - {category: timeout, title: Hang or timeout, retry: unlikely, advice: 'Find what was running last; of a JVM, print a thread dump.'}
    - {category: disk, title: Disk full, retry: unlikely, advice: 'Free space on the runner, or use a larger one.'}
    - {category: crash, title: Crash, retry: unlikely, advice: Look at the innermost frame that is yours.}
    - {category: access, title: Access denied, retry: unlikely, advice: Check the job's credentials and permissions.}
    - {category: setup, title: Broken setup, survivable: true, retry: unlikely, advice: 'Check the job''s script, its tools and their versions.'}
    - {category: runner, title: Runner lost or job cancelled, retry: likely, advice: The job was stopped from outside.}
    - {category: incomplete, title: Log ends before the job does, retry: unlikely, advice: "Whether the job failed is not in this log. Make it print less, or raise the runner's output_limit."}
    - {category: unknown, title: Unknown failure, retry: unlikely, advice: 'Read the excerpt, then add a rule for it.'}
