"""What the page objects and tests stand on: settings, the browser, waits and checks."""
