package e2e.support.api;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hc.core5.http.HttpEntity;

/** A request with its values filled in. */
record Call(
    String method,
    URI url,
    Map<String, String> headers,
    HttpEntity body,
    boolean cookies,
    boolean followRedirects,
    boolean repeatable) {
  /** Returns a map for headers, whose names have no case. */
  static Map<String, String> headersOf(Map<String, String> given) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.putAll(given);
    return headers;
  }

  /** Tells whether it only reads. */
  boolean safe() {
    return List.of("GET", "HEAD", "OPTIONS").contains(method);
  }

  /** Returns the call that a response asks for, if it is to be followed. */
  Optional<Call> redirected(Response response) {
    int status = response.status();
    // A 301 or 302 could turn a PUT or DELETE into a GET, which would look like success.
    if (!followRedirects
        || !List.of(301, 302, 303, 307, 308).contains(status)
        || status < 303 && !safe() && !method.equals("POST")) {
      return Optional.empty();
    }
    return response
        .header("Location")
        .filter(location -> !location.isEmpty())
        .flatMap(location -> Urls.resolve(url.toString(), location))
        .flatMap(next -> movedTo(next, status >= 307 || method.equals("HEAD")));
  }

  private Optional<Call> movedTo(URI next, boolean unchanged) {
    Map<String, String> kept = headersOf(headers);
    kept.keySet().removeIf(name -> !unchanged && name.equalsIgnoreCase("Content-Type"));
    // A redirect to another origin gets none of the test's body, cookies or headers.
    boolean foreign = !Urls.origin(next).equals(Urls.origin(url));
    kept.keySet().removeIf(name -> foreign && !name.matches("(?i)accept|user-agent"));
    Call call =
        new Call(
            unchanged ? method : "GET",
            next,
            kept,
            unchanged ? body : null,
            cookies && !foreign,
            true,
            repeatable);
    return foreign && call.body != null ? Optional.empty() : Optional.of(call);
  }

  @Override
  public String toString() {
    return method + " " + Urls.path(url);
  }
}
