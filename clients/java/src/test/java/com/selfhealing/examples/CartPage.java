package com.selfhealing.examples;

import com.selfhealing.agent.base.SelfHealingBasePage;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriver;

/** An example page object with a list. */
public class CartPage extends SelfHealingBasePage {
    private static final By LINES = By.cssSelector("li.line");
    private static final By VOUCHER = By.id("b7");

    public CartPage(WebDriver driver) {
        super(driver);
    }

    public int lines() {
        return findElementsWithHealing(LINES, "Lines of the cart").size();
    }

    public void redeemVoucher() {
        clickWithHealing(VOUCHER, "Voucher button");
    }
}
