package e2e.support;

import e2e.support.App.Match;
import e2e.support.App.NotYet;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** An element as a test sees it. It is found afresh for every check. */
public final class ElementView {
    private final App app;
    private final double seconds;
    private final Locator locator;

    public ElementView(App app, double seconds, Locator locator) {
        this.app = app;
        this.seconds = seconds;
        this.locator = locator;
    }

    /** Its visible text or, for a field, its value. */
    public Reading text() {
        Reading text = reading("text", this::forms);
        // A list may vanish with its last item. The text must then be nowhere.
        text.lookWide = () -> Reading.visibleText(
                app, app.matches(locator).stream().findFirst().filter(Match::displayed).map(Match::element).orElse(null));
        return text;
    }

    /** Its text less any label before it: "$30" of "Total: $30". */
    public Reading textAfter(String label) {
        String head = Text.normalise(label);
        return reading("text", () -> {
            List<String> forms = forms();
            Stream<String> bare = forms.stream().map(Text::normalise).filter(form -> form.startsWith(head))
                    .map(form -> form.substring(head.length()).replaceFirst("^[: ]+", "")).filter(rest -> !rest.isEmpty());
            return Stream.concat(bare, forms.stream()).toList();
        });
    }

    /** A field's value, or a dropdown's chosen option. */
    public Reading value() {
        return reading("value", () -> {
            List<String> forms = app.run("values", app.present(locator).element());
            return forms.stream().map(form -> form.replace(Reading.GAP, " ")).toList();
        });
    }

    /** How many matches are visible. */
    public Reading count() {
        return reading("number", () -> List.of(String.valueOf(app.countVisible(locator))));
    }

    public Reading attribute(String name) {
        return reading(name, () -> app.run("attribute", app.present(locator).element(), name));
    }

    /** Looks once, when the page is quiet. This is for `if`, and is no check. */
    public boolean isShowing() {
        app.settle(seconds);
        return app.until(seconds, () -> app.countVisible(locator) > 0);
    }

    public void shouldBe(State state) {
        check(state, true);
    }

    public void shouldNotBe(State state) {
        check(state, false);
    }

    private Reading reading(String what, Supplier<List<String>> look) {
        return new Reading(app, seconds, what + " of " + locator, look);
    }

    private List<String> forms() {
        return Reading.visibleText(app, app.displayed(locator));
    }

    private void check(State state, boolean wanted) {
        String word = state.name().toLowerCase(Locale.ROOT);
        app.eventually(seconds, locator + (wanted ? " to be " : " not to be ") + word, wanted == (state == State.EMPTY), () -> {
            boolean actual = state == State.VISIBLE ? app.countVisible(locator) > 0 : app.is("state", app.displayed(locator), word);
            if (actual != wanted) {
                throw new NotYet(actual ? "it is" : "it is not");
            }
        });
    }
}
