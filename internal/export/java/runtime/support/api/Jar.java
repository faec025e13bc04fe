package e2e.support.api;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hc.client5.http.cookie.BasicCookieStore;
import org.apache.hc.client5.http.cookie.Cookie;
import org.apache.hc.client5.http.impl.cookie.BasicClientCookie;
import org.openqa.selenium.chromium.HasCdp;

/** A test's cookies, which may be the browser's. */
@SuppressWarnings("serial")
final class Jar extends BasicCookieStore {
  private HasCdp browser;

  /** Copies the cookies into a browser, and uses the browser's cookies from now on. */
  void shareWith(HasCdp driver) {
    browser = driver;
    super.getCookies().forEach(this::addCookie);
  }

  @Override
  public List<Cookie> getCookies() {
    Stream<Cookie> all =
        browser == null
            ? super.getCookies().stream()
            : ((List<?>) browser.executeCdpCommand("Storage.getCookies", Map.of()).get("cookies"))
                .stream().map(one -> fromBrowser((Map<?, ?>) one));
    return all.map(Jar::asBrowserSends).toList();
  }

  @Override
  public void addCookie(Cookie cookie) {
    if (browser == null) {
      super.addCookie(cookie);
      return;
    }
    Map<String, Object> fields =
        new HashMap<>(
            Map.of(
                "name", cookie.getName(),
                "value", cookie.getValue(),
                "domain",
                    (cookie.containsAttribute(Cookie.DOMAIN_ATTR) ? "." : "") + cookie.getDomain(),
                "path", cookie.getPath(),
                "secure", cookie.isSecure(),
                "httpOnly", cookie.isHttpOnly()));
    Stream.of("Lax", "Strict", "None")
        .filter(site -> site.equalsIgnoreCase(cookie.getAttribute("samesite")))
        .forEach(site -> fields.put("sameSite", site));
    if (cookie.getExpiryInstant() != null) {
      fields.put(
          "expires",
          cookie.isExpired(Instant.now()) ? 1 : cookie.getExpiryInstant().getEpochSecond());
    }
    browser.executeCdpCommand("Network.setCookie", fields);
  }

  @Override
  public void clear() {
    super.clear();
    if (browser != null) {
      browser.executeCdpCommand("Storage.clearCookies", Map.of());
    }
  }

  private static Cookie fromBrowser(Map<?, ?> fields) {
    BasicClientCookie cookie =
        new BasicClientCookie((String) fields.get("name"), (String) fields.get("value"));
    cookie.setDomain((String) fields.get("domain"));
    cookie.setPath((String) fields.get("path"));
    cookie.setSecure((Boolean) fields.get("secure"));
    if (cookie.getDomain().startsWith(".")) {
      cookie.setAttribute(Cookie.DOMAIN_ATTR, cookie.getDomain());
    }
    return cookie;
  }

  /** A browser counts this machine as secure, even over plain HTTP. */
  private static Cookie asBrowserSends(Cookie cookie) {
    if (cookie.getDomain().matches("(.*\\.)?localhost|127(\\.\\d+){3}|\\[?::1]?")) {
      ((BasicClientCookie) cookie).setSecure(false);
    }
    return cookie;
  }
}
