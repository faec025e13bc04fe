"""Runs some of Django's own admin Selenium tests with and without the proxy, and compares each result."""

import os
import re
import subprocess
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

VERSION = "5.2.9"
HOME = Path(".tools/django").resolve()
SOURCE = HOME / f"django-{VERSION}"
LABELS = sys.argv[1:] or ["admin_views.test_nav_sidebar", "admin_changelist.tests.SeleniumTests"]

# Django has no option for the flags that Chromium needs in a container.
SETTINGS = """
from django.test.selenium import SeleniumTestCaseBase
from test_sqlite import *

plain = SeleniumTestCaseBase.create_options

def create_options(self):
    options = plain(self)
    options.add_argument("--no-sandbox")
    options.add_argument("--disable-dev-shm-usage")
    return options

SeleniumTestCaseBase.create_options = create_options
"""


def fetch() -> None:
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    archive = HOME / f"django-{VERSION}.tar.gz"
    if not archive.exists():
        subprocess.run([*pip, "download", "--no-deps", "--no-binary=django", "--dest", HOME, f"django=={VERSION}"], check=True)
    if not (HOME / "container.py").exists():
        subprocess.run([*pip, "install", "--target", HOME / "lib", "asgiref", "sqlparse", "tzdata"], check=True)
        with tarfile.open(archive) as tar:
            tar.extractall(HOME, filter="data")
        (HOME / "container.py").write_text(SETTINGS)


def results(driver: str) -> dict[str, str]:
    env = {**os.environ, "SE_CHROMEDRIVER": driver, "PYTHONPATH": os.pathsep.join(map(str, (SOURCE, HOME, HOME / "lib")))}
    command = [sys.executable, "runtests.py", "--selenium=chrome", "--headless", "--parallel=1", "--settings=container", "-v2", *LABELS]
    output = subprocess.run(command, cwd=SOURCE / "tests", env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False).stdout
    seen = {name: "ok" for name in re.findall(r"^test\w+ \(([\w.]+)\)", output, re.MULTILINE)}
    seen |= {name: verdict for verdict, name in re.findall(r"^(FAIL|ERROR): \w+ \(([\w.]+)\)", output, re.MULTILINE)}
    summary = re.search(r"^Ran [1-9].*\n\n(.*)", output, re.MULTILINE)
    if not summary:
        sys.exit(output)
    print(" ".join(summary[0].split()), "without" if driver == os.environ["DIRECT_DRIVER"] else "through", "the proxy", flush=True)
    return seen | {"summary": summary[1]}


fetch()
with ThreadPoolExecutor(2) as pool:
    direct, proxied = pool.map(results, (os.environ["DIRECT_DRIVER"], os.environ["SE_CHROMEDRIVER"]))
different = sorted(name for name in direct | proxied if direct.get(name) != proxied.get(name))
for name in different:
    print(f"{name}: {direct.get(name)} without, {proxied.get(name)} through")
if different:
    sys.exit(1)
print("The results are the same.")
