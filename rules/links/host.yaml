version: 1
links:
  - cause: [host.oom-kill, jvm.native-memory-exhausted]
    effect: [host.process-killed, jvm.crashed]
    same: host
    slack: 1m
    within: 5m
    because: the process ends at once, with no Java error, when the system has no memory for it
    tests:
      - {expect: true, cause: {}, effect: {}}
      - {expect: false, cause: {at: "10:00:00"}, effect: {at: "12:00:00"}}

  - cause: [host.oom-kill, host.process-killed, jvm.crashed, jvm.native-memory-exhausted]
    effect: [cluster.heartbeat-timeout, cluster.member-lost]
    same: process
    slack: 1m
    within: 10m
    because: a process that has died sends no heartbeats
    tests:
      - {expect: true, cause: {}, effect: {observer: b}}
      - {expect: false, cause: {host: b}, effect: {observer: b}}

  - cause: jvm.direct-memory-leak
    effect: jvm.direct-memory-exhausted
    same: process
    within: 7d
    slack: 1h
    because: buffers that are never released use up direct memory
    tests:
      - {expect: true, cause: {}, effect: {}}
      - {expect: false, cause: {host: b}, effect: {}}

  - cause: [threads.leak, jvm.direct-memory-leak]
    effect: [host.oom-kill, jvm.native-memory-exhausted]
    same: process
    weak: true
    because: thread stacks and direct buffers lie outside the heap, so nothing but the system limits them
    tests:
      - {expect: undecided, cause: {}, effect: {}}
      - {expect: false, cause: {host: b}, effect: {}}

  - cause: host.cpu-throttled
    effect: [gc.host-stall, jvm.frozen]
    same: host
    weak: true
    because: a container that has used its CPU quota is stopped until the next period
    tests:
      - {expect: undecided, cause: {}, effect: {}}
      - {expect: false, cause: {host: b}, effect: {}}

  - cause: app.slow-processing
    effect: [cluster.heartbeat-timeout, cluster.member-lost]
    same: process
    slack: 1m
    within: 5m
    because: the thread that should have answered was busy for longer than the timeout
    tests:
      - {expect: true, cause: {}, effect: {}}
      - {expect: false, cause: {host: b}, effect: {}}

  - cause: [app.class-conflict, app.misconfigured]
    effect: app.initialiser-failed
    same: process
    within: 24h
    weak: true
    because: a class whose initialiser has failed once stays unusable
    tests:
      - {expect: undecided, cause: {}, effect: {}}
      - {expect: false, cause: {host: b}, effect: {}}

  - cause: app.slow-processing
    effect: gc.host-stall
    same: host
    where: {cause.step: disk}
    weak: true
    slack: 1m
    within: 1m
    because: the JVM writes its GC log inside the pause, so a busy disk prolongs it
    tests:
      - {expect: undecided, cause: {step: disk}, effect: {}}
      - {expect: false, cause: {step: poll}, effect: {}}

  - cause: host.fd-exhausted
    effect: jvm.attach-hung
    same: process
    within: 1m
    because: the JVM needs a free descriptor to take the request
    tests:
      - {expect: true, cause: {}, effect: {}}
      - {expect: false, cause: {host: b}, effect: {}}

  - cause: [jvm.frozen, gc.heap-exhausted, gc.long-pause]
    effect: jvm.attach-hung
    same: process
    within: 30s
    slack: 30s
    because: a JVM that stands still takes no requests
    tests:
      - {expect: true, cause: {}, effect: {}}
      - {expect: false, cause: {at: "09:00:00"}, effect: {at: "10:00:00"}}
