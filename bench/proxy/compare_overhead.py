"""Times one healthy test in two browsers, one behind the proxy. They take turns, so that load falls on both alike."""

import os
import statistics
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support import expected_conditions as ec
from selenium.webdriver.support.wait import WebDriverWait

ROWS = "".join(f"<tr><td>Order {n}<td class=total>${n}.00<td><a class=edit href=/edit>Edit</a>" for n in range(50))
PAGES = {
    "/": "<form action=/orders><label>User <input id=user></label><label>Password <input type=password name=pw></label><button>Log in</button></form>",
    "/orders": f"<nav><a href=/>Log out</a></nav><h1>Orders</h1><table>{ROWS}</table>",
    "/edit": "<h1>Order</h1><form action=/saved><label>Note <input id=note></label><label><input type=checkbox id=rush> Rush</label><button id=save>Save</button></form>",
    "/saved": "<p class=success>Saved</p><a href=/>Log out</a>",
}


class App(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(("<!doctype html>" + PAGES.get(self.path.split("?")[0], "")).encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


def test(d: WebDriver, url: str) -> None:
    wait = WebDriverWait(d, 60, poll_frequency=0.05)
    d.get(url)
    d.find_element(By.ID, "user").send_keys("ann")
    d.find_element(By.NAME, "pw").send_keys("hunter-22")
    d.find_element(By.XPATH, "//button[.='Log in']").click()
    wait.until(ec.url_contains("orders"))
    assert d.find_element(By.TAG_NAME, "h1").text == "Orders"
    rows = d.find_elements(By.CSS_SELECTOR, "tr")
    for n, row in enumerate(rows[:5]):
        assert row.find_element(By.CLASS_NAME, "total").text == f"${n}.00"
    rows[3].find_element(By.CLASS_NAME, "edit").click()
    wait.until(ec.presence_of_element_located((By.ID, "note"))).send_keys("soon")
    d.find_element(By.ID, "rush").click()
    d.find_element(By.ID, "save").click()
    assert wait.until(ec.visibility_of_element_located((By.CSS_SELECTOR, ".success"))).text == "Saved"
    assert not d.find_elements(By.CSS_SELECTOR, ".error")
    d.find_element(By.LINK_TEXT, "Log out").click()


def browser(driver: str) -> WebDriver:
    os.environ["SE_CHROMEDRIVER"] = driver
    options = webdriver.ChromeOptions()
    for argument in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage"):
        options.add_argument(argument)
    return webdriver.Chrome(options=options)


def main() -> None:
    rounds = max(int(sys.argv[1]), 2) if sys.argv[1:] else 40
    app = ThreadingHTTPServer(("127.0.0.1", 0), App)
    threading.Thread(target=app.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{app.server_port}/"
    stand_in = os.environ["SE_CHROMEDRIVER"]
    times: list[list[float]] = [[], []]
    with browser(os.environ["DIRECT_DRIVER"]) as direct, browser(stand_in) as proxied:
        for turn in range(rounds + 1):
            for side in (turn % 2, 1 - turn % 2):
                began = time.perf_counter()
                test((direct, proxied)[side], url)
                times[side].append(time.perf_counter() - began)
    print(f"First round, learning every element: {times[0][0]:.2f}s direct, {times[1][0]:.2f}s proxied")
    without, through = times[0][1:], times[1][1:]
    ratios = [b / a - 1 for a, b in zip(without, through)]
    error = statistics.stdev(ratios) / len(ratios) ** 0.5
    print(f"{rounds} rounds: {sum(without):.2f}s direct, {sum(through):.2f}s proxied, at a load of {os.getloadavg()[0]:.1f}")
    print(f"Overhead: {sum(through) / sum(without) - 1:+.1%} in all, {statistics.median(ratios):+.1%} in the median round, standard error {error:.1%}")


main()
