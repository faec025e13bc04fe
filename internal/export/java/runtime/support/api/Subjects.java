package e2e.support.api;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The parts of a response that a test can check or remember. */
final class Subjects {
    private Subjects() {}

    /** It equals a code, a class such as "4xx", or any of a list such as "400,422". */
    static final class Status extends Subject {
        Status(Response response) {
            super(response, "status");
        }

        @Override
        Object get() {
            return new Json.Num(String.valueOf(response.status()));
        }

        @Override
        boolean holds(Claim claim) {
            List<String> wanted = List.of(claim.text().toLowerCase(Locale.ROOT).split(","));
            boolean listed = wanted.contains(String.valueOf(response.status())) || wanted.contains(response.status() / 100 + "xx");
            return claim.is("be") ? listed != claim.negated() : super.holds(claim);
        }
    }

    /** The milliseconds from sending the request to the end of the body. */
    static final class Duration extends Subject {
        Duration(Response response) {
            super(response, "time in milliseconds");
        }

        @Override
        Object get() {
            return new Json.Num(String.format(Locale.ROOT, "%.3f", response.milliseconds()));
        }
    }

    /** A header's values, joined by commas. */
    static final class Header extends Subject {
        private final String header;

        Header(Response response, String header) {
            super(response, "header " + header);
            this.header = header;
        }

        @Override
        String get() {
            return response.header(header).orElseThrow(() -> new Mismatch("there is none"));
        }

        @Override
        boolean holds(Claim claim) {
            if (claim.is("exist")) {
                return response.header(header).isEmpty() == claim.negated();
            }
            boolean typeAlone = header.equalsIgnoreCase("Content-Type") && claim.is("be") && !claim.text().contains(";");
            return (typeAlone ? get().split(";", 2)[0].equalsIgnoreCase(claim.text()) : claim.ofText(get())) != claim.negated();
        }
    }

    /** The body as text. It also contains what its JSON or HTML escapes stand for. */
    static final class Body extends Subject {
        private static final Pattern ENTITY = Pattern.compile("(?i)&(?:#x(\\p{XDigit}{1,5});?|#(\\d{1,6});?|([a-z][a-z\\d]*);)");
        private static final Map<String, String> ENTITIES = Map.of("amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'", "nbsp", "\u00a0");
        private static final String UNKNOWN_ENTITY = "\uffff";

        Body(Response response) {
            super(response, "body");
        }

        @Override
        String get() {
            return response.text();
        }

        @Override
        String shown() {
            return get().isEmpty() ? "empty" : get();
        }

        @Override
        boolean holds(Claim claim) {
            boolean found = claim.ofText(get()) || claim.ofText(get().strip());
            if (claim.is("contain") && get().contains("\\")) {
                found |= Json.textsIn(Json.decode(get()).orElse(Json.NULL)).stream().anyMatch(claim::ofText);
            }
            if (claim.is("contain") && response.header("Content-Type").orElse("").matches(".*(html|xml).*")) {
                String text = ENTITY.matcher(get()).replaceAll(entity -> Matcher.quoteReplacement(unescape(entity)));
                found |= claim.ofText(text) || claim.negated() && doubtful(claim.text()).matcher(text).find();
            }
            return found != claim.negated();
        }

        private static String unescape(MatchResult entity) {
            if (entity.group(3) != null) {
                return ENTITIES.getOrDefault(entity.group(3), UNKNOWN_ENTITY);
            }
            return Character.toString(entity.group(1) != null ? Integer.parseInt(entity.group(1), 16) : Integer.parseInt(entity.group(2)));
        }

        /** An absence is not proven while an entity that is not known here might stand for a character of the text. */
        private static Pattern doubtful(String text) {
            return Pattern.compile(text.codePoints().mapToObj(Character::toString)
                    .map(c -> c.matches("[a-zA-Z\\d ]") ? c : "(?:" + Pattern.quote(c) + "|" + UNKNOWN_ENTITY + ")")
                    .collect(joining("", "(?iu)", "")));
        }
    }

    /** What a JSONPath selects. Of several values, "contain" needs one to fit, and any other comparison needs all. */
    static class Selected extends Subject {
        private final String path;

        Selected(Response response, String aspect, String path) {
            super(response, aspect + " of " + path);
            this.path = path;
        }

        JsonPath.Selection select() {
            return JsonPath.select(path, Json.decode(response.text()).orElseThrow(() -> new Mismatch("the response is not JSON")));
        }

        final List<Object> values() {
            List<Object> values = select().values();
            if (values.isEmpty()) {
                throw new Mismatch("there is none");
            }
            return values;
        }

        @Override
        Object get() {
            List<Object> values = values();
            if (values.size() > 1 || values.contains(Json.NULL) || values.contains("")) {
                throw new Mismatch(values.size() > 1 ? "it selects several values" : "it is empty");
            }
            return values.get(0);
        }

        @Override
        String shown() {
            return values().stream().map(Json::encode).collect(joining(", "));
        }

        @Override
        boolean holds(Claim claim) {
            JsonPath.Selection found = select();
            if (claim.is("exist")) {
                return found.values().isEmpty() == claim.negated();
            }
            if (!claim.is("contain") || !found.several()) {
                return values().stream().allMatch(claim::holdsOf);
            }
            if (!claim.negated()) {
                return claim.holdsOf(values());
            }
            return found.length() == 0 || found.values().stream()
                    .allMatch(got -> claim.holdsOf(List.of(got)) && (got instanceof String || !claim.ofJson(got).orElse(false)));
        }
    }

    /** The length of an array, object or string, or how many values a path selects. */
    static final class Length extends Selected {
        Length(Response response, String path) {
            super(response, "length", path);
        }

        @Override
        JsonPath.Selection select() {
            return new JsonPath.Selection(List.of(new Json.Num(String.valueOf(super.select().length()))), false, false);
        }
    }

    /** It equals string, number, integer, boolean, array, object or null. */
    static final class Type extends Selected {
        Type(Response response, String path) {
            super(response, "type", path);
        }

        @Override
        boolean holds(Claim claim) {
            return values().stream().allMatch(got -> isOf(claim.text(), got) != claim.negated());
        }

        private static boolean isOf(String type, Object got) {
            return type.equals("integer") ? got instanceof Json.Num number && number.exact().stripTrailingZeros().scale() <= 0 : Json.typeOf(got).equals(type);
        }
    }
}
