package e2e.support;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The time that a step has. */
public final class Clock {
  /** Something was still wrong when the time was up. */
  static class Timeout extends AssertionError {
    private static final long serialVersionUID = 1;

    Timeout(String message) {
      super(Settings.redact(message));
    }
  }

  /** A check that can be called neither true nor false, as when several elements fit it. */
  static final class Unsure extends Timeout {
    private static final long serialVersionUID = 1;

    Unsure(String message) {
      super(message);
    }
  }

  final double seconds;
  private long started = System.nanoTime();

  Clock(double seconds) {
    this.seconds = seconds;
  }

  public static void pause(double seconds) {
    new CompletableFuture<>()
        .completeOnTimeout(null, (long) (seconds * 1000), TimeUnit.MILLISECONDS)
        .join();
  }

  double millisecondsWaited() {
    return (System.nanoTime() - started) / 1e6;
  }

  void restart() {
    started = System.nanoTime();
  }

  void failIfUp(String reason) {
    if (millisecondsWaited() >= seconds * 1000) {
      throw new Timeout("After " + seconds + " s, " + reason);
    }
  }
}
