package e2e.support;

import e2e.support.App.NotYet;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.openqa.selenium.WebElement;

/** Something that can be read off the page. Its checks wait until they hold, and throw if time runs out. */
public final class Reading {
    /** The page script puts this between boxes that sit side by side on one line. */
    static final String GAP = "\u2063";

    private final App app;
    private final double seconds;
    private final String name;
    /** Returns it in each form that a reader might accept, as written first. */
    private final Supplier<List<String>> look;
    /** Serves in place of look when a check says that a text is not there. */
    Supplier<List<String>> lookWide;

    private BiPredicate<String, String> same = String::equals;
    private Consumer<String> accept = form -> {};
    private boolean isUrl;
    /** A negative check fails when there is nothing to read. */
    private boolean needed;

    Reading(App app, double seconds, String name, Supplier<List<String>> look) {
        this.app = app;
        this.seconds = seconds;
        this.name = name;
        this.look = look;
        this.lookWide = look;
    }

    public static Reading pageText(App app, double seconds) {
        return new Reading(app, seconds, "page", () -> visibleText(app, null));
    }

    public static Reading title(App app, double seconds) {
        return new Reading(app, seconds, "title", () -> List.of(app.driver().getTitle()));
    }

    public static Reading url(App app, double seconds) {
        Reading url = new Reading(app, seconds, "URL", () -> List.of(app.driver().getCurrentUrl()));
        url.isUrl = true;
        url.same = Text::sameUrl;
        return url;
    }

    /** Reads the native dialog that the last action opened, or else the open modal. */
    public static Reading dialog(App app, double seconds) {
        Reading dialog = new Reading(app, seconds, "dialog", () -> {
            app.dialog();
            if (app.dialogMessage != null) {
                return List.of(app.dialogMessage);
            }
            WebElement modal = app.run("modal");
            return modal == null ? List.of() : visibleText(app, modal);
        });
        dialog.needed = true;
        return dialog;
    }

    /** Reads the name of a downloaded file. Each file satisfies one check, and no later one. */
    public static Reading download(App app, double seconds) {
        Map<String, String> files = new TreeMap<>();
        Reading download = new Reading(app, seconds, "download", () -> {
            files.clear();
            for (File file : app.downloads.toFile().listFiles()) {
                String saved = file.getName();
                if (!saved.matches(".*\\.crdownload|\\.(com\\.google|org\\.chromium)\\..*") && !app.checkedDownloads.contains(saved)) {
                    // The browser numbers a second file of the same name.
                    files.put(saved.replaceFirst(" \\(\\d+\\)(?=(\\.\\w+)*$)", ""), saved);
                }
            }
            return List.copyOf(files.keySet());
        });
        download.same = Text::fitsGlob;
        download.accept = form -> app.checkedDownloads.add(files.get(form));
        return download;
    }

    /** Reads an element or, for null, the page, with its frames, as written and as displayed. */
    static List<String> visibleText(App app, WebElement element) {
        if (element == null) {
            app.goHome();
        }
        List<List<String>> pieces = new ArrayList<>();
        pieces.add(app.run("text", element));
        app.anyFrameIn(element, () -> {
            pieces.add(app.run("text", (Object) null));
            return false;
        });
        List<String> forms = new ArrayList<>();
        for (int form : new int[] {0, 1}) {
            String whole = String.join(" ", pieces.stream().map(piece -> piece.get(form)).toList());
            forms.addAll(List.of(whole.replace(GAP, " "), whole.replace(GAP, "")));
        }
        return forms;
    }

    /** Returns it once the page is quiet and there is something to read. */
    public String read() {
        app.afterAction(seconds);
        return app.until(seconds, () -> look.get().stream().findFirst().map(Text::squeeze).filter(form -> !form.isEmpty())
                .orElseThrow(() -> new NotYet("the " + name + " is empty")));
    }

    public void shouldEqual(Object expected) {
        check("be", expected, false, same);
    }

    public void shouldNotEqual(Object expected) {
        check("be", expected, true, same);
    }

    public void shouldContain(Object expected) {
        check("contain", expected, false, isUrl ? Text::urlContains : Text::hasWords);
    }

    public void shouldNotContain(Object expected) {
        check("contain", expected, true, isUrl ? Text::urlContains : Text::hasWords);
    }

    public void shouldStartWith(Object expected) {
        check("start with", expected, false, isUrl ? Text::urlStarts : String::startsWith);
    }

    public void shouldNotStartWith(Object expected) {
        check("start with", expected, true, isUrl ? Text::urlStarts : String::startsWith);
    }

    public void shouldEndWith(Object expected) {
        check("end with", expected, false, isUrl ? Text::urlEnds : String::endsWith);
    }

    public void shouldNotEndWith(Object expected) {
        check("end with", expected, true, isUrl ? Text::urlEnds : String::endsWith);
    }

    public void shouldMatch(String pattern) {
        check("match", pattern, false, (actual, unused) -> Pattern.compile(pattern).matcher(actual).find());
    }

    public void shouldNotMatch(String pattern) {
        check("match", pattern, true, (actual, unused) -> Pattern.compile(pattern).matcher(actual).find());
    }

    public void shouldBeAtLeast(Object expected) {
        check("be at least", expected, false, (actual, bound) -> Text.numberIn(actual) >= Text.numberIn(bound));
    }

    public void shouldBeAtMost(Object expected) {
        check("be at most", expected, false, (actual, bound) -> Text.numberIn(actual) <= Text.numberIn(bound));
    }

    public void shouldBeLessThan(Object expected) {
        check("be less than", expected, false, (actual, bound) -> Text.numberIn(actual) < Text.numberIn(bound));
    }

    public void shouldBeMoreThan(Object expected) {
        check("be more than", expected, false, (actual, bound) -> Text.numberIn(actual) > Text.numberIn(bound));
    }

    public void shouldExist() {
        check("exist", "", false, (actual, unused) -> true);
    }

    public void shouldNotExist() {
        check("exist", "", true, (actual, unused) -> true);
    }

    private void check(String verb, Object expected, boolean negated, BiPredicate<String, String> test) {
        boolean anyCase = negated && !verb.equals("match");
        UnaryOperator<String> plain = form -> isUrl ? form : anyCase ? Text.normalise(form).toLowerCase(Locale.ROOT) : Text.normalise(form);
        String given = expected.toString();
        String wanted = isUrl && !verb.equals("match") && given.matches("https?://.*") ? app.urlFor(given) : given;
        if (List.of("contain", "start with", "end with").contains(verb) && Text.normalise(wanted).isEmpty()) {
            throw new AssertionError("The text that the " + name + " should " + verb + " is empty");
        }
        String claim = "the " + name + (negated ? " not to " : " to ") + verb + (verb.equals("exist") ? "" : " '" + wanted + "'");
        boolean absence = negated || expected.equals(0) || verb.equals("be at most") || verb.equals("be less than");
        app.eventually(seconds, claim, absence, () -> {
            List<String> forms = (negated && verb.equals("contain") ? lookWide : look).get();
            Optional<String> fitting = forms.stream().filter(form -> test.test(plain.apply(form), plain.apply(wanted))).findFirst();
            if (fitting.isPresent() == negated || forms.isEmpty() && needed && !verb.equals("exist")) {
                throw new NotYet(forms.isEmpty() ? "there is none" : "it is '" + Text.excerpt(forms.get(0), 300) + "'");
            }
            fitting.ifPresent(accept);
        });
    }
}
