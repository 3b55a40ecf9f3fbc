version: 2
findings:
  - id: process.ended
    title: "a process on {host} ended unasked"
    severity: critical
    tags: [ends-process]
    episode: 0s
    cases:
      - fact: incident.impact
        where: {sort: ended, repeats_cause: true}
        summary: "the process ended[[ with status {exit_code}]][[ ({exit_meaning})]]"
      - fact: incident.impact
        where: {sort: ended}
        summary: "a process ended: {description}[[ ({exit_meaning})]]"
    now: Mend what the first step names, then start the process again.
    fix: Have a supervisor restart it and an alert say so; keep its last log lines.
    confirm: diag logs {log}
    further:
      summary: the kernel's log says whether it was killed for its memory
      command: journalctl -k | grep -i -B1 -A3 'killed process'
    tests:
      - name: killed by a signal
        expect: true
        summary: SIGKILL
        facts: [{fact: incident.impact, sort: ended, description: exited with code 137, exit_meaning: SIGKILL}]
      - name: requests that fail
        expect: false
        facts: [{fact: incident.impact, sort: failing, repeats_cause: false}]

  - id: process.restart-loop
    title: "a process on {host} restarts in a loop"
    severity: critical
    tags: [ends-process]
    episode: 0s
    cases:
      - fact: incident.impact
        where: {sort: loop, repeats_cause: true}
        summary: "the process ends after each start, {count:time}[[ in {lasted}]]"
      - fact: incident.impact
        where: {sort: loop}
        summary: "a process ends after each start, {count:time}[[ in {lasted}]]: {description}[[ ({exit_meaning})]]"
    now: Stop the restarts and mend the first error of one start; the later ones only follow from it.
    fix: Check the configuration and the release before they reach a server.
    confirm: diag logs {log}
    tests:
      - name: five failed starts
        expect: true
        summary: 5 times in 40 s
        facts: [{fact: incident.impact, at: "10:00:00", until: "10:00:40", sort: loop, count: 5, description: failed to bind}]
      - name: one death
        expect: false
        facts: [{fact: incident.impact, sort: ended, repeats_cause: false}]

  - id: app.stalled
    title: "work on {host} has stopped"
    severity: critical
    role: symptom
    tags: [fails-work]
    episode: 0s
    cases:
      - fact: incident.impact
        where: {sort: stalled}
        summary: 'work stopped: no "{description}"[[ for {lasted}]]'
    now: Take three thread dumps, ten seconds apart, before a restart.
    fix: Give the call that hung a timeout, and alert on missing progress.
    confirm: diag logs {log}
    tests:
      - name: a producer that sends no more
        expect: true
        summary: for 25 s
        facts: [{fact: incident.impact, at: "10:00:00", until: "10:00:25", sort: stalled, description: "Sent *"}]
      - name: errors
        expect: false
        facts: [{fact: incident.impact, sort: failing}]

  - id: app.daily-errors
    title: "{name} on {host}, daily"
    severity: info
    tags: [recurs-daily]
    cases:
      - fact: incident.daily
        subject: "{name}"
        summary: "{name}, {count:time}, as on other days at this hour"
    tests:
      - name: a nightly export
        expect: true
        facts: [{fact: incident.daily, name: UnknownHostException, count: 6}]
      - name: a new error
        expect: false
        facts: [{fact: incident.trouble, name: UnknownHostException, count: 6}]
