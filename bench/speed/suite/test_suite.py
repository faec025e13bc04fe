"""The scenarios of the Markdown files, as Selenium's docs advise: a driver for each test, and explicit waits."""

import json
import os

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support import expected_conditions as ec
from selenium.webdriver.support.wait import WebDriverWait


@pytest.fixture
def driver():
    options = webdriver.ChromeOptions()
    options.binary_location = os.environ["BENCH_BROWSER"]
    for flag in ["--headless", "--window-size=1280,720", "--disable-background-networking"]:
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(os.environ["BENCH_DRIVER"])) as browser:
        yield browser


def wait(driver, condition):
    # The default of polling twice a second would be a needless handicap.
    return WebDriverWait(driver, 10, 0.05, [StaleElementReferenceException]).until(condition)


def find(driver, by, value):
    return wait(driver, ec.element_to_be_clickable((by, value)))


def shows(driver, text):
    wait(driver, ec.visibility_of_element_located((By.XPATH, f"(//body//*[contains(normalize-space(), '{text}')])[last()]")))


def shop(driver, url):
    driver.get(url + "/login")
    find(driver, By.ID, "username").send_keys("ann")
    find(driver, By.ID, "password").send_keys("trail-mix-42", Keys.ENTER)
    find(driver, By.ID, "add-backpack").click()
    wait(driver, ec.presence_of_element_located((By.ID, "cart-count")))
    find(driver, By.LINK_TEXT, "Cart").click()
    find(driver, By.LINK_TEXT, "Checkout").click()
    find(driver, By.ID, "name").send_keys("Ann Lee")
    find(driver, By.ID, "address").send_keys("12 Alder Lane")
    find(driver, By.ID, "city").send_keys("Portland")
    find(driver, By.ID, "terms").click()
    find(driver, By.ID, "place-order").click()
    shows(driver, "Thank you for your order")


def todomvc(driver, url):
    driver.get(url)
    find(driver, By.ID, "new-todo").send_keys("Pay rent", Keys.ENTER)
    find(driver, By.ID, "new-todo").send_keys("Call mum", Keys.ENTER)
    shows(driver, "2 items left")
    driver.find_element(By.XPATH, "//li[.//label='Pay rent']//input[@type='checkbox']").click()
    shows(driver, "1 item left")
    find(driver, By.LINK_TEXT, "Active").click()
    wait(driver, ec.invisibility_of_element_located((By.XPATH, "//label[.='Pay rent']")))
    find(driver, By.LINK_TEXT, "Completed").click()
    shows(driver, "Pay rent")


def django(driver, url):
    driver.get(url + "/admin/")
    find(driver, By.NAME, "username").send_keys("admin")
    find(driver, By.NAME, "password").send_keys("admin-pass-123")
    find(driver, By.CSS_SELECTOR, "[type=submit]").click()
    shows(driver, "Site administration")
    find(driver, By.LINK_TEXT, "Users").click()
    find(driver, By.ID, "searchbar").send_keys("nobody", Keys.ENTER)
    shows(driver, "0 results")
    find(driver, By.CSS_SELECTOR, ".object-tools .addlink").click()
    find(driver, By.NAME, "_save").click()
    shows(driver, "Please correct the errors below.")


@pytest.mark.parametrize("scenario", json.loads(os.environ["BENCH_SCENARIOS"]))
def test_story(driver, scenario):
    {"shop": shop, "todomvc": todomvc, "django": django}[scenario["app"]](driver, scenario["url"])
