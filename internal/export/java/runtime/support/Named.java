package e2e.support;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An element known by its name, in any letter case, in any frame. */
public final class Named implements Locator {
    private final Map<String, Object> traits;

    private Named(Map<String, Object> traits) {
        this.traits = Map.copyOf(traits);
    }

    public static Named named(String name) {
        return new Named(Map.of("name", name));
    }

    private Named with(String trait, Object value) {
        Map<String, Object> more = new HashMap<>(traits);
        more.put(trait, value);
        return new Named(more);
    }

    /** Accepts another name, whatever the kind and scope. */
    public Named phrase(String phrase) {
        return with("phrase", phrase);
    }

    public Named selector(String selector) {
        return with("selector", selector);
    }

    public Named kind(String kind) {
        return with("kind", kind);
    }

    /** Picks among the matches, from 1. The last is -1. */
    public Named ordinal(int ordinal) {
        return with("ordinal", ordinal);
    }

    /** Keeps the matches that are "in", "below" or otherwise related to an anchor. */
    public Named scope(String relation, Named anchor) {
        return with("relation", relation).with("anchor", anchor);
    }

    /** Accepts a longer name that has this one in it. */
    public Named partial() {
        return with("partial", true);
    }

    /** Puts the values in place of the names $1, $2 and so on. */
    public Named bind(String... values) {
        Map<String, Object> bound = new HashMap<>(traits);
        bound.replaceAll((trait, value) -> {
            if (value instanceof String text && text.matches("\\$\\d+")) {
                return values[Integer.parseInt(text.substring(1)) - 1];
            }
            return value instanceof Named anchor ? anchor.bind(values) : value;
        });
        return new Named(bound);
    }

    Map<String, Object> description() {
        Map<String, Object> plain = new HashMap<>(traits);
        plain.replaceAll((trait, value) -> value instanceof Named anchor ? anchor.description() : value);
        return plain;
    }

    @Override
    public String toString() {
        return Stream.of("name", "selector", "kind", "relation", "anchor")
                .map(traits::get).filter(Objects::nonNull).map(Object::toString).collect(Collectors.joining(" ")).strip();
    }
}
