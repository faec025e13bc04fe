package e2e.support;

/** A way to say where an element is. */
public sealed interface Locator permits Selector, Named {}
