package e2e.support;

import java.security.SecureRandom;
import java.util.List;
import java.util.Locale;

/** Test data that is new on every run. */
public final class Data {
    private static final List<String> FIRST_NAMES = List.of("Ada", "Bruno", "Chloe", "Dev", "Elena", "Femi", "Grace", "Hugo");
    private static final String DIGITS = "0123456789";
    private static final SecureRandom RANDOM = new SecureRandom();

    private Data() {}

    private static String random(String alphabet, int length) {
        StringBuilder out = new StringBuilder();
        RANDOM.ints(length, 0, alphabet.length()).forEach(at -> out.append(alphabet.charAt(at)));
        return out.toString();
    }

    /** Makes an email, username, password, name, first_name, last_name, phone, number or word. */
    public static String unique(String sort) {
        String word = random("abcdefghijklmnopqrstuvwxyz", 8);
        String title = Character.toUpperCase(word.charAt(0)) + word.substring(1);
        String first = FIRST_NAMES.get(RANDOM.nextInt(FIRST_NAMES.size()));
        return switch (sort) {
            case "email" -> first.toLowerCase(Locale.ROOT) + "." + word + "@example.com";
            case "username" -> first.toLowerCase(Locale.ROOT) + word;
            case "password" -> title + "-" + random(DIGITS, 4) + "!" + random("xyzXYZ", 2);
            case "name" -> first + " " + title;
            case "first_name" -> first + word.substring(0, 6);
            case "last_name" -> title;
            case "phone" -> "202555" + random(DIGITS, 4);
            case "number" -> random(DIGITS.substring(1), 1) + random(DIGITS, 5);
            case "word" -> word;
            default -> throw new IllegalArgumentException("There is no unique " + sort);
        };
    }
}
