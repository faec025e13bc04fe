package e2e.support.api;

import java.net.URI;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.chromium.HasCdp;

/** A test's cookies, in the form that DevTools has, so that they can be the browser's. */
final class Jar {
    private static final double LONG_AGO = 1;

    private final Map<List<Object>, Map<String, Object>> own = new LinkedHashMap<>();
    private HasCdp browser;

    /** Moves the cookies into a browser, whose own they are from now on. */
    void shareWith(HasCdp driver) {
        browser = driver;
        own.values().forEach(this::keep);
    }

    /** Lists the name=value pairs that a request should have. */
    List<String> pairsFor(URI url) {
        List<?> all = browser == null ? new ArrayList<>(own.values()) : (List<?>) browser.executeCdpCommand("Storage.getCookies", Map.of()).get("cookies");
        return all.stream()
                .<Map<?, ?>>map(cookie -> (Map<?, ?>) cookie)
                .filter(cookie -> applies(cookie, url))
                .sorted(Comparator.comparingInt(cookie -> -((String) cookie.get("path")).length()))
                .map(cookie -> cookie.get("name") + "=" + cookie.get("value"))
                .toList();
    }

    /** Keeps the cookies of a response. */
    void receive(URI url, List<String> lines) {
        lines.forEach(line -> parse(line, url).ifPresent(this::keep));
    }

    void clear() {
        own.clear();
        if (browser != null) {
            browser.executeCdpCommand("Storage.clearCookies", Map.of());
        }
    }

    private void keep(Map<String, Object> cookie) {
        if (browser == null) {
            own.put(List.of(cookie.get("name"), cookie.get("domain"), cookie.get("path")), cookie);
        } else {
            browser.executeCdpCommand("Network.setCookie", cookie);
        }
    }

    private static double now() {
        return System.currentTimeMillis() / 1000.0;
    }

    /** Reads a Set-Cookie header. A domain with no leading dot is for that host alone. */
    private static Optional<Map<String, Object>> parse(String line, URI url) {
        String[] pair = line.split(";", 2)[0].split("=", 2);
        Map<String, String> given = new HashMap<>();
        Stream.of(line.split(";")).skip(1).map(part -> part.split("=", 2))
                .forEach(part -> given.put(part[0].strip().toLowerCase(Locale.ROOT), part.length > 1 ? part[1].strip() : ""));
        String host = url.getHost().toLowerCase(Locale.ROOT);
        String domain = given.getOrDefault("domain", "").toLowerCase(Locale.ROOT).replaceFirst("^\\.", "");
        boolean hostOnly = domain.isEmpty() || domain.equals(host) && host.matches("[^.]*|[\\d.]+");
        if (pair.length < 2 || pair[0].isBlank() || !(hostOnly || domain.contains(".") && ("." + host).endsWith("." + domain))) {
            return Optional.empty();
        }
        String path = given.getOrDefault("path", "");
        Map<String, Object> cookie = new HashMap<>(Map.of(
                "name", pair[0].strip(),
                "value", pair[1].strip(),
                "domain", hostOnly ? host : "." + domain,
                "path", path.startsWith("/") ? path : Urls.path(url).replaceFirst("(?<=.)/[^/]*$|(?<=^/)[^/]*$", ""),
                "secure", given.containsKey("secure"),
                "httpOnly", given.containsKey("httponly")));
        Stream.of("Lax", "Strict", "None").filter(site -> site.equalsIgnoreCase(given.get("samesite"))).forEach(site -> cookie.put("sameSite", site));
        expiry(given).ifPresent(end -> cookie.put("expires", end > now() ? end : LONG_AGO));
        return Optional.of(cookie);
    }

    private static Optional<Double> expiry(Map<String, String> given) {
        String age = given.getOrDefault("max-age", "");
        if (age.matches("-?\\d+")) {
            return Optional.of(now() + Double.parseDouble(age));
        }
        try {
            String date = given.getOrDefault("expires", "").replace('-', ' ').replaceFirst("^\\w+, ", "").replace("UTC", "GMT");
            return Optional.of((double) ZonedDateTime.parse(date, DateTimeFormatter.RFC_1123_DATE_TIME).toEpochSecond());
        } catch (DateTimeParseException none) {
            return Optional.empty();
        }
    }

    private static boolean applies(Map<?, ?> cookie, URI url) {
        String host = url.getHost().toLowerCase(Locale.ROOT);
        String domain = (String) cookie.get("domain");
        String path = (String) cookie.get("path");
        double end = cookie.get("expires") instanceof Number seconds ? seconds.doubleValue() : -1;
        return (domain.startsWith(".") ? ("." + host).endsWith(domain) : host.equals(domain))
                && (Urls.path(url).equals(path) || Urls.path(url).startsWith(path.endsWith("/") ? path : path + "/"))
                && (!(Boolean) cookie.get("secure") || url.getScheme().equals("https") || host.matches("(.+\\.)?localhost|127(\\.\\d+){3}|\\[::1]"))
                && (end < 0 || now() < end);
    }
}
