"""Stands in for kubectl: the pod shop/orders-7 is the namespaces of the process $POD_PID.

It takes only the flags that the runbook needs, spelt as kubectl's help spells them.
"""

import argparse
import os
import signal
import sys

parser = argparse.ArgumentParser(allow_abbrev=False)
parser.add_argument("--namespace", default="default")
parser.add_argument("--context")
verbs = parser.add_subparsers(dest="verb", required=True)
get, delete, execute, logs = (verbs.add_parser(verb, allow_abbrev=False)
                              for verb in ("get", "delete", "exec", "logs"))
for verb in (get, delete):
    verb.add_argument("kind", choices=["pod"])
for verb in (get, delete, execute, logs):
    verb.add_argument("pod")
for verb in (execute, logs):
    verb.add_argument("--container", choices=["app"])
get.add_argument("--output", required=True)
delete.add_argument("--wait", choices=["true", "false"])
execute.add_argument("--stdin", action="store_true")
logs.add_argument("--timestamps", action="store_true")
logs.add_argument("--tail", type=int)

end = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
asked = parser.parse_args(sys.argv[1:end])
if (asked.namespace, asked.pod) != ("shop", "orders-7"):
    sys.exit(f'Error from server (NotFound): pods "{asked.pod}" not found')
pid = int(os.environ["POD_PID"])
if asked.verb == "get":
    print(os.environ["POD_OWNER"], end="")
elif asked.verb == "delete":
    os.kill(pid, signal.SIGKILL)
elif asked.verb == "logs":
    print(os.environ["POD_OUTPUT"])
else:
    if not asked.stdin:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.execvp("nsenter", ["nsenter", "--all", f"--target={pid}", "--setuid=65534", "--setgid=65534",
                          "env", "-i", f"PATH={os.environ['POD_PATH']}", *sys.argv[end + 1:]])
