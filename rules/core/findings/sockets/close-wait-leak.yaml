version: 2
findings:
  # CLOSE_WAIT means that the peer has closed and this process has not. On its own port that is
  # usually a server too stuck to answer, which shows in requests that it never read.
  - id: sockets.close-wait-leak
    title: "a process on {host} leaks connections[[ of port {port_name}]][[ ({service})]]"
    severity: critical
    role: cause
    tags: [leaks-sockets]
    params:
      many: 1000        # more than any pool keeps idle
      suspicious: 300
      some: 100
      near_limit: 50%
      most_unread: 5%
      many_ports: 4
    cases:
      - fact: sockets.tally
        where:
          state: CLOSE_WAIT
          direction: {not: inbound}
          count: {gte: $some}
          snapshots: {gt: 1}
          growth: {gte: 10}
          persisting: {gte: 80%}
          any: [{count: {gte: $suspicious}}, {limit_share: {known: true, gte: 20%}}]
        with: &capture
          - as: capture
            fact: packets.service
            in: host
            where: {port: $fact.port, client_unclosed: {gt: 0}}
            optional: true
        subject: &port "port {port_name}"
        summary: "{count} CLOSE_WAIT to port {port_name}[[ ({service})]], up from {first_count}[[, limit {limit}]]"
      - fact: sockets.tally
        where:
          state: CLOSE_WAIT
          direction: {not: inbound}
          count: {gte: $some}
          any: [{count: {gte: $many}}, {limit_share: {known: true, gte: $near_limit}}]
          not: &turns_over {persisting: {known: true, lt: 50%}}
        with: *capture
        subject: *port
        summary: &pile "{count} CLOSE_WAIT to port {port_name}[[ ({service})]], {share} of all[[, limit {limit}]]"
      - fact: sockets.tally
        where:
          state: CLOSE_WAIT
          direction: inbound
          count: {gte: $some}
          unread_share: {lte: $most_unread}
          any: [{count: {gte: $many}}, {limit_share: {known: true, gte: 80%}}]
          not: *turns_over
        without:
          - {fact: sockets.listener, where: {port_name: $fact.port_name, queued: {gte: 10}}}
        subject: *port
        summary: "{count} CLOSE_WAIT on its own port {port_name}, read to the end and never closed"
      # Passive FTP, executors and forwarded ports each get a port of their own.
      - fact: sockets.unclosed
        where:
          ports: {gte: $many_ports}
          count: {gte: $some}
          most_to_one_port: {lt: $suspicious}
          snapshots: {gt: 1}
          growth: {gte: 10}
          persisting: {gte: 80%}
          # Each of a few pools may keep some idle, so these must be a good part of the pile.
          not: {first_count: {gt: 0.9 * $count}}
          any: [{count: {gte: $suspicious}}, {limit_share: {known: true, gte: 20%}}]
        subject: many ports
        summary: "{count} CLOSE_WAIT to {ports} ports, up from {first_count}[[, limit {limit}]]"
        fix: &any_port >-
          Find the code that opens connections and does not close them on every path, and close
          them in try-with-resources.
      - fact: sockets.unclosed
        where:
          ports: {gte: $many_ports}
          count: {gte: $some}
          most_to_one_port: {lt: $many}
          pid: {known: true}
          any: [{count: {gte: $many}}, {limit_share: {known: true, gte: $near_limit}}]
          not: *turns_over
        subject: many ports
        summary: &scattered "{count} CLOSE_WAIT to {ports} ports[[, limit {limit}]]"
        fix: *any_port
      - fact: sockets.unclosed
        severity: warning
        where:
          ports: {gte: $many_ports}
          count: {gte: $suspicious}
          most_to_one_port: {lt: $suspicious}
          not: *turns_over
        subject: many ports
        summary: *scattered
        fix: *any_port
      - fact: sockets.tally
        severity: warning
        where:
          state: CLOSE_WAIT
          direction: {not: inbound}
          count: {gte: $some}
          any:
            - {count: {gte: $suspicious}}
            - {growth: {known: true, gte: 10}, first_count: {gt: 0}, persisting: {known: true, gte: 80%}}
          not: *turns_over
        with: *capture
        subject: *port
        summary: *pile
      - fact: packets.service
        severity: warning
        where:
          client_unclosed: {gte: $some}
          unclosed_share: {gte: 80%}
          longest_half_closed: {gte: 1m}
        about: client
        values: {count: $fact.client_unclosed}
        subject: *port
        summary: "never closed {count:connection} that port {port_name}[[ ({service})]] had closed"
    now: >-
      Restart the process; only that frees the sockets and their file descriptors. Raising its limit
      buys time.
    fix: >-
      Find the code that opens connections or streams of port {port_name} and does not close them
      on every path, and close them in try-with-resources.
    confirm: "for i in 1 2; do date; ss -tanp state close-wait | wc -l; sleep 60; done"
    further:
      summary: a heap dump would name the field that holds the sockets (it stops the process while it writes)
      command: diag collect --pid {pid} --heap
    ruled_out:
      fact: sockets.tally
      where: {state: CLOSE_WAIT, direction: outbound, whole: true}
      without:
        - {fact: sockets.unclosed, in: host, where: {ports: {gte: $many_ports}, count: {gte: $some}}}
      largest: count
      summary: "no socket leak (at most {count} CLOSE_WAIT to one port)"
    tests:
      - name: a pile that grows and keeps its sockets
        expect: true
        severity: critical
        summary: "820 CLOSE_WAIT to port 9866 (HDFS DataNode), up from 340"
        facts:
          - {fact: sockets.tally, state: CLOSE_WAIT, direction: outbound, port_name: "9866", service: HDFS DataNode,
             count: 820, first_count: 340, growth: 480, snapshots: 2, persisting: 100%}
      - name: one snapshot of tens of thousands
        expect: true
        severity: critical
        facts:
          - {fact: sockets.tally, state: CLOSE_WAIT, direction: outbound, port_name: "50010", count: 64000, snapshots: 1}
      - name: one snapshot of a few hundred is only a suspicion
        expect: true
        severity: warning
        facts:
          - {fact: sockets.tally, state: CLOSE_WAIT, direction: outbound, port_name: "443", count: 400, snapshots: 1}
      - name: a server that never closes what it has read
        expect: true
        facts:
          - {fact: sockets.tally, state: CLOSE_WAIT, direction: inbound, port_name: "7000", count: 5000, snapshots: 1, unread_share: 0%}
      - name: a pile that grows, each socket to a port of its own
        expect: true
        severity: critical
        summary: "1,000 CLOSE_WAIT to 1,000 ports, up from 400"
        facts:
          - {fact: sockets.unclosed, count: 1000, ports: 1000, most_to_one_port: 1, first_count: 400, growth: 600,
             snapshots: 3, persisting: 100%}
      - name: a crawler whose sockets come and go
        expect: false
        facts:
          - {fact: sockets.unclosed, count: 700, ports: 40, most_to_one_port: 200, first_count: 400, growth: 300,
             snapshots: 3, persisting: 3%}
      - name: clients giving up on a hung server
        expect: false
        facts:
          - {fact: sockets.tally, state: CLOSE_WAIT, direction: inbound, port_name: "8080", count: 5000, snapshots: 1, unread_share: 90%}
      - name: a pool's idle connections, which the server timed out
        expect: false
        facts:
          - {fact: sockets.tally, state: CLOSE_WAIT, direction: outbound, port_name: "443", count: 200,
             first_count: 200, growth: 0, snapshots: 3, persisting: 100%}
      - name: a busy client whose sockets come and go
        expect: false
        facts:
          - {fact: sockets.tally, state: CLOSE_WAIT, direction: outbound, port_name: "443", count: 1200,
             first_count: 900, growth: 300, snapshots: 3, persisting: 2%}

  - id: sockets.close-wait-pile
    title: "a process on {host} holds closed connections"
    severity: info
    params: {some: 100, suspicious: 300}
    cases:
      - fact: sockets.tally
        where: {state: CLOSE_WAIT, direction: {not: inbound}, count: {gte: $some, lt: $suspicious}, snapshots: 1}
        subject: *port
        summary: "{count} CLOSE_WAIT to port {port_name}[[ ({service})]]; a later listing would show if they grow"
    tests:
      - name: one snapshot cannot tell a leak from a pool
        expect: true
        facts: [{fact: sockets.tally, state: CLOSE_WAIT, direction: outbound, port_name: "443", count: 130, snapshots: 1}]
      - name: a handful is normal
        expect: false
        facts: [{fact: sockets.tally, state: CLOSE_WAIT, direction: outbound, port_name: "443", count: 6, snapshots: 1}]
