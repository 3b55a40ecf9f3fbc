version: 2
findings:
  - id: app.slow
    title: "{endpoint} on {host} is slow"
    severity: critical
    role: symptom
    tags: [answers-late]
    episode: 1m
    params:
      min_sigmas: 5
      min_steadiness: 80%
      min_lasted: 15s
      min_lasted_if_over: 1m
      warm_up: 1m
      warm_up_if_over: 5m
      warn_factor: 2
      min_factor: 3
      warn_added: 20ms
      min_added: 50ms
      warn_tail_added: 100ms
      min_tail_added: 250ms
      min_slow: 10
    cases:
      - fact: log.latency-shift
        where:
          all:
            - &lasting
              sigmas: {gte: $min_sigmas}
              slow: {gte: $min_slow}
              steadiness: {gte: $min_steadiness}
              any:
                - {after_start: false, ongoing: true, lasted: {gte: $min_lasted}}
                - {after_start: false, lasted: {gte: $min_lasted_if_over}}
                - {ongoing: true, lasted: {gte: $warm_up}}
                - {lasted: {gte: $warm_up_if_over}}
            # What comes again and again, as with a nightly job, is no news.
            - &grave {factor: {gte: $min_factor}, precedents: {lt: 2}}
          percentile: p50
          added: {gte: $min_added}
        largest: lost
        summary: &slowed "{endpoint} slowed from {before} to {latency} at {percentile}, over {requests:request}[[ in {lasted}]][[; {others:other endpoint} slowed too]]"
      - fact: log.latency-shift
        where:
          all: [*lasting, *grave]
          any:
            - {added: {gte: $min_tail_added}}
            - {added: {gte: $warn_tail_added}, others: {known: true, gte: 2}}
        largest: lost
        summary: *slowed
      - fact: log.latency-shift
        where:
          all: [*lasting]
          factor: {gte: $warn_factor}
          any: &noticeable
            - {percentile: p50, added: {gte: $warn_added}}
            - {added: {gte: $warn_tail_added}}
        severity: warning
        largest: lost
        summary: *slowed
      - fact: log.peer-latency
        where:
          all:
            - &slower {least_factor: {gte: $warn_factor}, lasted: {gte: $min_lasted}, any: *noticeable}
            - &far-slower
              factor: {gte: $min_factor}
              any: [{percentile: p50, added: {gte: $min_added}}, {peers: {gte: 2}, added: {gte: $min_tail_added}}]
          upstream: {known: false}
        largest: held
        summary: &unlike-peers "{endpoint} takes {latency} at {percentile}, against {usual} on {peers:peer}, over {requests:request}"
      - fact: log.peer-latency
        where: {all: [*slower, *far-slower], upstream: {known: true}}
        about: upstream
        largest: held
        summary: &unlike-upstreams "{endpoint} takes {latency} at {percentile} through {observer}, against {usual} on {peers:peer}, over {requests:request}"
      - fact: log.peer-latency
        where: {all: [*slower], upstream: {known: false}}
        severity: warning
        largest: held
        summary: *unlike-peers
      - fact: log.peer-latency
        where: {all: [*slower], upstream: {known: true}}
        about: upstream
        severity: warning
        largest: held
        summary: *unlike-upstreams
      - fact: compare.change
        where:
          topic: latency
          change: more
          factor: {gte: $min_factor}
          any: [{measure: [p50, p90], increase: {gte: 0.05}}, {increase: {gte: 0.25}}]
        values: &named {endpoint: $name}
        largest: increase
        summary: &unlike-before "{what} is {after}, against {before} in the good run, over {samples} requests"
      - fact: compare.change
        where: {topic: latency, change: more, any: [{measure: p50}, {increase: {gte: 0.1}}]}
        severity: warning
        values: *named
        largest: increase
        summary: *unlike-before
    now: Undo what changed just before; if its peers are well, move traffic to them.
    fix: Remove what these requests wait for, and alert on this endpoint's latency.
    confirm: diag logs {log}
    further:
      summary: three thread dumps while it is slow, to see where requests spend their time
      command: for i in 1 2 3; do jstack -l {pid} > dump$i.txt; sleep 10; done
    tests:
      - name: a median that quadrupled and stays so
        expect: true
        severity: critical
        summary: GET /cart slowed from 40 ms to 160 ms at p50
        facts:
          - {fact: log.latency-shift, at: "10:00:00", until: "10:02:00", endpoint: GET /cart, percentile: p50,
             before: 40ms, latency: 160ms, added: 120ms, factor: 4, requests: 900, slow: 850, sigmas: 20,
             steadiness: 100%, ongoing: true, after_start: false, precedents: 0}
      - name: the job that slows it every hour
        expect: true
        severity: warning
        facts:
          - {fact: log.latency-shift, at: "10:00:00", until: "10:02:00", percentile: p50, added: 120ms, factor: 4,
             slow: 850, sigmas: 20, steadiness: 100%, ongoing: true, after_start: false, precedents: 4}
      - name: too few requests to tell
        expect: false
        facts:
          - {fact: log.latency-shift, at: "10:00:00", until: "10:02:00", percentile: p50, added: 120ms, factor: 4,
             slow: 4, sigmas: 3.2, steadiness: 100%, ongoing: true, after_start: false, precedents: 0}
      - name: two hiccups
        expect: false
        facts:
          - {fact: log.latency-shift, at: "10:00:00", until: "10:02:00", percentile: p99, added: 2s, factor: 40,
             slow: 90, sigmas: 9, steadiness: 40%, ongoing: true, after_start: false, precedents: 0}
      - name: a warm-up after a restart
        expect: false
        facts:
          - {fact: log.latency-shift, at: "10:00:00", until: "10:02:00", percentile: p50, added: 120ms, factor: 4,
             slow: 850, sigmas: 20, steadiness: 100%, ongoing: false, after_start: true, precedents: 0}
      - name: from 1 ms to 5 ms
        expect: false
        facts:
          - {fact: log.latency-shift, at: "10:00:00", until: "10:02:00", percentile: p50, added: 4ms, factor: 5,
             slow: 850, sigmas: 20, steadiness: 100%, ongoing: true, after_start: false, precedents: 0}
      - name: slower than in the good run
        expect: true
        severity: critical
        summary: p50 of GET /cart is 160 ms, against 40 ms in the good run
        facts:
          - {fact: compare.change, topic: latency, change: more, name: GET /cart, what: p50 of GET /cart,
             measure: p50, before: 40 ms, after: 160 ms, increase: 0.12, factor: 4, samples: 900}
      - name: quicker than in the good run
        expect: false
        facts: [{fact: compare.change, topic: latency, change: less, measure: p50, increase: -0.12, factor: 0.25}]
      - name: one server of three
        expect: true
        severity: critical
        summary: takes 300 ms at p50, against 30 ms on 2 peers
        facts:
          - {fact: log.peer-latency, at: "10:00:00", until: "10:02:00", percentile: p50, latency: 300ms, usual: 30ms,
             added: 270ms, factor: 10, least_factor: 7, peers: 2}
      - name: a difference that chance may explain
        expect: false
        facts:
          - {fact: log.peer-latency, at: "10:00:00", until: "10:02:00", percentile: p50, added: 270ms, factor: 4,
             least_factor: 1.2, peers: 2}
