package com.selfhealing.examples;

import com.selfhealing.agent.base.SelfHealingBasePage;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriver;

/** An example page object. */
public class SignInPage extends SelfHealingBasePage {
    private static final By EMAIL = By.id("f1");
    private static final By PASSWORD = By.name("f2");
    private static final By SIGN_IN = By.className("go");
    private static final By GREETING = By.id("hello");

    public SignInPage(WebDriver driver) {
        super(driver);
    }

    public void signIn(String email, String password) {
        sendKeysWithHealing(EMAIL, "Email input field on the sign-in page", email);
        sendKeysWithHealing(PASSWORD, "Password field", password);
        clickWithHealing(SIGN_IN, "Submit/Login button on the sign-in page");
    }

    public String greeting() {
        return getTextWithHealing(GREETING, "Greeting shown after signing in");
    }

    public boolean offersSignIn() {
        return isElementPresentWithHealing(SIGN_IN, "Login button");
    }
}
