package e2e.support;

import java.security.SecureRandom;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Test data that is new on every run. */
public final class Data {
  private static final Set<String> DAYS = ConcurrentHashMap.newKeySet();
  private static final List<String> FIRST_NAMES =
      List.of("Ada", "Bruno", "Chloe", "Dev", "Elena", "Femi", "Grace", "Hugo");
  private static final String DIGITS = "0123456789";
  private static final SecureRandom RANDOM = new SecureRandom();

  private Data() {}

  private static String random(String alphabet, int length) {
    StringBuilder out = new StringBuilder();
    RANDOM.ints(length, 0, alphabet.length()).forEach(at -> out.append(alphabet.charAt(at)));
    return out.toString();
  }

  /**
   * A day counted from today, as 2031-05-09: "today", "in_3_days", "2_months_ago", "next_friday" or
   * "last_monday".
   */
  public static String dateOf(String name) {
    String[] words = name.toUpperCase(Locale.ROOT).split("_");
    LocalDate today = LocalDate.now();
    String day =
        (switch (words[0]) {
              case "TODAY" -> today;
              case "NEXT" -> today.with(TemporalAdjusters.next(DayOfWeek.valueOf(words[1])));
              case "LAST" -> today.with(TemporalAdjusters.previous(DayOfWeek.valueOf(words[1])));
              case "IN" -> today.plus(Long.parseLong(words[1]), unit(words[2]));
              default -> today.minus(Long.parseLong(words[0]), unit(words[1]));
            })
            .toString();
    DAYS.add(day);
    return day;
  }

  /**
   * Whether a text came from dateOf. Such a date is typed in the format that its field asks for.
   */
  public static boolean isDay(String text) {
    return text != null && DAYS.contains(text);
  }

  private static ChronoUnit unit(String word) {
    return ChronoUnit.valueOf(word.endsWith("S") ? word : word + "S");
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
