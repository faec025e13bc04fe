package admin;

import java.time.Duration;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.support.FindBy;
import org.openqa.selenium.support.How;
import org.openqa.selenium.support.PageFactory;
import org.openqa.selenium.support.ui.ExpectedConditions;
import org.openqa.selenium.support.ui.WebDriverWait;

class AdminPage {
    private static final String USERS = "#container > #content tr.model-user > th > a";
    private static final By SEARCH = By.cssSelector("#changelist > #toolbar input[type=\"submit\"]");

    @FindBy(id = "id_username")
    private WebElement username;

    @FindBy(xpath = "/html/body/div/div[2]/div/form/div[3]/input")
    private WebElement logIn;

    @FindBy(how = How.LINK_TEXT, using = "LOG OUT")
    private WebElement logOut;

    private final WebDriver driver;
    private final WebDriverWait wait;

    AdminPage(WebDriver driver) {
        this.driver = driver;
        wait = new WebDriverWait(driver, Duration.ofSeconds(30));
        PageFactory.initElements(driver, this);
    }

    void logIn() {
        driver.get(System.getenv("ADMIN_URL") + "/admin/");
        username.sendKeys("admin");
        driver.findElement(By.name("password")).sendKeys("admin-pass-123");
        logIn.click();
        wait.until(ExpectedConditions.titleContains("Site administration"));
    }

    void searchUsers(String words) {
        driver.findElement(By.cssSelector(USERS)).click();
        driver.findElement(By.id("searchbar")).sendKeys(words);
        driver.findElement(SEARCH).click();
        wait.until(ExpectedConditions.urlContains("q="));
    }

    void logOut() {
        logOut.click();
        wait.until(ExpectedConditions.titleContains("Logged out"));
    }
}
