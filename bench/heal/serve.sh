#!/usr/bin/env bash
# Installs one release of an app, and serves it with fresh data: serve.sh APP old|new PORT
#
# Each app is a file in apps/, which is run in an empty folder with the functions below.
# It needs Python 3.11, uv, npm and micromamba. Releases are kept in APPS_DIR.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
[[ $# = 3 && -f $here/apps/$1.sh && $2 =~ ^(old|new)$ ]] || { echo "usage: serve.sh APP old|new PORT, for an APP in $here/apps" >&2; exit 2; }
app=$1 age=$2 port=$3
release=${APPS_DIR:-$HOME/.cache/darn/apps}/$app-$age
export PASSWORD=${PASSWORD:-bench-pass-123} PATH=$release/bin:$PATH

# pick OLD NEW: prints the one for this release.
pick() { if [ "$age" = old ]; then echo "$1"; else echo "$2"; fi; }

# install pypi|conda|npm OLD NEW: installs one of two lists of packages, unless it is there.
install() {
	local packages
	read -ra packages <<<"$(pick "$2" "$3")"
	if [ "$(cat "$release/.installed" 2>/dev/null)" = "${packages[*]}" ]; then return; fi
	rm -rf "$release"
	case $1 in
	pypi) uv venv -q --python 3.11 "$release" && uv pip install -q --python "$release" "${packages[@]}" ;;
	conda) micromamba create -q -y -p "$release" -c conda-forge "${packages[@]}" ;;
	npm) mkdir -p "$release" && tar xzf "$(npm pack --silent "${packages[@]}")" -C "$release" --strip-components=1 ;;
	esac || exit
	echo "${packages[*]}" >"$release/.installed"
}

serve_folder() { exec python3 -m http.server --bind 127.0.0.1 --directory "$1" "$port"; }

# serve_django: adds an administrator and three users to the project in this folder, and serves it.
serve_django() {
	python manage.py migrate -v 0
	python manage.py shell -v 0 -c "
import os
from django.contrib.auth.models import Group, User
User.objects.create_superuser('admin', 'admin@example.com', os.environ['PASSWORD'])
for name in ['alice', 'bob', 'carol']: User.objects.create_user(name, name + '@example.com')
Group.objects.create(name='Support')"
	exec python manage.py runserver --noreload "127.0.0.1:$port"
}

# library FILE: writes a small SQLite database.
library() { python3 -c 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.stdin.read())' "$1" <"$here/apps/library.sql"; }

rm -rf "$release.data" && mkdir -p "$release.data" && cd "$release.data"
source "$here/apps/$app.sh"
