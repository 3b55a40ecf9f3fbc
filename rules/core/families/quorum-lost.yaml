version: 2
vocabulary:
  events:
    - event: quorum-lost
      tones: [outward]
      meaning: >-
        Too few members agree for this one to serve. `what` says what stops, and `remedy` the action.
    - event: quorum-peer
      meaning: The process named a `peer` with which it forms a quorum.

findings:
  - id: cluster.quorum-lost
    title: "{host} has no quorum"
    severity: critical
    tags: [turns-clients-away]
    # An election or a rolling restart says the same for some seconds.
    params: {shortest: 20s, recent: 30s}
    cases:
      - fact: log.quorum-lost
        where: {count: {gte: 3}, per_minute: {gte: 2}, lasted: {gte: $shortest}, age: {lte: $recent}}
        summary: "has no quorum: {what}, {count:time}[[ in {lasted}]][[ ({product})]]"
        now: "{remedy}"
      - fact: host.quorum-server
        where: {serving: false}
        summary: "answers that it is not serving requests, so it is in no quorum"
    now: Bring a majority of the voting members back, and stop no other. Keep their data folders.
    fix: Run three or five voters on separate hosts, and check that all are in step before stopping one.
    confirm: diag diagnose FOLDER_WITH_EVERY_MEMBERS_LOG
    further:
      summary: the logs of the other voting members would show why they are missing
      command: diag collect
    tests:
      - name: no leader for a minute, and still none
        expect: true
        summary: 7 times in 60 s
        facts: [{fact: log.quorum-lost, at: "10:00:00", until: "10:01:00", what: no leader, remedy: Start them., count: 7, per_minute: 7, age: 2s}]
      - name: the server says so
        expect: true
        facts: [{fact: host.quorum-server, serving: false}]
      - name: an election of a few seconds
        expect: false
        facts: [{fact: log.quorum-lost, at: "10:00:00", until: "10:00:04", count: 7, per_minute: 7, age: 2s}, {fact: host.quorum-server, serving: true}]
      - name: it has long been back
        expect: false
        facts: [{fact: log.quorum-lost, at: "10:00:00", until: "10:01:00", count: 7, per_minute: 7, age: 1h}]

links:
  - id: link.own-fault-leaves-quorum
    cause: [{tag: ends-process}, {tag: freezes-process}, {tag: exhausts-memory}, host.disk-full, data.corrupt]
    effect: cluster.quorum-lost
    same: process
    because: a member that cannot write or answer drops out of the quorum
    tests:
      - {expect: true, cause: {rule: host.disk-full}, effect: {}}
      - {expect: false, cause: {rule: host.disk-full, host: b}, effect: {}}

  - id: link.voter-fault-loses-quorum
    cause: [{tag: ends-process}, {tag: freezes-process}, {tag: exhausts-memory}, host.disk-full, data.corrupt, net.peer-down]
    effect: cluster.quorum-lost
    through:
      fact: log.quorum-peer
      where: {process: $effect.process, peer: $cause.process}
    slack: 1m
    because: "{cause.host} is one of its voters, and too few are left without it"
    tests:
      - {expect: true, cause: {rule: host.disk-full, host: b}, effect: {}, facts: [{fact: log.quorum-peer, peer: b}]}
      - {expect: true, cause: {rule: net.peer-down, host: b, observer: a}, effect: {}, facts: [{fact: log.quorum-peer, peer: b}]}
      - {expect: false, cause: {rule: host.disk-full, host: c}, effect: {}, facts: [{fact: log.quorum-peer, peer: b}]}

  - id: link.lost-member-loses-quorum
    cause: {tag: loses-member}
    effect: cluster.quorum-lost
    same: {cause: observer, effect: process}
    within: 5m
    slack: 30s
    because: "without {cause.host}, too few members are left"
    tests:
      - {expect: true, cause: {rule: cluster.member-lost, host: b, observer: a}, effect: {}}
      - {expect: false, cause: {rule: cluster.member-lost, host: b, observer: c}, effect: {}}

  - id: link.no-quorum-likely-fails-clients
    cause: cluster.quorum-lost
    effect: [app.errors, app.peer-error]
    same: {cause: host, effect: likely_peer}
    slack: 30s
    weak: true
    because: "its other errors name {cause.host}, which cannot serve without a quorum"
    tests:
      - {expect: undecided, cause: {}, effect: {rule: app.errors, host: b, likely_peer: a}}
      - {expect: false, cause: {}, effect: {rule: app.errors, host: b, likely_peer: c}}

  - id: link.no-quorum-fails-clients
    cause: cluster.quorum-lost
    effect: [app.errors, app.peer-error]
    same: {cause: process, effect: peer}
    where: {effect.process: {not: $cause.process}}
    slack: 30s
    because: "the error names {cause.host}, which cannot serve without a quorum"
    tests:
      - {expect: true, cause: {}, effect: {rule: app.errors, host: b, peer: a}}
      - {expect: false, cause: {}, effect: {rule: app.errors, host: b, peer: c}}
