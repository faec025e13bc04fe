from datetime import date

import pytest
from selenium.common.exceptions import InvalidSelectorException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver

from pages.base_page import BasePage
from support.checks import Reading
from support.data import date_of
from support.driver_factory import DriverFactory
from support.views import ElementView

# The public members of the first release, which people's tests may use.
RELEASED = {
    BasePage: """
        accept_alert check choose clear click click_element close_current_window
        dialog_message dismiss_alert does_not_show double_click downloaded_file
        drag_and_drop element enter_text execute_js find find_all find_clickable
        find_editable find_present fluent_wait focus get_attribute get_element
        get_element_text get_page_source get_text get_title get_url get_value go_back
        go_forward hover input_text is_checked is_element_present is_element_visible
        is_enabled is_present is_visible navigate_to open pause press refresh
        right_click safe_type screenshot screenshot_on_failure scroll scroll_to
        scroll_to_bottom scroll_to_top select_by_index select_by_text select_by_value
        send_keys set_checked shows submit switch_to_default switch_to_frame
        switch_to_new_window switch_to_tab text title type uncheck upload url
        wait_for_element_present wait_for_element_to_be_clickable
        wait_for_element_to_be_visible wait_for_invisible wait_for_text wait_for_title
        wait_for_url wait_until_quiet within
    """,
    ElementView: """
        attribute count is_checked is_editable is_empty is_enabled is_expanded
        is_focused is_invalid is_not_checked is_not_editable is_not_empty is_not_enabled
        is_not_expanded is_not_focused is_not_invalid is_not_required is_not_selected
        is_not_visible is_required is_selected is_showing is_visible text text_after
        value
    """,
    Reading: """
        contains does_not_contain does_not_end_with does_not_equal does_not_exist
        does_not_match does_not_start_with ends_with equals exists is_at_least
        is_at_most is_less_than is_more_than matches read starts_with
    """,
    DriverFactory: """
        chrome create firefox get_chrome_driver get_driver get_edge_driver
        get_firefox_driver
    """,
}


def test_names() -> None:
    for owner, names in RELEASED.items():
        assert [name for name in names.split() if not hasattr(owner, name)] == []


def test_dates() -> None:
    days = "today in_3_days 2_weeks_ago in_1_month 1_year_ago next_friday last_friday last_monday"
    assert [date_of(day, date(2031, 1, 31)) for day in days.split()] == [
        "2031-01-31", "2031-02-03", "2031-01-17", "2031-02-28", "2030-01-31", "2031-02-07", "2031-01-24", "2031-01-27",
    ]


def test_page(driver: WebDriver) -> None:
    page = BasePage(driver).navigate_to("/fields.html").wait_for_url("fields")
    assert page.select_by_text("#country", "states").get_value("//select") == "United States"
    with pytest.raises(TimeoutException, match="has no option"):
        page.within(0.2).select_by_text((By.ID, "country"), "United")
    with pytest.raises(TimeoutException, match="has no option"):
        page.within(0.2).select_by_text("#country", "King", exact=True)
    assert page.select_by_index((By.ID, "country"), 2).get_value("#country") == "Peru"
    assert page.select_by_value("#country", "United Kingdom").get_text("#country") == "United Kingdom"
    assert page.check((By.CSS_SELECTOR, "[type=checkbox]")).is_checked("#news")
    assert page.find_editable("#bio").tag_name == "textarea"
    page.execute_js("bio.outerHTML += '<input id=when placeholder=dd/mm/yyyy>'")
    assert page.type("#when", date_of("today", date(2031, 1, 31))).get_value("#when") == "31/01/2031"
    assert page.find_present("#colours").tag_name == "ul"
    assert page.element("#bio").value.read(may_be_empty=True) == ""
    assert page.element("#todos ~ p").count.equals(1)
    with pytest.raises(InvalidSelectorException):
        page.find_present("a[")
    assert page.clear("#mail").get_value("#mail") == ""
    assert not page.is_enabled("#off")
    assert not page.is_visible("#colours", timeout=0.1)
    assert page.fluent_wait("#colour", "clickable")
    assert [o.text for o in page.find_all("option")][-1] == "Peru"

    assert page.click((By.XPATH, "//button[.='Leave']")).get_title() == "Sign in"

    page.open("/windows.html").switch_to_frame("#inner")
    assert page.get_text("#widget") == "No Send"
    assert page.does_not_show("Attach")
    assert driver.find_element(By.ID, "widget")
    assert page.switch_to_default().is_present("#warn")
    page.click((By.LINK_TEXT, "Help")).switch_to_new_window().wait_for_title("Sign in")
