package com.selfhealing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.selfhealing.agent.SelfHealingAgent;
import com.selfhealing.agent.model.SelfHealingResponse;
import com.selfhealing.examples.CartPage;
import com.selfhealing.examples.SignInPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeOptions;

/** Needs Chromium, chromedriver and darn. */
@Tag("browser")
class HealingTest {
    private static final String FORM = """
            <h1>Shop</h1><label>Email <input %s></label><label>Password <input type=password %s></label>
            <button %s onclick="document.querySelector('p').textContent = 'Hello ' + document.querySelector('input').value">%s</button>
            <button>Help</button><h2>Status</h2><p %s>Signed out</p>""";
    private static final String OLD = FORM.formatted("id=f1", "name=f2", "class=go", "Log in", "id=hello");
    private static final String NEW = FORM.formatted("id=mail", "name=secret", "id=enter", "Sign in", "id=greeting");

    private static FakeServer server;
    private static WebDriver driver;

    @BeforeAll
    static void start() throws IOException {
        server = new FakeServer();
        System.setProperty("ollama.host", server.url());
        System.setProperty("darn.store", Files.createTempDirectory(Path.of("target"), "fingerprints").toString());
        driver = new ChromeDriver(new ChromeOptions().addArguments("--headless=new", "--no-sandbox", "--disable-dev-shm-usage"));
    }

    @AfterAll
    static void stop() {
        driver.quit();
        server.close();
    }

    private static void open(String path, String page) {
        server.page = page;
        driver.get(server.url() + path);
    }

    @Test
    void healsFromWhatItHasSeenButNeverAPresenceCheck() {
        SignInPage page = new SignInPage(driver);
        for (String version : new String[] {OLD, NEW}) {
            open("/seen", version);
            page.signIn("ann", "pass-word-1");
            assertEquals("Hello ann", page.greeting());
            assertEquals(version.equals(OLD), page.offersSignIn());
        }
        open("/seen", NEW.replaceFirst("(?s)<button id=enter.*?</button>", ""));
        assertTrue(assertThrows(NoSuchElementException.class, () -> page.signIn("ann", "x")).getMessage().contains("not healed"));

        open("/seen", NEW);
        page.setSelfHealingEnabled(false);
        assertThrows(NoSuchElementException.class, () -> page.signIn("ann", "x"));
    }

    @Test
    void healsFromADescriptionAlone() {
        open("/described", NEW);
        SelfHealingAgent agent = new SelfHealingAgent();
        SelfHealingResponse response = agent.findAlternativeLocator(driver, "By.id: x9", "Submit/Login button on the start page");
        assertEquals(By.id("enter"), agent.toBy(response.getBestSuggestion()));
        assertTrue(response.getSuggestions().stream().allMatch(each -> each.isValidated() && each.getElementCount() == 1));
        assertFalse(agent.findAlternativeLocator(driver, By.id("x8"), "Delete button").isHealingSuccessful());
    }

    @Test
    void asksTheModelWhenUnsureAndLeavesListsEmpty() {
        open("/cart", "<ul><li class=row>Mug</ul><button onclick=\"document.title = 'redeemed'\">Gift certificate</button>");
        String refusal = server.modelAnswer;
        server.modelAnswer = "{\"reason\": \"a gift certificate is a voucher\", \"candidate\": 1}";
        CartPage cart = new CartPage(driver);
        cart.redeemVoucher();
        server.modelAnswer = refusal;
        assertEquals("redeemed", driver.getTitle());
        assertTrue(server.prompts.stream().anyMatch(prompt -> prompt.contains("Voucher button") && prompt.contains("Gift certificate")));
        assertEquals(0, cart.lines());
    }
}
