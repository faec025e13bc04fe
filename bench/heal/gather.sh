#!/usr/bin/env bash
# Saves the pages of each app's tour, from both of its releases, in FOLDER/old and FOLDER/new: gather.sh FOLDER [APP…]
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
mkdir -p "${1:?usage: gather.sh FOLDER [APP…]}"
folder=$(cd "$1" && pwd)
shift
if [ $# = 0 ]; then set -- "$here"/apps/*.sh; fi
export PASSWORD=bench-pass-123
port=${PORT:-8400}
go build -C "$here" -o "$folder/heal" .

tour() (
	local app=$1 age=$2 log=$folder/$1-$2.log
	"$here/serve.sh" "$app" "$age" "$port" >"$log" 2>&1 &
	server=$!
	trap 'kill $server 2>/dev/null; wait' EXIT
	until curl -so /dev/null "http://127.0.0.1:$port/"; do
		kill -0 $server 2>/dev/null || { echo "$app did not start: see $log" >&2; exit 1; }
		sleep 1
	done
	printf '%s, %s: ' "$app" "$age"
	"$folder/heal" capture "$here/tours/$app.md" "http://127.0.0.1:$port" "$folder/$age"
)

status=0
for app; do
	for age in old new; do tour "$(basename "$app" .sh)" $age || status=1; done
done
exit $status
