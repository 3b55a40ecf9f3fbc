#!/usr/bin/env bash
# Captures /proc/net/tcp in a network namespace of its own. Run it as root.
set -euo pipefail
cd "$(dirname "$0")"

unshare --net bash -c 'ip link set lo up && exec python3' > proc-net-tcp.txt <<'PYTHON'
import socket
server = socket.create_server(("127.0.0.1", 8020))
clients = [socket.create_connection(server.getsockname()) for _ in range(6)]
accepted = [server.accept()[0] for _ in clients]
for connection in accepted[:4]:
    connection.close()
print(open("/proc/net/tcp").read(), end="")
PYTHON
