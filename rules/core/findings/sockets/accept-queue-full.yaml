version: 2
findings:
  - id: sockets.accept-queue-full
    title: "the server on {host} port {port_name} has stopped accepting connections"
    severity: critical
    tags: [turns-clients-away]
    # Java's default backlog is 50, so a longer queue is full or nearly so.
    params: {usual_backlog: 50, least_backlog: 10, some_dropped: 10, many_dropped: 100, dropped_share: 10%}
    cases:
      - fact: sockets.listener
        where: {backlog: {known: true, gte: $least_backlog}, last_queued: {gt: $fact.backlog}}
        with: &dropped
          - as: counters
            fact: sockets.counter-growth
            in: host
            where: {listen_overflows: {known: true, gt: 0}}
            during: fact
            slack: 1m
            largest: listen_overflows
            optional: true
        subject: &port "port {port_name}"
        summary: &full >-
          the accept queue of port {port_name} is full: {queued} waiting, backlog {backlog}[[; the
          host dropped {counters.listen_overflows:connect}]]
      - fact: sockets.listener
        severity: warning
        where: {backlog: {known: true, gt: 0}, queued: {gt: $fact.backlog}}
        with: *dropped
        subject: *port
        summary: *full
      - fact: sockets.listener
        severity: warning
        where: {backlog: {known: false}, queued: {known: true, gt: $usual_backlog}}
        subject: *port
        summary: "{queued:connection} wait to be accepted on port {port_name}"
      # The counter is the whole host's. A listing that shows the full queue says more.
      - fact: sockets.counter-growth
        where: {listen_overflows: {known: true, gte: $many_dropped}, overflow_share: {known: true, gte: $dropped_share}}
        without:
          - fact: sockets.listener
            in: host
            where: {backlog: {known: true, gte: $least_backlog}, last_queued: {gt: $backlog}}
            optional: true
        largest: listen_overflows
        title: &some_server "a server on {host} drops connects at its full accept queue"
        summary: &overflowed "a full accept queue dropped {listen_overflows:connect}[[ in {lasted}]][[, while {accepted} got in]]"
        now: &find_it "Find the listener whose Recv-Q is above its Send-Q, and take thread dumps of its process: `ss -ltnp`"
      - fact: sockets.counter-growth
        severity: warning
        where: {listen_overflows: {known: true, gte: $some_dropped}}
        without:
          - {fact: sockets.listener, in: host, where: {backlog: {known: true, gt: 0}, queued: {gt: $backlog}}, optional: true}
        largest: listen_overflows
        title: *some_server
        summary: *overflowed
        now: *find_it
    now: >-
      Take the node out of the load balancer, since new clients time out. Take thread dumps, then
      restart it.
    fix: >-
      Find why the server stopped accepting: its workers are stuck, it reached its connection
      limit, or it is out of descriptors. A longer backlog helps only with short bursts.
    confirm: "ss -ltn; nstat -az TcpExtListenOverflows"
    further:
      summary: thread dumps show what the acceptor and the workers are doing
      command: "for i in 1 2 3; do jstack -l {pid} > jstack.$i.txt; sleep 5; done"
    tests:
      - name: one more than the backlog
        expect: true
        severity: critical
        facts: [{fact: sockets.listener, port_name: "8443", queued: 51, last_queued: 51, backlog: 50}]
      - name: a burst that had drained by the last snapshot
        expect: true
        severity: warning
        facts: [{fact: sockets.listener, port_name: "8443", queued: 51, last_queued: 0, backlog: 50}]
      - name: netstat prints no backlog
        expect: true
        severity: warning
        facts: [{fact: sockets.listener, port_name: "8443", queued: 129, last_queued: 129}]
      - name: a long queue with room left
        expect: false
        facts: [{fact: sockets.listener, port_name: "8443", queued: 90, last_queued: 90, backlog: 4096}]
      - name: the kernel drops most connects
        expect: true
        severity: critical
        facts: [{fact: sockets.counter-growth, listen_overflows: 596, accepted: 51, overflow_share: 92%}]
      - name: a few among very many
        expect: true
        severity: warning
        facts: [{fact: sockets.counter-growth, listen_overflows: 120, accepted: 90000, overflow_share: 0.1%}]
      - name: overflows of long ago
        expect: false
        facts:
          - {fact: sockets.counters, listen_overflows: 90000, snapshots: 2}
          - {fact: sockets.counter-growth, listen_overflows: 0, accepted: 500, overflow_share: 0%}
