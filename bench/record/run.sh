#!/usr/bin/env bash
# Serves three apps and a browser, and has Playwright drive flows.ts while darn records. Arguments go to Playwright Test.
# TODOMVC_URL, DJANGO_URL and SWAGGER_URL name running copies to use instead.
set -euo pipefail
root=$PWD work=$(mktemp -d) pids=()
trap 'kill "${pids[@]}"; wait; rm -rf "$work"' EXIT

# start NAME PATTERN COMMAND... runs a server, and sets port from the first line of its output that fits.
start() {
	local log=$work/$1.log pattern=$2
	shift 2
	"$@" >"$log" 2>&1 &
	pids+=($!)
	until port=$(sed -nE "/$pattern/{s//\1/p;q}" "$log") && [ -n "$port" ]; do
		kill -0 $! || { cat "$log" && exit 1; }
		sleep 0.2
	done
}
files() { start "$1" '.* port ([0-9]+) .*' python3 -u -m http.server --bind 127.0.0.1 --directory "$2" 0; }

if [ -z "${TODOMVC_URL:-}" ]; then
	files todomvc .tools/todomvc/examples/backbone
	export TODOMVC_URL=http://127.0.0.1:$port/
fi
if [ -z "${DJANGO_URL:-}" ]; then
	start django '^([0-9]+)$' python3 internal/export/testdata/django_admin.py "$work"
	export DJANGO_URL=http://127.0.0.1:$port/admin/
fi
if [ -z "${SWAGGER_URL:-}" ]; then
	cp -r bench/record/bookshop "$work"
	(cd "$work/bookshop" && tar xzf "$(npm pack --silent swagger-ui-dist@5.35.0)")
	files swagger "$work/bookshop"
	export SWAGGER_URL=http://127.0.0.1:$port/
fi
start browser '.*ws:..127.0.0.1:([0-9]+).*' chromium-headless-shell --no-sandbox --disable-gpu --remote-debugging-port=0 --user-data-dir="$work/profile"

CDP_URL=http://127.0.0.1:$port DARN=$root/bin/darn NODE_PATH=$root/.tools/playwright/node_modules \
	.tools/playwright/node_modules/.bin/playwright test --config bench/record --output "$work/flows" --workers 1 --reporter list "$@"
