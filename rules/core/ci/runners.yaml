# How CI services frame a job's log.
version: 2
vocabulary:
  ci_signs:
    # GitHub Actions, and Azure Pipelines where it is the same
    - {means: step, pattern: ['^##\[group\]Run (?P<step>.*)', '^##\[section\]Starting: (?P<step>.*)', '^Post job cleanup\.$', '^Cleaning up orphan processes$']}
    - {means: marker, pattern: '^##\[(group|endgroup|debug|section)\]'}
    - {means: step-failed, pattern: ['^(##\[error\]|Error: )Process completed with exit code \d+', '^##\[error\](The process .* failed with exit code|\w+(\.exe)? exited with code)']}
    - {means: flag, pattern: '^##\[error\]'}
    - {means: harmless, pattern: '^##\[(warning|notice|command)\]|^\[command\]'}
    - {means: halt, category: timeout, pattern: '^##\[error\](?P<message>The (job .*(exceeded the maximum execution time|ran longer than)|action .*has timed out|task has timed out).*)'}
    - {means: halt, category: runner, pattern: '^##\[error\](?P<message>(The ((runner|agent) has received a shutdown signal|.*(runner|agent).* lost communication)|We stopped hearing from agent).*)'}
    # A job that runs out of time says so only in an annotation, which its log lacks.
    - means: halt
      category: runner
      retry: unlikely
      advice: The job was cancelled, or it reached its timeout-minutes.
      pattern: '^(##\[error\]|Error: )(?P<message>The (operation was|Operation will be) canceled)\.'
    # GitLab
    - {means: cleanup, pattern: '^section_start:\d+:(after_script|\w+_on_failure|cleanup_file_variables)|^(Running after.script|Uploading artifacts for failed job|Cleaning up (project directory|file based variables))'}
    - {means: marker, pattern: '^section_(start|end):\d+:'}
    - {means: command, pattern: '^\$ (?P<step>.+)'}
    - {means: cut, category: incomplete, pattern: '^Job''s log exceeded limit of \d+ bytes'}
    - {means: job-passed, pattern: '^Job succeeded$'}
    - {means: job-failed, pattern: '^ERROR: Job failed'}
    - {means: halt, category: timeout, pattern: '^ERROR: Job failed: execution took longer than|step_script could not run to completion because the timeout'}
    - {means: halt, category: memory, pattern: '^ERROR: Job failed.*OOMKilled'}
    - {means: halt, category: setup, pattern: '^ERROR: Job failed.*(failed to pull image|image pull failed)'}
    - {means: halt, category: runner, pattern: '^ERROR: Job failed( \(system failure\)|: canceled)'}
    # Jenkins
    - {means: cleanup, pattern: '^\[Pipeline\] \{ \(Declarative: Post Actions\)|^Post stage$|^Stage ".*" skipped due to earlier failure'}
    - {means: halt, category: setup, advice: Mend the Jenkinsfile., pattern: 'No such DSL method|No such property: \w+ for class: (groovy\.lang\.Binding|WorkflowScript)|^WorkflowScript: \d+: |Scripts not permitted to use'}
    - {means: next-step, pattern: '^\[Pipeline\] (sh|bat|powershell|pwsh)( \(.*\))?$'}
    - {means: marker, pattern: '^\[Pipeline\] |^(\[.*\] )?Failed in branch '}
    - {means: step-failed, pattern: ['^(ERROR|hudson\.AbortException): script returned exit code', '^Build step .* (marked build as failure|changed build result to FAILURE)']}
    - {means: job-passed, pattern: '^Finished: SUCCESS$'}
    - {means: job-failed, pattern: '^Finished: (FAILURE|UNSTABLE|ABORTED)$'}
    - {means: halt, category: timeout, pattern: '^(Cancelling nested steps due to timeout|Build timed out \(after)'}
    - {means: halt, category: runner, pattern: '^Aborted by \S|^FATAL: .*(ChannelClosedException|Unexpected termination of the channel)'}
    # Travis CI
    - {means: job, pattern: '^Build language: \w'}
    - {means: next-step, pattern: '^travis_time:start:'}
    - {means: cleanup, pattern: ['^travis_fold:start:(after_|before_cache|cache\.2)', '^The command ".*[^.]$']}
    - {means: marker, pattern: '^travis_(time|fold):'}
    - {means: harmless, pattern: '^The command ".*" failed(\. Retrying| \d+ times)'}
    - {means: step-passed, pattern: '" exited with 0\.$'}
    - {means: step-failed, pattern: ['" exited with [1-9]\d*\.$', '" failed and exited with \d+ during ', '^failed to deploy$']}
    - {means: job-passed, pattern: '^Done\. Your build exited with 0'}
    - {means: job-failed, pattern: '^(Done\. Your build exited with [1-9]|Your build has been stopped\.)'}
    - {means: halt, category: timeout, pattern: '^(No output has been received in the last|The job exceeded the maximum time limit|Timeout \(\d+ minutes\) reached\. Terminating)'}
    - {means: halt, category: setup, advice: Make the job print less., pattern: '^The (job exceeded the maximum log length|log length has exceeded the limit)'}
    # Turborepo, pnpm and Lerna, which run a script in several packages at once
    - {means: label, pattern: '^[@\w./-]+:(build|test|lint|typecheck|type-check|check|check-types|compile)(:[\w-]+)?:( |$)|^(packages|apps|libs)/\S+ [\w:-]+: '}
    # CircleCI
    - {means: step-failed, pattern: '^Exited with code (exit status )?[1-9]'}
    - {means: step-passed, pattern: '^Exited with code (exit status )?0$'}
    - {means: halt, category: timeout, pattern: '^Too long with no output \(exceeded'}
