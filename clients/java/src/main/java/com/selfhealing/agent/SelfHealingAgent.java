package com.selfhealing.agent;

import com.selfhealing.agent.model.LocatorSuggestion;
import com.selfhealing.agent.model.SelfHealingResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;
import org.openqa.selenium.By;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WrapsDriver;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Asks darn what a broken locator has become. If darn fails, nothing is healed and a warning is logged. */
public class SelfHealingAgent {
    private static final Logger LOG = Logger.getLogger(SelfHealingAgent.class.getName());
    private static final Set<String> LOGGED = ConcurrentHashMap.newKeySet();
    private static final Map<String, String> TYPES = Map.of(
            "id", "id", "name", "name", "css selector", "css", "xpath", "xpath", "link text", "linkText");

    private final OllamaClient ollama;

    public SelfHealingAgent() {
        this(new OllamaClient());
    }

    /** The model is asked, if it is available, when darn's matcher is unsure. */
    public SelfHealingAgent(OllamaClient ollama) {
        this.ollama = ollama;
    }

    /** Takes the locator as By.toString writes it, such as "By.id: login". */
    public SelfHealingResponse findAlternativeLocator(WebDriver driver, String failedLocator, String description) {
        String[] parts = failedLocator.split(": ", 2);
        boolean typed = parts.length == 2 && parts[0].startsWith("By.");
        String guessed = failedLocator.matches("(?s)\\.?\\(*/.*") ? "xpath" : "css";
        return findAlternativeLocator(driver, typed ? by(parts[0].substring(3), parts[1]) : by(guessed, failedLocator), description);
    }

    /** Returns locators for the element that the failed one meant, each checked in the live page. */
    public SelfHealingResponse findAlternativeLocator(WebDriver driver, By failedLocator, String description) {
        return validate(driver, failedLocator, ask(driver, failedLocator, description, false));
    }

    /** Finds an element, which darn learns, or else the one that it has become. */
    public WebElement findElement(WebDriver driver, By locator, String description) {
        return find(driver, locator, description, false);
    }

    /** Reads an element. Its text plays no part in healing it, since the test is about to check that. */
    public String getText(WebDriver driver, By locator, String description) {
        return find(driver, locator, description, true).getText();
    }

    private WebElement find(WebDriver driver, By locator, String description, boolean reads) {
        Map<?, ?> answer = ask(driver, locator, description, reads);
        SelfHealingResponse response = validate(driver, locator, answer);
        if (response.isHealingSuccessful()) {
            once("Healed " + locator + " (" + description + "). Use " + response.getBestSuggestion());
            return driver.findElement(toBy(response.getBestSuggestion()));
        }
        if (Boolean.FALSE.equals(answer.get("found"))) {
            String why = response.getReason() == null ? "" : ". It was not healed: " + response.getReason();
            throw new NoSuchElementException("Cannot find " + locator + " (" + description + ")" + why);
        }
        return driver.findElement(locator);
    }

    /** Turns a suggestion into a Selenium locator. */
    public By toBy(LocatorSuggestion suggestion) {
        return by(suggestion.getLocatorType(), suggestion.getLocator());
    }

    private static By by(String type, String value) {
        return switch (type.toLowerCase(Locale.ROOT)) {
            case "id" -> By.id(value);
            case "name" -> By.name(value);
            case "css", "cssselector" -> By.cssSelector(value);
            case "xpath" -> By.xpath(value);
            case "classname" -> By.className(value);
            case "tagname" -> By.tagName(value);
            case "linktext" -> By.linkText(value);
            case "partiallinktext" -> By.partialLinkText(value);
            default -> throw new IllegalArgumentException("There is no locator type " + type);
        };
    }

    /** Returns darn's answer, which is empty if there is none to be had. */
    private Map<?, ?> ask(WebDriver driver, By locator, String description, boolean reads) {
        WebDriver inner = driver;
        while (inner instanceof WrapsDriver wrapper) {
            inner = wrapper.getWrappedDriver();
        }
        if (!(locator instanceof By.Remotable remotable)
                || !(inner instanceof RemoteWebDriver remote)
                || remote.getSessionId() == null
                || Drivers.addressOf(remote) == null) {
            once("Cannot heal " + locator + ": that needs a plain locator and an open RemoteWebDriver");
            return Map.of();
        }
        By.Remotable.Parameters wire = remotable.getRemoteParameters();
        Map<String, Object> request = Map.of(
                "driver", Drivers.addressOf(remote),
                "session", remote.getSessionId().toString(),
                "using", wire.using(),
                "value", wire.value(),
                "reads", reads,
                "description", Objects.requireNonNullElse(description, ""));
        try {
            Object answer = JsonHttp.post(Darn.url(ollama) + "/darn/v1/find", request, Duration.ofMinutes(5)).get("value");
            return answer instanceof Map<?, ?> map ? map : Map.of();
        } catch (IOException failure) {
            once("Nothing is healed: " + Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
            return Map.of();
        }
    }

    private SelfHealingResponse validate(WebDriver driver, By failed, Map<?, ?> answer) {
        SelfHealingResponse response = new SelfHealingResponse(failed.toString());
        if (answer.get("refusal") instanceof Map<?, ?> refusal) {
            response.setReason(String.valueOf(refusal.get("reason")));
        }
        if (!(answer.get("heal") instanceof Map<?, ?> heal)) {
            return response;
        }
        int confidence = (int) Math.round(100 * ((Number) heal.get("confidence")).doubleValue());
        String reasoning = String.join("; ", ((List<?>) heal.get("reasons")).stream().map(String::valueOf).toList());
        for (Object entry : (List<?>) heal.get("locators")) {
            Map<?, ?> locator = (Map<?, ?>) entry;
            LocatorSuggestion suggestion =
                    new LocatorSuggestion((String) locator.get("value"), TYPES.get(locator.get("using")), confidence, reasoning);
            suggestion.setElementCount(driver.findElements(toBy(suggestion)).size());
            suggestion.setValidated(suggestion.getElementCount() == 1);
            response.addSuggestion(suggestion);
            if (suggestion.isValidated() && !response.isHealingSuccessful()) {
                response.setBestSuggestion(suggestion);
                response.setHealingSuccessful(true);
            }
        }
        return response;
    }

    private static void once(String warning) {
        if (LOGGED.add(warning)) {
            LOG.warning(warning);
        }
    }
}
