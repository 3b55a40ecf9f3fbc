version: 2
findings:
  - id: app.errors
    title: "requests or jobs are failing on {host}"
    severity: warning
    role: generic
    tags: [fails-work]
    params: {min_errors: 3, min_share: 2%, many_errors: 50, min_failed: 10%}
    cases:
      - fact: incident.impact
        where: {sort: failing, severe: true, repeats_cause: true}
        severity: critical
        summary: "work fails with it, {count:time}[[ in {lasted}]]"
      - fact: incident.impact
        where: {sort: failing, severe: true}
        severity: critical
        summary: "work fails, {count:time}[[ in {lasted}]]: {description}"
      - fact: incident.impact
        where: {sort: failing, severe: false}
        summary: "began to log errors, {count}[[ in {lasted}]]: {description}"
      # Facts files of version 1 hold no templates.
      - fact: log.errors
        where:
          new: true
          repeats: {gte: 2}
          count: {gte: $min_errors}
          any: [{share: {gte: $min_share}}, {count: {gte: $many_errors}}]
        without: [{fact: log.stream}]
        largest: count
        summary: "began to log errors: {count}[[ in {lasted}]][[, most with {exception}]]"
      - fact: log.http-errors
        where: {new: true, count: {gte: $min_errors}, share: {gte: $min_failed}, target: {known: true}}
        about: target
        largest: count
        summary: "{count:probe} of {target} failed[[ in {lasted}]]"
      - fact: log.http-errors
        where: {new: true, count: {gte: $min_errors}, share: {gte: $min_failed}, target: {known: false}}
        without: [{fact: log.stream}]
        largest: count
        summary: "{count:request} failed[[ in {lasted}]][[, the first with status {status}]]"
    now: Read the first of these errors and its deepest "Caused by"; later ones are often its effects.
    fix: Mend what that first error names.
    confirm: diag logs LOGFILE
    further:
      summary: Three thread dumps, ten seconds apart, show what the failing requests wait for.
      command: "for n in 1 2 3; do jstack -l {pid} > dump$n.txt; sleep 10; done"
    tests:
      - name: errors that began while the service ran
        expect: true
        summary: 40 in 20 s
        facts:
          - {fact: log.errors, at: "10:00:00", until: "10:00:20", new: true, count: 40, repeats: 38, share: 60%}
      - name: a health check that stopped getting answers
        expect: true
        facts:
          - {fact: log.http-errors, host: lb, at: "10:00:00", until: "10:00:20", new: true, count: 8, share: 100%, target: a}
      - name: errors that were always there
        expect: false
        facts: [{fact: log.errors, new: false, count: 400, repeats: 400, share: 10%}]
      - name: one handled exception
        expect: false
        facts: [{fact: log.errors, new: true, count: 1, repeats: 1, share: 100%}]
      - name: a few failures among many good answers
        expect: false
        facts: [{fact: log.http-errors, new: true, count: 4, share: 0.1%}]
