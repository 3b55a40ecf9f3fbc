version: 2
findings:
  - id: app.first-error
    title: "{name} on {host}"
    severity: warning
    role: cause
    episode: 0s
    cases:
      - fact: incident.trouble
        where:
          sort: error
          origin: {known: false}
          own_frame: true
          count: {gte: 3}
          exception: {matches: 'NumberFormat|Pars(e|ing)Exception|MismatchedInput|InvalidFormat|Decode|IndexOutOfBounds|Arithmetic|ValueError|KeyError'}
        with: [{fact: log.work-replayed, in: anywhere, during: fact, slack: 5s}]
        subject: "{failure}"
        title: "a poison record: {name} on {host}"
        summary: "{description}, {count:time}; each retry reads the same input"
        now: Set aside or correct the record that {frame} fails on. A restart only reads it again.
        fix: Make {frame} send what it cannot read to a dead-letter store.
      - fact: incident.trouble
        where: {sort: error, origin: {known: true}}
        about: origin
        subject: "{failure}"
        summary: "{description}, {count:time}, as {observer} relays it"
      - fact: incident.trouble
        where: {sort: error, origin: {known: false}, own_frame: true}
        subject: "{failure}"
        summary: "{description}, {count:time}"
        now: Roll back if a release came just before; otherwise set aside the input that {frame} fails on.
        fix: Make {frame} handle this case, and add a test for it.
      - fact: incident.trouble
        where: {sort: error, origin: {known: false}, own_frame: false}
        subject: "{failure}"
        summary: "{description}, {count:time}"
    now: Mend what this message names; undo any change that the suspects show just before it.
    fix: Alert on this message, and remove the condition that it reports.
    confirm: diag logs {log}
    tests:
      - name: a defect in the application
        expect: true
        summary: NullPointerException, in Rates.lookup, 9 times
        facts: [{fact: incident.trouble, sort: error, own_frame: true, failure: a, count: 9, description: "NullPointerException, in Rates.lookup"}]
      - name: the same record after each restart
        expect: true
        summary: each retry reads the same input
        facts:
          - {fact: incident.trouble, at: "10:00:00", until: "10:00:25", sort: error, own_frame: true, failure: a, count: 5, exception: NumberFormatException, description: it}
          - {fact: log.work-replayed, host: b, at: "10:00:04", until: "10:00:24"}
      - name: a peer that does not answer
        expect: false
        facts: [{fact: incident.trouble, sort: outward, own_frame: false}]

  - id: app.peer-error
    title: "calls from {host} fail: {name}"
    severity: warning
    role: symptom
    episode: 0s
    cases:
      - fact: incident.trouble
        where: {sort: [outward, outcome]}
        subject: "{failure}"
        summary: "{description}, {count:time}"
      - fact: incident.trouble
        where: {sort: silence}
        subject: silence
        title: "{host} fell silent"
        summary: 'its log has no "{description}"[[ for {lasted}]]'
    now: Check that what it calls[[, {peer},]][[, {address},]] is up and can be reached from {host}.
    fix: Find the cause there; add that host's logs to this evidence.
    confirm: diag logs {log}
    tests:
      - name: refused connections
        expect: true
        facts: [{fact: incident.trouble, sort: outward, failure: a, count: 9, description: Connection refused}]
      - name: an error of its own
        expect: false
        facts: [{fact: incident.trouble, sort: error}]

  - id: process.stopped
    title: "a process on {host} was stopped and not started again"
    severity: warning
    role: cause
    episode: 0s
    cases:
      - fact: incident.trouble
        where: {sort: stop}
        summary: "was stopped on request, and has not started again: {description}"
    now: Start it again, or point its clients elsewhere.
    fix: Drain a server's clients before stopping it.
    confirm: diag logs {log}
    tests:
      - name: a stop that others felt
        expect: true
        facts: [{fact: incident.trouble, sort: stop, description: received fast shutdown request}]
      - name: a stop that nobody felt
        expect: false
        facts: [{fact: incident.orderly-stop}, {fact: incident.trouble, sort: error}]

  - id: app.unusual
    title: "something on {host} is not as usual"
    severity: info
    role: cause
    suspect: "{because}"
    cases:
      - fact: incident.suspect
        subject: "{description}"
        summary: "{description}"
    now: Mend what this message names.
    fix: Alert on this message, and remove the condition that it reports.
    tests:
      - name: a new error
        expect: true
        facts: [{fact: incident.suspect, description: Map failed, because: it is new, weight: 65}]
      - name: a step of a chain
        expect: false
        facts: [{fact: incident.trouble, description: Map failed}]

tags:
  recurs-daily: It comes every day, and is told as history.

links:
  - id: link.shown-step
    cause: &steps [app.first-error, app.peer-error, process.stopped, process.ended, process.restart-loop, app.stalled, app.errors]
    effect: *steps
    same: {cause: step, effect: caused_by}
    where: {effect.shown: true}
    within: 365d
    slack: 10m
    because: "{effect.because}"
    tests:
      - {expect: true, cause: {step: s1}, effect: {rule: app.errors, host: b, caused_by: s1, shown: true}}
      - {expect: false, cause: {step: s2}, effect: {rule: app.errors, caused_by: s1, shown: true}}

  - id: link.likely-step
    cause: *steps
    effect: *steps
    same: {cause: step, effect: caused_by}
    where: {effect.shown: false}
    within: 365d
    slack: 10m
    weak: true
    because: "{effect.because}"
    tests:
      - {expect: undecided, cause: {step: s1}, effect: {rule: app.errors, host: b, caused_by: s1, shown: false}}
      - {expect: false, cause: {step: s2}, effect: {rule: app.errors, caused_by: s1, shown: false}}

  - id: link.error-holds-callers
    cause: [app.unusual, app.first-error]
    effect: threads.stuck-io
    through:
      fact: sockets.connections
      where:
        state: ESTABLISHED
        direction: outbound
        process: $effect.process
        peer: $cause.process
        count: {gte: 0.5 * $effect.threads}
      largest: count
    where:
      effect.process: {not: $cause.process}
      any: [{cause.grave: true}, {cause.step: {known: true}}]
    within: 10m
    weak: true
    because: "{effect.host} has {through.count:connection} open to {through.peer}, which is {cause.host}"
    tests:
      - expect: undecided
        cause: {rule: app.unusual, host: b, grave: true}
        effect: {threads: 8}
        facts: [{fact: sockets.connections, state: ESTABLISHED, direction: outbound, peer: b, count: 8}]
      - expect: false
        cause: {rule: app.unusual, host: b, grave: false}
        effect: {threads: 8}
        facts: [{fact: sockets.connections, state: ESTABLISHED, direction: outbound, peer: b, count: 8}]
