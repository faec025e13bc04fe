# Schemathesis, which the API benchmark runs beside darn, in a venv of its own.

if ! have .tools/schemathesis/bin/schemathesis; then
	say "Installing Schemathesis into .tools/schemathesis"
	python3 -m venv .tools/schemathesis
	.tools/schemathesis/bin/python -m pip install --quiet --disable-pip-version-check schemathesis==4.32.5 >&2
fi
