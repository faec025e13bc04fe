# make, for a machine that starts from .ci/run.
have make || system_install "make is missing. Install GNU make." make
