# The kernel's counters, from netstat -s or nstat. They are the whole host's, and count from boot.
version: 2
findings:
  # Repeated connects are left out: they show a peer that is full or gone, not a bad link.
  - id: sockets.retransmitting
    title: "{host} loses packets"
    severity: warning
    suspect: each lost segment holds its connection up until it is sent again
    params: {many: 100, share: 3%}
    cases:
      - fact: sockets.counter-growth
        where: {data_retransmitted: {known: true, gte: $many}, retransmitted_share: {known: true, gte: $share}}
        largest: data_retransmitted
        summary: "sent {data_retransmitted:segment} again[[ in {lasted}]], {retransmitted_share} of all"
    now: "Find the connections that repeat segments, and look for drops on the way to their peers: `ss -tinp`"
    fix: Mend or relieve the link that drops them.
    confirm: &twice "for i in 1 2; do date; netstat -s; sleep 30; done > netstat-s.txt"
    tests:
      - name: one segment in five
        expect: true
        facts: [{fact: sockets.counter-growth, data_retransmitted: 4500, retransmitted_share: 22%}]
      - name: a little loss in much traffic
        expect: false
        facts: [{fact: sockets.counter-growth, data_retransmitted: 4500, retransmitted_share: 0.2%}]

  - id: sockets.memory-pressure
    title: "TCP is short of memory on {host}"
    severity: warning
    suspect: the kernel then shrinks every connection's buffers, and drops what does not fit
    cases:
      - fact: sockets.counter-growth
        where: {memory_aborts: {known: true, gt: 0}}
        largest: memory_aborts
        summary: "the kernel reset {memory_aborts:connection} for want of TCP memory, or as surplus orphans"
      - fact: sockets.counter-growth
        where: {memory_pressures: {known: true, gt: 0}}
        largest: memory_pressures
        summary: "TCP ran low on memory {memory_pressures:time}[[ in {lasted}]]"
    now: "Find the process whose sockets hold the most unread or unsent data: `ss -tmnp`"
    fix: >-
      Have that process read or close its sockets. Raise net.ipv4.tcp_mem only if the load needs
      the buffers.
    confirm: "cat /proc/net/sockstat /proc/sys/net/ipv4/tcp_mem"
    tests:
      - name: pressure between two snapshots
        expect: true
        facts: [{fact: sockets.counter-growth, memory_pressures: 3, memory_aborts: 0}]
      - name: pressure of long ago
        expect: false
        facts: [{fact: sockets.counter-growth, memory_pressures: 0, memory_aborts: 0}]

  - id: sockets.trouble-since-boot
    title: "the kernel of {host} has counted TCP trouble since boot"
    severity: info
    params: {many: 100, share: 3%}
    cases:
      - fact: sockets.counters
        where:
          snapshots: 1
          listen_overflows: {known: true, gte: $many}
          not: {overflow_share: {known: true, lt: 1%}}
        subject: accept queues
        summary: "full accept queues have dropped {listen_overflows:connect} since boot; a later snapshot would show if they still do"
      - fact: sockets.counters
        where: {snapshots: 1, data_retransmitted: {known: true, gte: $many}, retransmitted_share: {known: true, gte: $share}}
        subject: retransmissions
        summary: "{retransmitted_share} of the segments since boot were sent again; a later snapshot would show if they still are"
      - fact: sockets.counters
        where: {snapshots: 1, memory_pressures: {known: true, gt: 0}}
        subject: memory
        summary: "TCP has run low on memory {memory_pressures:time} since boot; a later snapshot would show if it still does"
    confirm: *twice
    tests:
      - name: one snapshot cannot say when
        expect: true
        facts: [{fact: sockets.counters, snapshots: 1, listen_overflows: 596, overflow_share: 89%}]
      - name: a few overflows in a long life
        expect: false
        facts: [{fact: sockets.counters, snapshots: 1, listen_overflows: 596, overflow_share: 0.01%}]

links:
  - id: link.socket-leak-takes-tcp-memory
    cause: {tag: leaks-sockets}
    effect: sockets.memory-pressure
    same: host
    within: 24h
    weak: true
    because: a socket that is never closed keeps its buffers
    tests:
      - {expect: undecided, cause: {}, effect: {}}
      - {expect: false, cause: {host: b}, effect: {}}

  - id: link.tcp-trouble-slows-requests
    cause: [sockets.retransmitting, sockets.memory-pressure]
    effect: app.slow
    same: host
    within: 1m
    weak: true
    because: a request waits for each segment that has to be sent again
    tests:
      - {expect: undecided, cause: {}, effect: {}}
      - {expect: false, cause: {host: b}, effect: {}}
