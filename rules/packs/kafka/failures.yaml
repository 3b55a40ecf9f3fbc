version: 2
vocabulary:
  events:
    - {event: routine, tones: [harmless], meaning: "What a healthy cluster warns of: rebalances, moved leaders and unused settings."}
    - {event: broker-away, tones: [outward], meaning: A call failed because a broker or a leader was not there.}
    - {event: fault, tones: [alarm], meaning: "A broker or a client cannot go on; `what` says why, and `name` the topic, partition or folder."}
    - {event: too-few-replicas, tones: [outward], meaning: A write was refused because too few replicas are in sync.}
    # Its words are those of a dying process, but the worker lives on.
    - {event: task-killed, tones: [work-failed, denial], meaning: A Connect task has ended and stays down until it is restarted.}
    - {event: task-started, meaning: A Connect task was started.}
  tones:
    - tone: fatal
      phrases: [shutdown broker because, encountered fatal fault, exiting kafka due to, all stream threads have died,
                streams client is going to shut down now]
  signatures:
    - event: routine
      pattern: 'supplied but (?:isn.t a known config|are not used yet)|MemberIdRequiredException|The group is rebalancing, so a rejoin is needed|need to re-join with the given member-id|Going to request metadata update now|Error registering AppInfo mbean|Attempting to send response via channel for which there is no open connection|FETCH_SESSION_ID_NOT_FOUND|INVALID_FETCH_SESSION_EPOCH'
      examples: ["The configuration 'schema.registry.url' was supplied but isn't a known config."]
    # The broker rebuilds the index by itself, as after any hard stop.
    - event: routine
      pattern: 'Found a corrupted index file corresponding to log file'
      examples: ['Found a corrupted index file corresponding to log file /data/orders-3/0.log due to x, recovering segment']
    - event: startup
      pattern: 'Kafka Connect (?:worker initializing|started)'
      examples: ['Kafka Connect started']
    - event: shutdown
      pattern: 'Kafka Connect stopping|Starting controlled shutdown|Beginning controlled shutdown'
      examples: ['[KafkaServer id=1] Starting controlled shutdown']
    - event: own-name
      product: Kafka
      pattern: 'Registered broker \d+ at path \S+ with addresses: \w+://(?P<me>[\w.-]+:\d+)'
      captures: {me: self}
      examples: ['Registered broker 1 at path /brokers/ids/1 with addresses: PLAINTEXT://kafka1:9092, czxid (broker epoch): 1478']

    - event: broker-away
      pattern: 'Bootstrap broker (?P<peer>[\w.-]+:\d+) .*disconnected|Expiring \d+ record\(s\) for |was disconnected before the response was read|NotLeaderOrFollowerException|NotLeaderForPartitionException|Error in response for fetch request|not present in metadata after \d+ ms|Timed out waiting for a node assignment'
      captures: {peer: node}
      examples: ['Bootstrap broker kafka1:9092 (id: -1 rack: null) disconnected', 'TimeoutException: Expiring 12 record(s) for orders-3:120001 ms has passed since batch creation', 'TimeoutException: Topic orders not present in metadata after 60000 ms.']
    - event: too-few-replicas
      pattern: 'is insufficient to satisfy the min\.isr requirement of (?P<needed>\d+)(?: for partition (?P<partition>[\w.-]+))?|fewer in-sync replicas than required|Error: NOT_ENOUGH_REPLICAS'
      examples: ['The size of the current ISR Set(1) is insufficient to satisfy the min.isr requirement of 2 for partition orders-3', 'Messages are rejected since there are fewer in-sync replicas than required.']
    - event: quorum-lost
      product: Kafka
      pattern: 'Unable to register the broker because the RPC got timed out|Unable to send a heartbeat because the RPC got timed out'
      values: {what: no controller answers, remedy: 'Bring a majority of the controllers back, with their metadata logs. To see the voters: `kafka-metadata-quorum.sh --bootstrap-server HOST:9092 describe --status`'}
      examples: ['[BrokerLifecycleManager id=1] Unable to send a heartbeat because the RPC got timed out before it could be sent.']

    - event: data-corrupt
      product: Kafka
      pattern: 'Record is corrupt \(stored crc|Record batch is corrupt|Encountered corrupt message when fetching offset|Found record size \d+ smaller than minimum record overhead'
      values: {what: a Kafka log segment is damaged, remedy: 'If another replica is in sync, stop this broker, move the partition''s folder aside and start it: it copies the partition again.'}
      examples: ['CorruptRecordException: Record is corrupt (stored crc = 1, computed crc = 2)']
    - event: data-corrupt
      product: Kafka
      pattern: 'Offsets out of range with no configured reset policy for partitions: \{(?P<path>[\w.-]+)|is out of range for partition (?:[\w.-]+)(?:$|\s)'
      values: {what: the records at a consumer's offset are gone, remedy: 'Choose where to resume with kafka-consumer-groups.sh --reset-offsets, and keep retention.ms longer than the longest lag.'}
      examples: ['OffsetOutOfRangeException: Offsets out of range with no configured reset policy for partitions: {orders-3=120}']
    - event: credential-refused
      product: Kafka
      pattern: 'Authentication failed: Invalid username or password|Authentication failed during authentication due to invalid credentials'
      values: {what: Kafka refuses a SASL password}
      examples: ['SaslAuthenticationException: Authentication failed: Invalid username or password']
    - event: overloaded
      product: Kafka
      pattern: 'Failed to allocate (?:memory|\d+ bytes) within the configured max blocking time'
      values: {what: the producer's buffer.memory is full, remedy: 'Check that the brokers are up and not throttling it; if they are well, send more slowly or compress.'}
      examples: ['BufferExhaustedException: Failed to allocate 16384 bytes within the configured max blocking time 60000 ms.']

    - event: fault
      pattern: 'bytes when serialized which is larger than|larger than the max message size the server will accept|which exceeds the maximum configured (?:(?:message )?size|value) of|Error: MESSAGE_TOO_LARGE'
      values: {what: a record is too large, remedy: "Send smaller records, or raise the producer's max.request.size and the topic's max.message.bytes together."}
      examples: ['RecordTooLargeException: The message is 2000088 bytes when serialized which is larger than 1048576', 'Message batch size is 2000088 bytes in append topartition orders-3 which exceeds the maximum configured size of 1048588.']
    - event: fault
      pattern: 'Tolerance exceeded in error handler'
      values: {what: a Connect task cannot convert a record, remedy: "Match the connector's converter to the topic's format, or set errors.tolerance=all with a dead letter topic; then restart the task."}
      examples: ['ConnectException: Tolerance exceeded in error handler']
    - event: fault
      pattern: 'Not authorized to access (?:topics: \[|group: )(?P<name>[^\]\s]+)|TOPIC_AUTHORIZATION_FAILED'
      values: {what: an ACL is missing, remedy: 'Grant the principal that topic or group. To see what is granted: `kafka-acls.sh --bootstrap-server HOST:9092 --list`'}
      examples: ['TopicAuthorizationException: Not authorized to access topics: [orders]']
    - event: fault
      pattern: '(?:Error while fetching metadata|reported a recoverable issue) with correlation id \d+ ?: \{(?P<name>[\w.-]+)=UNKNOWN_TOPIC_OR_PARTITION'
      values: {what: a topic does not exist, remedy: Create the topic or correct its name in the client.}
      examples: ['Error while fetching metadata with correlation id 7 : {orders=UNKNOWN_TOPIC_OR_PARTITION}', 'The metadata response from the cluster reported a recoverable issue with correlation id 7 : {orders=UNKNOWN_TOPIC_OR_PARTITION}']
    - event: fault
      pattern: 'There is a newer producer with the same transactionalId|FencedInstanceIdException'
      values: {what: another instance has taken this client's id, remedy: Give each instance its own transactional.id and group.instance.id.}
      examples: ['ProducerFencedException: There is a newer producer with the same transactionalId which fences the current one.']
    - event: fault
      pattern: 'InconsistentClusterIdException|Invalid cluster\.id in|InconsistentBrokerIdException|Stored node id \d+ doesn.t match previous node id'
      values: {what: the log folder belongs to another cluster or broker, remedy: "Check the cluster's id, the node's id and log.dirs against meta.properties. If ZooKeeper or the controllers lost their data, restore that first: a broker that joins an empty cluster has no topics."}
      examples: ["kafka.common.InconsistentClusterIdException: The Cluster ID a doesn't match stored clusterId Some(b) in meta.properties.", "Stored node id 1 doesn't match previous node id 2 in /data/meta.properties."]
    - event: fault
      pattern: 'Failed to acquire lock on file \.lock in (?P<name>\S+[^\s.])'
      values: {what: another process has the log folder, remedy: 'Stop the other broker, or give this one its own log.dirs.'}
      examples: ['KafkaException: Failed to acquire lock on file .lock in /var/lib/kafka. A Kafka instance in another process']
    - event: fault
      pattern: 'DuplicateBrokerRegistrationException|Error while creating ephemeral at /brokers/ids/(?P<name>\d+)'
      values: {what: the broker's id is still registered, remedy: 'Check that no other broker has this id. After a hard stop, wait for the old session to expire.'}
      examples: ['Error while creating ephemeral at /brokers/ids/2, node already exists']
    - event: fault
      pattern: 'Number of alive brokers .\d+. does not meet the required replication factor|Replication factor: \d+ larger than available brokers|Unable to replicate the partition \d+ time'
      values: {what: there are fewer brokers than the replication factor, remedy: 'Start the other brokers, or lower the factor; for groups it is offsets.topic.replication.factor.'}
      examples: ['InvalidReplicationFactorException: Replication factor: 3 larger than available brokers: 1.', 'Unable to replicate the partition 3 time(s): All brokers are currently fenced']
    - event: fault
      pattern: 'No readable meta\.properties files found|No `meta\.properties` found in (?P<name>\S+)'
      values: {what: the log folder is empty or was never formatted, remedy: "Check that the volume of log.dirs is mounted. Only for a new node, format it with `kafka-storage.sh format` and the cluster's id."}
      examples: ['java.lang.RuntimeException: No readable meta.properties files found.', 'No `meta.properties` found in /data/kafka (have you run']
    - event: fault
      pattern: 'Marking its partition \((?P<name>[^)]+)\) as uncleanable'
      values: {what: the log cleaner has given up on a partition, remedy: 'Mend the cause in its trace and restart the broker; until then the partition is not compacted, and grows.'}
      examples: ['Unexpected exception thrown when cleaning log Log(/data/orders-3). Marking its partition (orders-3) as uncleanable']
    # The first bytes of a TLS handshake, read as a length.
    - event: fault
      pattern: 'Invalid receive \(size = 3692\d{5} larger than'
      values: {what: a client speaks TLS to a listener without it, remedy: "Match the client's security.protocol and port to the listener. A larger socket.request.max.bytes does not help."}
      examples: ['InvalidReceiveException: Invalid receive (size = 369295617 larger than 104857600)']
      counter_examples: ['InvalidReceiveException: Invalid receive (size = 1195725856 larger than 104857600)']
    - event: fault
      pattern: 'Failed to find any class that implements Connector and which name matches (?P<name>[\w.$]+)'
      values: {what: a Connect worker lacks a connector's plugin, remedy: 'Install it under plugin.path on every worker, and restart them.'}
      examples: ['ConnectException: Failed to find any class that implements Connector and which name matches a.S3Sink, available connectors are:']
    - event: fault
      pattern: 'Topic .(?P<name>[\w.-]+). supplied via the \S+ property is required to have .cleanup\.policy=compact'
      values: {what: a topic that holds Connect's state is not compacted, remedy: 'Set cleanup.policy=compact on it, and start the worker again.'}
      examples: ["ConfigException: Topic 'connect-offsets' supplied via the 'offset.storage.topic' property is required to have 'cleanup.policy=compact' to guarantee"]
    - event: limit-reached
      product: Kafka
      pattern: 'Rejected connection from [\w.-]*/(?P<holder>[\w.:]+), address already has the configured maximum of (?P<limit>\d+) connections'
      captures: {holder: node}
      values: {what: connections from one address, setting: max.connections.per.ip}
      examples: ['Rejected connection from /10.0.0.7, address already has the configured maximum of 100 connections.']

    - event: task-killed
      pattern: 'Task\{id=(?P<task>[^}]+)\} Task threw an uncaught and unrecoverable exception'
      examples: ['WorkerSinkTask{id=s3-sink-0} Task threw an uncaught and unrecoverable exception. Task is being killed']
    - event: task-started
      pattern: 'Task\{id=(?P<task>[^}]+)\} (?:Sink|Source) task finished initialization and start'
      examples: ['WorkerSinkTask{id=s3-sink-0} Sink task finished initialization and start']

findings:
  - id: kafka.fault
    title: "{what}, on {host}"
    severity: warning
    role: cause
    cases:
      - {fact: log.fault, subject: "{what}", summary: "{what}[[: {name}]], {count:time}"}
    now: "{remedy}"
    fix: Keep topics, ACLs and client settings under review together, and alert on failed sends and on lag.
    confirm: diag logs LOGFILE
    tests:
      - {name: a missing topic, expect: true, summary: orders, facts: [{fact: log.fault, what: a topic does not exist, name: orders, count: 3}]}
      - {name: a start, expect: false, facts: [{fact: log.startup}]}

  - id: kafka.too-few-replicas
    title: "writes on {host} lack in-sync replicas"
    severity: critical
    tags: [fails-work]
    cases:
      - fact: log.too-few-replicas
        where: {count: {gte: 5}, lasted: {gte: 20s}, age: {lte: 30s}}
        summary: "writes[[ to {partition}]] are refused, as fewer replicas are in sync than min.insync.replicas[[ ({needed})]], {count:time}[[ in {lasted}]]"
    now: Bring the missing brokers back. A lower min.insync.replicas lets writes through, at the risk of losing them.
    fix: Keep the replication factor above min.insync.replicas, and stop a broker only when every partition is in sync.
    confirm: kafka-topics.sh --bootstrap-server HOST:9092 --describe --under-min-isr-partitions
    tests:
      - {name: it goes on, expect: true, facts: [{fact: log.too-few-replicas, at: "10:00:00", until: "10:01:00", count: 90, age: 1s}]}
      - {name: a moment of a restart, expect: false, facts: [{fact: log.too-few-replicas, at: "10:00:00", until: "10:00:03", count: 90, age: 1s}]}

  - id: kafka.connect-task-failed
    title: "the Connect task {task} on {host} has failed"
    severity: critical
    tags: [fails-work]
    lingers: true
    cases:
      - fact: log.task-killed
        without: [{fact: log.task-started, in: anywhere, where: {task: $fact.task, end: {gt: $fact.end}}, optional: true}]
        subject: "{task}"
        summary: "the Connect task {task} was killed by an exception, and does not restart by itself"
    now: Mend the innermost cause in its trace, then POST to /connectors/NAME/tasks/N/restart.
    fix: Alert on tasks in the state FAILED; their connector still shows RUNNING.
    confirm: curl -s 'localhost:8083/connectors?expand=status'
    tests:
      - {name: it stays down, expect: true, facts: [{fact: log.task-killed, at: "10:00:00", task: s3-0}]}
      - {name: it was restarted, expect: false, facts: [{fact: log.task-killed, at: "10:00:00", task: s3-0}, {fact: log.task-started, at: "10:05:00", task: s3-0}]}

links:
  - id: kafka.fault-kills-task
    cause: [kafka.fault, auth.refused, data.corrupt, data.poison-record]
    effect: kafka.connect-task-failed
    same: process
    within: 5s
    because: a task ends at the first error that it may not retry
    tests:
      - {expect: true, cause: {rule: data.poison-record}, effect: {}}
      - {expect: true, cause: {rule: kafka.fault}, effect: {}}
      - {expect: false, cause: {rule: kafka.fault, host: b}, effect: {}}

  - id: kafka.lost-broker-shrinks-isr
    cause: [{tag: ends-process}, {tag: loses-member}, host.disk-full]
    effect: kafka.too-few-replicas
    through:
      fact: log.connect-failed
      where: {process: $effect.process, peer: $cause.process, product: Kafka}
    because: "it cannot reach the broker on {cause.host}"
    tests:
      - {expect: true, cause: {rule: host.disk-full, host: b}, effect: {}, facts: [{fact: log.connect-failed, peer: b, product: Kafka}]}
      - {expect: false, cause: {rule: host.disk-full, host: c}, effect: {}, facts: [{fact: log.connect-failed, peer: b, product: Kafka}]}
