package com.selfhealing.agent;

import java.lang.reflect.Field;
import org.openqa.selenium.remote.CommandExecutor;
import org.openqa.selenium.remote.HttpCommandExecutor;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.remote.TracedCommandExecutor;

/** Where a session's driver listens, so that darn can look at the same page. */
final class Drivers {
    private Drivers() {}

    /** Returns null for a driver that is not reached over HTTP. */
    @SuppressWarnings("removal")
    static String addressOf(RemoteWebDriver driver) {
        CommandExecutor executor = driver.getCommandExecutor();
        if (executor instanceof TracedCommandExecutor) {
            // Every RemoteWebDriver made from a URL has this wrapper, which has no accessor.
            try {
                Field delegate = TracedCommandExecutor.class.getDeclaredField("delegate");
                delegate.setAccessible(true);
                executor = (CommandExecutor) delegate.get(executor);
            } catch (ReflectiveOperationException | RuntimeException changed) {
                return null;
            }
        }
        try {
            return executor instanceof HttpCommandExecutor http ? http.getAddressOfRemoteServer().toString() : null;
        } catch (NoSuchMethodError removed) {
            return null;
        }
    }
}
