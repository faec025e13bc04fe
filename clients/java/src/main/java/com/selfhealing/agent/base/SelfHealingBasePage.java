package com.selfhealing.agent.base;

import com.selfhealing.agent.SelfHealingAgent;
import java.util.List;
import org.openqa.selenium.By;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebElement;

/** The base of page objects whose locators heal. A description says in words what the element is. */
public class SelfHealingBasePage {
    protected WebDriver driver;
    private final SelfHealingAgent healingAgent = new SelfHealingAgent();
    private boolean healing = true;

    public SelfHealingBasePage(WebDriver driver) {
        this.driver = driver;
    }

    /** Turns healing on or off for this page object. It starts on. */
    public void setSelfHealingEnabled(boolean enabled) {
        healing = enabled;
    }

    /** Finds the element, or the one that it has become, or throws NoSuchElementException. */
    protected WebElement findElementWithHealing(By locator, String description) {
        if (healing) {
            return healingAgent.findElement(driver, locator, description);
        }
        // A list is not healed even when the driver itself goes through darn.
        return driver.findElements(locator).stream()
                .findFirst()
                .orElseThrow(() -> new NoSuchElementException("Cannot find " + locator + " (" + description + ")"));
    }

    /** Never heals: an empty list is an answer, and may be the very thing that a test checks. */
    protected List<WebElement> findElementsWithHealing(By locator, String description) {
        return driver.findElements(locator);
    }

    /** Never heals: an element that is missing must not be reported as present. */
    protected boolean isElementPresentWithHealing(By locator, String description) {
        return !driver.findElements(locator).isEmpty();
    }

    protected void clickWithHealing(By locator, String description) {
        findElementWithHealing(locator, description).click();
    }

    /** Clears the field and types the text. */
    protected void sendKeysWithHealing(By locator, String description, String text) {
        WebElement field = findElementWithHealing(locator, description);
        field.clear();
        field.sendKeys(text);
    }

    protected String getTextWithHealing(By locator, String description) {
        return healing ? healingAgent.getText(driver, locator, description) : findElementWithHealing(locator, description).getText();
    }
}
