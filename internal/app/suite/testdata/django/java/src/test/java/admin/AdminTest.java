package admin;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.time.Duration;
import org.junit.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeOptions;

public class AdminTest {
    @Test
    public void searchThenLogOut() {
        WebDriver driver = new ChromeDriver(new ChromeOptions().addArguments("--headless", "--no-sandbox", "--window-size=1280,900"));
        try {
            driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(2));
            AdminPage admin = new AdminPage(driver);
            admin.logIn();
            admin.searchUsers("alice");
            assertEquals("1 user", driver.findElement(By.cssSelector("#changelist > form > p.paginator")).getText());
            assertTrue(driver.findElements(By.linkText("bob")).isEmpty());
            admin.logOut();
        } finally {
            driver.quit();
        }
    }
}
