#!/bin/bash
# Remakes the logs beside this script by running builds that fail, with no network but a loopback
# of their own. Each script in builds/ says what it needs.
# usage: capture.sh builds/maven.sh...
set -u
logs=$(cd "$(dirname "$0")" && pwd)
work=/tmp/shop

capture() {
  local name=$1
  shift
  "$@" > "$logs/$name.log" 2>&1
}
export -f capture
export logs

for script; do
  script=$(realpath "$script")
  mkdir "$work" || exit
  (cd "$work" && unshare --map-root-user --net bash -uc "ip link set lo up; . '$script'")
  rm -rf "$work"
done
