"""Saves the kernel's counters before and after some traffic, in a network namespace of its own.

    unshare -n sh -c 'ip link set lo mtu 1500 up; python3 counters.py healthy|overflow|loss'
"""

import socket
import subprocess
import sys
import threading
import time

MODE = sys.argv[1]
TOOLS = {"netstat": "netstat -s"}
if MODE == "overflow":
    TOOLS.update(nstat="nstat -as", proc="cat /proc/net/snmp /proc/net/netstat")


def save():
    for name, command in TOOLS.items():
        subprocess.run(f"(date -u; {command}) >> {MODE}-{name}.txt", shell=True, check=True)


def drain(server):
    while True:
        with server.accept()[0] as client:
            while client.recv(65536):
                pass


def send(connections, size):
    server = socket.create_server(("127.0.0.1", 0))
    threading.Thread(target=drain, args=(server,), daemon=True).start()
    for _ in range(connections):
        with socket.create_connection(server.getsockname()) as client:
            client.sendall(b"x" * size)


send(20, 10_000)
save()
if MODE == "overflow":
    deaf = socket.create_server(("127.0.0.1", 8080), backlog=50)
    clients = [socket.socket() for _ in range(200)]
    for each in clients:
        each.setblocking(False)
        each.connect_ex(deaf.getsockname())
elif MODE == "loss":
    subprocess.run("tc qdisc add dev lo root tbf rate 20mbit burst 5k limit 8k".split(), check=True)
    send(4, 2_000_000)
else:
    send(200, 100_000)
time.sleep(4)
save()
