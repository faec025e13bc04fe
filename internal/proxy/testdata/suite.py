"""A Selenium suite with brittle locators. It prints what each case saw, as JSON."""

import json
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support import expected_conditions as ec
from selenium.webdriver.support.wait import WebDriverWait


def wait(d: WebDriver, seconds: float = 60) -> WebDriverWait[WebDriver]:
    return WebDriverWait(d, seconds, poll_frequency=0.1)


def form(d: WebDriver) -> str:
    d.find_element(By.ID, "user").send_keys("ann")
    d.find_element(By.NAME, "pw").send_keys("hunter-22-x")
    d.find_element(By.CLASS_NAME, "go").click()
    return d.find_element(By.CSS_SELECTOR, "div > #out").text


def row(d: WebDriver) -> str:
    d.find_elements(By.TAG_NAME, "tr")[1].find_element(By.CSS_SELECTOR, ".edit").click()
    return d.title


def frame(d: WebDriver) -> str:
    d.switch_to.frame(d.find_element(By.TAG_NAME, "iframe"))
    d.find_element(By.LINK_TEXT, "Log out").click()
    d.switch_to.default_content()
    return d.title


def shadow(d: WebDriver) -> str:
    d.find_element(By.ID, "host").shadow_root.find_element(By.CSS_SELECTOR, "#inner").click()
    return d.title


def slid(d: WebDriver) -> str:
    d.find_element(By.XPATH, "//form/button[1]").click()
    return d.title


def removed(d: WebDriver) -> str:
    d.find_element(By.ID, "publish").click()
    return d.title


def checked_by_locator(d: WebDriver) -> str:
    return d.find_element(By.CSS_SELECTOR, "p.success").tag_name


def listed(d: WebDriver) -> str:
    return str(len(d.find_elements(By.CSS_SELECTOR, ".edit")))


def invisible(d: WebDriver) -> str:
    d.find_element(By.ID, "close").click()
    wait(d).until(ec.invisibility_of_element_located((By.ID, "close")))
    return d.title


def absent(d: WebDriver) -> str:
    return d.find_element(By.ID, "close").text


def implicit(d: WebDriver) -> str:
    d.implicitly_wait(60)
    d.find_element(By.ID, "more").click()
    d.find_element(By.ID, "late").click()
    return d.title


def explicit(d: WebDriver) -> str:
    d.find_element(By.ID, "more").click()
    wait(d).until(ec.element_to_be_clickable((By.ID, "late"))).click()
    return d.title


def alert(d: WebDriver) -> str:
    d.execute_script("alert('hi')")
    return d.find_element(By.ID, "more").text


def invalid(d: WebDriver) -> str:
    return d.find_element(By.XPATH, "//h1/text()").text


def disabled(d: WebDriver) -> str:
    d.execute_script("disable_healing_true" if sys.argv[2] == "proxied" else "")
    try:
        return d.find_element(By.ID, "user").tag_name
    finally:
        d.execute_script("disable_healing_false" if sys.argv[2] == "proxied" else "")


def by_words(d: WebDriver) -> str:
    d.find_element(By.ID, "download-report-btn").click()
    return d.title


def run(names: str) -> dict[str, str]:
    options = webdriver.ChromeOptions()
    for argument in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu"):
        options.add_argument(argument)
    if sys.argv[3]:
        options.binary_location = sys.argv[3]
    seen = {}
    with webdriver.Chrome(options=options) as d:
        for name in names.split(","):
            case: Callable[[WebDriver], str] = globals()[name]
            d.implicitly_wait(0)
            d.get(f"{sys.argv[1]}/{name}")
            try:
                seen[name] = case(d)
            except WebDriverException as error:
                seen[name] = type(error).__name__
    return seen


with ThreadPoolExecutor(8) as pool:
    print(json.dumps(list(pool.map(run, sys.argv[4:]))))
