#!/usr/bin/env bash
# Runs darn's generated specs and Schemathesis on the demo shop's API: correct, and with each seeded bug.
# Usage: seeded.sh DARN SHOP SCHEMATHESIS
set -euo pipefail
darn=$(realpath "$1") shop=$(realpath "$2") schemathesis=$(realpath "$3")
work=$(mktemp -d)
pid=
trap '[ -z "$pid" ] || kill "$pid"; rm -rf "$work"' EXIT
cd "$work"
export API_USER=ann API_PASSWORD=trail-mix-42

serve() {
  [ -z "$pid" ] || kill "$pid"
  : >address
  "$shop" "$@" >address &
  pid=$!
  until [ -s address ]; do sleep 0.05; done
  url=$(cat address)
}

verdict() {
  local code=0
  "$@" >output 2>&1 || code=$?
  case $code in
    0) echo -n "nothing" ;;
    1) echo -n "FOUND ($(grep -E '^(  ❌ ST|✗ Failed:)' output | sed -E 's/^(  ❌ |✗ Failed: )//' | head -2 | paste -sd';'))" ;;
    *) echo -n "error $code" ;;
  esac
}

serve
"$darn" plan --openapi "$url/openapi.json" --allow-writes >/dev/null 2>&1
for bug in "" $("$shop" -list); do
  serve ${bug:+"$bug"}
  echo "${bug:-correct}"
  echo "  darn:         $(verdict "$darn" run --url "$url")"
  serve ${bug:+"$bug"}
  token=$(curl -s "$url/api/login" -d "{\"user\": \"$API_USER\", \"password\": \"$API_PASSWORD\"}" | cut -d'"' -f4)
  echo "  Schemathesis: $(verdict nice timeout 300 "$schemathesis" run "$url/openapi.json" --url "$url/api" --checks all \
    --header "Authorization: Bearer $token" --max-examples 10 --seed 1 --no-shrink --generation-database none --no-color)"
done
