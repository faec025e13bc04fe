package e2e.support.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.http.HttpHeaders;
import java.util.Optional;

/** What a server answered, whole. */
record Response(Call call, int status, HttpHeaders headers, String text, double milliseconds) {
    /** Returns a header's values, joined by commas. */
    Optional<String> header(String name) {
        return headers.allValues(name).stream().reduce((a, b) -> a + ", " + b).map(value -> new String(value.getBytes(ISO_8859_1), UTF_8));
    }
}
