# The packages of scripts/requirements.txt, in .tools/venv.

# A venv stops working when it is moved, so its place is part of the stamp.
venv_stamp=$(pwd -P; cat scripts/requirements.txt)
if [ "$venv_stamp" != "$(cat .tools/venv/stamp 2>/dev/null)" ] || ! have .tools/venv/bin/python; then
	# An old venv may be first on PATH, and must not be the one that makes the new.
	rm -rf .tools/venv
	python3 -c 'import sys, ensurepip, venv; sys.exit(sys.version_info < (3, 10))' 2>/dev/null ||
		system_install "Python 3.10 or later with its venv module is missing. Install it (macOS: brew install python; Ubuntu: apt-get install python3-venv)." \
			python3 python3-venv
	say "Installing Python packages into .tools/venv"
	python3 -m venv .tools/venv
	.tools/venv/bin/python -m pip install --quiet --disable-pip-version-check -r scripts/requirements.txt >&2
	printf '%s\n' "$venv_stamp" >.tools/venv/stamp
fi
