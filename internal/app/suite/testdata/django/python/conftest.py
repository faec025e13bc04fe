from collections.abc import Iterator

import pytest
from selenium import webdriver


@pytest.fixture
def driver() -> Iterator[webdriver.Chrome]:
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--no-sandbox", "--window-size=1280,900"):
        options.add_argument(argument)
    with webdriver.Chrome(options=options) as browser:
        browser.implicitly_wait(2)
        yield browser
