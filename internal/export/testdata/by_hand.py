import pytest
from selenium.common.exceptions import TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver

from pages.base_page import BasePage
from support.driver_factory import DriverFactory
from support.text import has_words, same_url, url_ends, url_starts

PAGE_METHODS = """open get_title get_url refresh go_back find find_clickable find_present
find_editable find_all is_visible is_present click type safe_type clear submit select_by_text
select_by_value select_by_index hover drag_and_drop get_text get_value get_attribute is_checked
is_enabled get_page_source execute_js fluent_wait wait_for_url wait_for_title wait_for_invisible
wait_for_text scroll_to scroll_to_top scroll_to_bottom accept_alert dismiss_alert switch_to_frame
switch_to_default switch_to_new_window close_current_window screenshot screenshot_on_failure
wait_for_element_to_be_visible wait_for_element_to_be_clickable wait_for_element_present
get_element send_keys input_text enter_text click_element is_element_visible is_element_present
get_element_text navigate_to"""
FACTORY_METHODS = "create get_driver get_chrome_driver get_firefox_driver get_edge_driver chrome firefox"


def test_names() -> None:
    assert all(callable(getattr(BasePage, name)) for name in PAGE_METHODS.split())
    assert all(callable(getattr(DriverFactory, name)) for name in FACTORY_METHODS.split())


def test_comparisons() -> None:
    assert has_words("Pay $30.", "$30")
    assert has_words("注文が完了しました", "完了")
    assert not has_words("Pay $30.50", "$30")
    assert not has_words("Pay 1,300", "300")
    assert not has_words("Due: -$30", "$30")
    assert not has_words("11 items", "1 item")
    assert same_url("http://shop.test/cart/?a=1", "/cart")
    assert same_url("http://shop.test/cart?a=1&b=2", "/cart?b=2&a=1")
    assert url_starts("http://shop.test/cart/1", "/cart")
    assert url_ends("http://shop.test/cart/", "/cart")
    assert not same_url("http://shop.test/cart?a=1", "/cart?a=2")
    assert not same_url("http://shop.test/cart", "http://other.test/cart")


def test_page(driver: WebDriver) -> None:
    page = BasePage(driver).navigate_to("/fields.html").wait_for_url("fields")
    assert page.select_by_text("#country", "states").get_value("//select") == "United States"
    with pytest.raises(TimeoutException, match="no one option fits"):
        page.within(0.2).select_by_text((By.ID, "country"), "United")
    with pytest.raises(TimeoutException, match="no one option fits"):
        page.within(0.2).select_by_text("#country", "King", exact=True)
    assert page.clear("#mail").get_value("#mail") == ""
    assert not page.is_enabled("#off")
    assert not page.is_visible("#colours", timeout=0.1)
    assert page.fluent_wait("#colour", "clickable")
    assert [o.text for o in page.find_all("option")][-1] == "Peru"

    page.open("/windows.html").switch_to_frame("#inner")
    assert page.get_text("#widget") == "No Send"
    assert page.switch_to_default().is_present("#warn")
