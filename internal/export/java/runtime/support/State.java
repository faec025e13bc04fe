package e2e.support;

/** What can be asked of an element. */
public enum State {
    VISIBLE, ENABLED, CHECKED, FOCUSED, EMPTY, SELECTED, EXPANDED, REQUIRED, EDITABLE, INVALID
}
