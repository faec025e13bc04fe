package e2e.support;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * Gives each test a fresh browser, makes its last check, and reports what it showed if the test
 * fails.
 */
public abstract class TestBase {
  protected App app;

  @RegisterExtension final AfterTestExecutionCallback ending = this::end;

  /** The browser's settings. A subclass overrides this to change them. */
  protected Profile profile() {
    return new Profile();
  }

  protected boolean needsBrowser(Method test) {
    return true;
  }

  @BeforeEach
  protected final void startBrowser(TestInfo test, @TempDir Path downloads)
      throws IOException, InterruptedException {
    if (!needsBrowser(test.getTestMethod().orElseThrow())) {
      return;
    }
    Profile profile = profile();
    app = new App(DriverFactory.create(profile, downloads), profile.url, downloads);
    if (!profile.headers.isEmpty()) { // only: headers
      Headers.send(app, profile.headers);
    }
  }

  @AfterEach
  protected final void stopBrowser() {
    if (app == null) {
      return;
    }
    try {
      Assertions.assertAll("clean-up", app.cleanUps.stream().map(cleanUp -> cleanUp::run));
    } finally {
      app.driver().quit();
    }
  }

  private void end(ExtensionContext context) {
    if (app == null) {
      return;
    }
    String screenshot = "FAILED_" + context.getRequiredTestMethod().getName();
    if (context.getExecutionException().isPresent()) {
      app.describeFailure(screenshot);
      return;
    }
    if (app.opened) { // only: finish
      try {
        app.finish();
      } catch (RuntimeException | AssertionError error) {
        app.describeFailure(screenshot);
        throw error;
      }
    }
  }
}
