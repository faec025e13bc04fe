import os

from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support import expected_conditions as EC
from selenium.webdriver.support.wait import WebDriverWait


class AdminPage:
    USERNAME = (By.ID, "id_username")
    PASSWORD = (By.NAME, "password")
    LOG_IN = (By.XPATH, "/html/body/div/div[2]/div/form/div[3]/input")
    USERS = (By.CSS_SELECTOR, "#container > #content tr.model-user > th > a")
    SEARCH_BOX = (By.ID, "searchbar")
    SEARCH = (By.CSS_SELECTOR, '#changelist > #toolbar input[type="submit"]')
    LOG_OUT = (By.LINK_TEXT, "LOG OUT")

    def __init__(self, driver: WebDriver) -> None:
        self.driver = driver

    def log_in(self) -> None:
        self.driver.get(os.environ["ADMIN_URL"] + "/admin/")
        self.driver.find_element(*self.USERNAME).send_keys("admin")
        self.driver.find_element(*self.PASSWORD).send_keys("admin-pass-123")
        self.follow(self.LOG_IN, "Site administration")

    def follow(self, locator: tuple[str, str], title: str) -> None:
        self.driver.find_element(*locator).click()
        WebDriverWait(self.driver, 30).until(EC.title_contains(title))

    def search(self, words: str) -> None:
        self.driver.find_element(*self.SEARCH_BOX).send_keys(words)
        self.driver.find_element(*self.SEARCH).click()
        WebDriverWait(self.driver, 30).until(EC.url_contains("q="))
