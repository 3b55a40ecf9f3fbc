# What the JVM, its libraries and the operating system say when a resource runs out or is wrong.
version: 1
vocabulary:
  signatures:
    - event: too-many-open-files
      meaning: The process could not open a file or a socket for want of descriptors.
      product: Linux
      # The C library translates its messages, and Java passes them on.
      pattern: 'Too many open files|Zu viele offene Dateien|Trop de fichiers ouverts|Demasiados (?:ficheros|archivos) abiertos|打开的文件过多|開啟太多檔案|ファイルを開きすぎです|Слишком много открытых файлов'
      examples: ['java.net.SocketException: Too many open files', 'java.io.IOException: 打开的文件过多']

    - event: unknown-host
      meaning: A host name did not resolve.
      product: JDK
      pattern: 'UnknownHostException: (?:[Ff]ailed to resolve .|Invalid host name: local host is: [^;]*; destination host is: .|unknown host: |Unable to resolve host .|No such host is known \()?(?P<name>[\w-]+(?:\.[\w-]+)*)'
      examples:
        - 'java.net.UnknownHostException: db1.example.net: Name or service not known'
        - "java.net.UnknownHostException: Failed to resolve 'db1' after 2 queries"
    - event: unknown-host
      product: JDK
      pattern: 'java\.(?:net\.UnknownHostException|nio\.channels\.UnresolvedAddressException)'
      examples: ['java.nio.channels.UnresolvedAddressException']

    - event: out-of-memory
      meaning: An OutOfMemoryError of the heap or of the space for classes; `area` is heap or metaspace.
      product: JDK
      pattern: 'OutOfMemoryError: (?P<reason>Java heap space|GC overhead limit exceeded)'
      values: {area: heap}
      examples: ['java.lang.OutOfMemoryError: Java heap space']
      counter_examples: ['-XX:+HeapDumpOnOutOfMemoryError', 'OutOfMemoryError: unable to create native thread']
    - event: out-of-memory
      product: JDK
      pattern: 'OutOfMemoryError: (?P<reason>Metaspace|Compressed class space|PermGen space)'
      values: {area: metaspace}
      examples: ['java.lang.OutOfMemoryError: Metaspace']
    - event: out-of-memory
      product: JDK
      pattern: 'OutOfMemoryError thrown from the UncaughtExceptionHandler'
      values: {area: heap, reason: no room even to report it}
      examples: ['Exception: java.lang.OutOfMemoryError thrown from the UncaughtExceptionHandler in thread "main"']

    - event: direct-memory-exhausted
      meaning: A buffer outside the heap could not be allocated.
      product: Netty
      pattern: 'failed to allocate \d+ byte\(s\) of direct memory \(used: (?P<used>\d+), max: (?P<limit>\d+)\)'
      captures: {used: bytes, limit: bytes}
      examples: ['OutOfDirectMemoryError: failed to allocate 4194304 byte(s) of direct memory (used: 62914560, max: 67108864)']
    - event: direct-memory-exhausted
      product: JDK
      pattern: 'Cannot reserve \d+ bytes of direct buffer memory \(allocated: (?P<used>\d+), limit: (?P<limit>\d+)\)'
      captures: {used: bytes, limit: bytes}
      examples: ['Cannot reserve 1048576 bytes of direct buffer memory (allocated: 8388608, limit: 8388608)']
    - event: direct-memory-exhausted
      product: JDK
      pattern: 'OutOfMemoryError: Direct buffer memory'
      examples: ['java.lang.OutOfMemoryError: Direct buffer memory']

    - event: buffer-leak
      meaning: A pooled buffer was dropped without being released.
      product: Netty
      pattern: 'LEAK: \w+\.release\(\) was not called before'
      examples: ["LEAK: ByteBuf.release() was not called before it's garbage-collected."]

    - event: native-thread-limit
      meaning: The operating system refused another thread.
      product: JDK
      pattern: '[uU]nable to create (?:new )?native thread|pthread_create failed \(EAGAIN\)'
      examples:
        - 'java.lang.OutOfMemoryError: unable to create new native thread'
        - 'Failed to start thread "Unknown thread" - pthread_create failed (EAGAIN) for attributes'

    - event: disk-full
      meaning: A write failed for want of space or quota.
      product: Linux
      pattern: 'No space left on device|Disk quota exceeded|There is not enough space on the disk|kein Speicherplatz mehr verfügbar|Aucun espace disponible sur le périphérique|设备上没有空间'
      examples: ['java.io.IOException: No space left on device']

    - event: class-conflict
      meaning: Code was built against another version of a class than the one that was loaded.
      product: JDK
      pattern: 'java\.lang\.(?P<error>NoSuchMethodError|NoSuchFieldError|AbstractMethodError|IncompatibleClassChangeError|UnsupportedClassVersionError|VerifyError|LinkageError): (?P<symbol>.+)'
      examples: ["java.lang.NoSuchMethodError: 'void org.example.Codec.reset(int)'"]
    - event: class-conflict
      product: JDK
      pattern: 'java\.lang\.(?P<error>NoClassDefFoundError): (?P<symbol>[\w$]+(?:/[\w$]+)+)'
      examples: ['java.lang.NoClassDefFoundError: org/example/Codec']
      counter_examples: ['java.lang.NoClassDefFoundError: Could not initialize class org.example.Codec']

    - event: initialiser-failed
      meaning: A class's static initialiser threw, now or earlier, which leaves the class unusable.
      product: JDK
      pattern: 'Could not initialize class (?P<class>[\w.$]+)'
      examples: ['java.lang.NoClassDefFoundError: Could not initialize class org.example.Codec']
    - event: initialiser-failed
      product: JDK
      pattern: 'java\.lang\.ExceptionInInitializerError(?:(?s:.*?)(?P<class>[\w.$]+)\.<clinit>)?'
      examples: ['java.lang.ExceptionInInitializerError']

    - event: permission-denied
      meaning: The process may not use a file.
      product: JDK
      pattern: 'java\.nio\.file\.AccessDeniedException: (?P<path>\S+)'
      examples: ['java.nio.file.AccessDeniedException: /etc/shop/keys.p12']
    - event: permission-denied
      product: JDK
      pattern: 'Exception: (?P<path>\S+) \((?:Permission denied|Read-only file system|Access is denied)\)'
      examples: ['java.io.FileNotFoundException: /var/log/shop/app.log (Permission denied)']
    - event: permission-denied
      product: HDFS
      pattern: 'Permission denied: user=[^,]+, access=\w+, inode="(?P<path>[^"]*)"'
      examples: ['Permission denied: user=etl, access=WRITE, inode="/data":hdfs:hadoop:drwxr-xr-x']

    - event: bad-configuration
      meaning: A setting is missing or cannot be used.
      product: Spring
      pattern: "Could not resolve placeholder '(?P<setting>[^']+)'"
      examples: ["Could not resolve placeholder 'db.url' in value"]
    - event: bad-configuration
      product: Kafka
      pattern: 'ConfigException: (?:Invalid value .* for configuration |Missing required configuration ")(?P<setting>[\w.]+)'
      examples: ['ConfigException: Missing required configuration "key.serializer" which has no default value.']
    - event: bad-configuration
      product: Elasticsearch
      pattern: 'Exception: unknown setting \[(?P<setting>[^\]]+)\]'
      examples: ['java.lang.IllegalArgumentException: unknown setting [node.master] please check']
    - event: bad-configuration
      product: JDK
      pattern: "Unrecognized VM option '(?P<setting>[^']+)'"
      examples: ["Unrecognized VM option 'UseConcMarkSweepGC'"]

    - event: port-in-use
      meaning: A server could not listen because something else has its port.
      product: JDK
      pattern: 'BindException: (?:Problem binding to \S+ java\.net\.BindException: )?Address already in use(?: \(Bind failed\)|: bind|;|\n|$)'
      examples: ['java.net.BindException: Address already in use']
      counter_examples: ['java.net.BindException: Address already in use: connect']

    - event: task-rejected
      meaning: An executor's threads and queue were full.
      product: JDK
      pattern: 'rejected from [\w.$]+@\w+\[Running, pool size = (?P<threads>\d+), active threads = \d+, queued tasks = (?P<queued>\d+)'
      captures: {threads: count, queued: count}
      examples: ['rejected from java.util.concurrent.ThreadPoolExecutor@5c8da962[Running, pool size = 4, active threads = 4, queued tasks = 10, completed tasks = 0]']
      counter_examples: ['rejected from java.util.concurrent.ThreadPoolExecutor@5c8da962[Terminated, pool size = 0, active threads = 0, queued tasks = 0']
    - event: task-rejected
      product: Elasticsearch
      pattern: 'EsRejectedExecutionException: rejected execution of .*\[Running, pool size = (?P<threads>\d+)'
      captures: {threads: count}
      examples: ['EsRejectedExecutionException: rejected execution of x on EsThreadPoolExecutor[name = n/write, y@1[Running, pool size = 8']
    - event: task-rejected
      product: Hadoop
      pattern: 'CallQueueOverflowException|CallQueueTooBigException'
      examples: ['org.apache.hadoop.hbase.CallQueueTooBigException: Call queue is full']

    - event: uncaught-exception
      meaning: An exception ended a thread.
      product: JDK
      pattern: 'Exception in thread "(?P<name>[^"\n]*)" (?P<exception>[\w.$]+)'
      examples: ['Exception in thread "feed-1" java.lang.IllegalStateException: closed']

    - event: oom-kill
      meaning: The kernel or a container runtime killed a process for its memory.
      product: Linux
      pattern: '(?P<in_cgroup>Memory cgroup out of memory: )?Killed process (?P<pid>\d+)(?:, UID \d+,)? \((?P<victim>[^)]*)\),? (?:UID \d+, )?total-vm:\d+kB, anon-rss:(?P<resident>\d+kB)'
      captures: {in_cgroup: flag, pid: id, resident: bytes}
      examples:
        - 'Out of memory: Killed process 4021 (java) total-vm:9182736kB, anon-rss:3921004kB, file-rss:0kB'
        - 'Killed process 4021 (java), UID 1000, total-vm:9182736kB, anon-rss:3921004kB, file-rss:0kB'
    - event: oom-kill
      product: Kubernetes
      pattern: '[Rr]eason"?: +"?OOMKilled|"OOMKilled": true'
      values: {victim: container, in_cgroup: true}
      examples: ['      Reason:       OOMKilled']
      counter_examples: ['"OOMKilled": false']
    - event: oom-kill
      product: YARN
      pattern: "is running (?:\\d+B )?beyond (?:physical memory limits|the 'PHYSICAL' memory limit)\\. Current usage: (?P<resident>[\\d.]+ \\wB)"
      captures: {resident: bytes}
      values: {victim: container, in_cgroup: true}
      examples: ['is running beyond physical memory limits. Current usage: 2.1 GB of 2 GB physical memory used']
    - event: oom-kill
      product: Spark
      pattern: 'Container killed by YARN for exceeding (?:physical )?memory limits'
      values: {victim: container, in_cgroup: true}
      examples: ['Container killed by YARN for exceeding memory limits. 5.5 GB of 5.5 GB physical memory used.']

    - event: killed
      meaning: A process ended on SIGKILL, which the kernel's OOM killer sends, and people too.
      product: Linux
      pattern: 'code=killed, status=9/KILL|(?i:exit code)(?: is |: *| )137\b|: line \d+: +\d+ Killed +\S*java'
      examples: ['shop.service: Main process exited, code=killed, status=9/KILL', './run.sh: line 4:  812 Killed   java -jar shop.jar']

  libraries:
    - {product: Parquet, packages: [org.apache.parquet., parquet.hadoop.]}
    - {product: HDFS, packages: [org.apache.hadoop.hdfs.]}
    - {product: HBase, packages: [org.apache.hadoop.hbase.]}
    - {product: Hadoop, packages: [org.apache.hadoop.ipc., org.apache.hadoop.security., org.apache.hadoop.fs.]}
    - {product: ZooKeeper, packages: [org.apache.zookeeper.]}
    - {product: Kafka, packages: [org.apache.kafka., kafka.]}
    - {product: Flink, packages: [org.apache.flink.]}
    - {product: Spark, packages: [org.apache.spark.]}
    - {product: Hazelcast, packages: [com.hazelcast.]}
    - {product: Elasticsearch, packages: [org.elasticsearch.]}
    - {product: Cassandra, packages: [org.apache.cassandra.]}
    - {product: Tomcat, packages: [org.apache.catalina., org.apache.tomcat.]}
    - {product: Jetty, packages: [org.eclipse.jetty.]}
    - {product: Netty, packages: [io.netty.]}
    - {product: HikariCP, packages: [com.zaxxer.hikari.]}
    - {product: Druid, packages: [com.alibaba.druid.]}
    - {product: DBCP, packages: [org.apache.commons.dbcp]}
    - {product: Apache HttpClient, packages: [org.apache.http., org.apache.hc.]}
    - {product: OkHttp, packages: [okhttp3.]}
    - {product: PostgreSQL driver, packages: [org.postgresql.]}
    - {product: MySQL driver, packages: [com.mysql.]}
    - {product: SQL Server driver, packages: [com.microsoft.sqlserver.]}
