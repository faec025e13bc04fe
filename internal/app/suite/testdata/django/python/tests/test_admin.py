from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver

from pages.admin import AdminPage


def test_search_then_log_out(driver: WebDriver) -> None:
    admin = AdminPage(driver)
    admin.log_in()
    admin.follow(admin.USERS, "Select user")
    admin.search("alice")
    assert driver.find_element(By.CSS_SELECTOR, "#changelist > form > p.paginator").text == "1 user"
    assert not driver.find_elements(By.LINK_TEXT, "bob")
    admin.follow(admin.LOG_OUT, "Logged out")
