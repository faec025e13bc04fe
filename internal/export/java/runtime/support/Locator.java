package e2e.support;

import java.util.Map;

/** A way to say where an element is. */
public sealed interface Locator permits Selector, Named {
  /** Describes the element in the form that the engine reads. */
  Map<String, Object> sought();
}
