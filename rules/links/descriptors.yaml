version: 1
links:
  - cause: [sockets.close-wait-leak, sockets.reset-unclosed]
    effect: host.fd-exhausted
    same: process
    within: 24h
    slack: 1h
    because: each socket that is never closed keeps a descriptor
    tests:
      - {expect: true, cause: {process: shop}, effect: {process: shop}}
      - {name: the limit is per process, expect: false, cause: {process: proxy}, effect: {process: shop}}

  - cause: host.fd-exhausted
    effect: net.name-lookup-failed
    same: process
    slack: 1m
    because: a look-up needs a descriptor too, so it fails although DNS is well
    tests:
      - {expect: true, cause: {at: "10:00:00"}, effect: {at: "10:00:01"}}
      - {name: it failed long before, expect: false, cause: {at: "10:00:00"}, effect: {at: "08:00:00"}}

  - cause: [sockets.close-wait-leak, sockets.reset-unclosed]
    effect: net.name-lookup-failed
    same: process
    where: {cause.limit_share: {known: true, gte: 95%}}
    via:
      rule: host.fd-exhausted
      summary: the process runs out of file descriptors
      because: the leaked sockets fill {cause.limit_share} of its limit
    because: a look-up needs a descriptor too, so it fails although DNS is well
    tests:
      - {expect: true, cause: {limit_share: 98%}, effect: {}}
      - {expect: false, cause: {limit_share: 20%}, effect: {}}

  - cause: host.fd-exhausted
    effect: [sockets.accept-queue-full, sockets.clients-gave-up]
    same: process
    because: accepting a connection needs a free descriptor
    tests:
      - {expect: true, cause: {}, effect: {}}
      - {expect: false, cause: {host: b}, effect: {}}

  - cause: sockets.close-wait-leak
    effect: sockets.ports-exhausted
    same: host
    within: 24h
    where: {cause.count: {gte: 10000}}
    because: each socket that is never closed keeps its local port
    tests:
      - {expect: true, cause: {count: 28000}, effect: {}}
      - {expect: false, cause: {count: 500}, effect: {}}

  - cause: [host.fd-exhausted, sockets.ports-exhausted]
    effect: hdfs.block-unreadable
    same: process
    slack: 1m
    because: it cannot open a socket to any DataNode, so the block looks lost
    tests:
      - {expect: true, cause: {}, effect: {}}
      - {expect: false, cause: {host: b}, effect: {}}

  - cause: host.file-leak
    effect: host.fd-exhausted
    same: process
    within: 24h
    because: each open that is never closed keeps a descriptor
    tests:
      - {expect: true, cause: {}, effect: {}}
      - {expect: false, cause: {host: b}, effect: {}}
