package e2e.support.api;

import e2e.support.App;
import e2e.support.Profile;
import e2e.support.Settings;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.openqa.selenium.chromium.HasCdp;

/** A test's HTTP client: its requests, and the checks on the last response. */
public final class Api {
  final Deque<Runnable> cleanUps = new ArrayDeque<>();

  private final Jar jar = new Jar();
  private final Transport transport;
  private final String userAgent;

  /** These go to the app's origin and to no other. */
  private final Map<String, String> appHeaders;

  private final Map<String, String> headers = Call.headersOf(Map.of());
  private String base;
  private Auth auth;
  private App app;
  private Response last;

  public Api(Profile profile) {
    transport = new Transport(jar, profile.proxy(), profile.insecure());
    userAgent = Objects.requireNonNullElse(profile.userAgent(), "api-tests");
    appHeaders = Call.headersOf(profile.headers());
    if (profile.locale() != null) {
      appHeaders.put("Accept-Language", profile.locale());
    }
    base = Settings.setting("BASE_URL", profile.url());
  }

  /** Uses the browser's cookies from now on. Clean-up then runs before the browser closes. */
  public void shareCookiesWith(App browser) {
    app = browser;
    jar.shareWith((HasCdp) app.driver());
    while (!cleanUps.isEmpty()) {
      app.afterwards(cleanUps.removeLast());
    }
  }

  /** Registers steps that run when the test ends, however it ends. */
  public void afterwards(Runnable cleanUp) {
    if (app == null) {
      cleanUps.push(cleanUp);
    } else {
      app.afterwards(cleanUp);
    }
  }

  /** Waits for a fixed time. Actions and checks wait by themselves, so this is rarely needed. */
  public void pause(double seconds) {
    new CompletableFuture<Void>()
        .completeOnTimeout(null, (long) (seconds * 1000), TimeUnit.MILLISECONDS)
        .join();
  }

  // Requests

  /** Begins a request to a URL, or to a path under the base URL. */
  public Request request(String method, Template url) {
    return new Request(this, method, url);
  }

  public Request request(String method, String url) {
    return request(method, Template.of(url));
  }

  public Request get(String url) {
    return request("GET", url);
  }

  public Request get(Template url) {
    return request("GET", url);
  }

  public Request post(String url) {
    return request("POST", url);
  }

  public Request post(Template url) {
    return request("POST", url);
  }

  public Request put(String url) {
    return request("PUT", url);
  }

  public Request put(Template url) {
    return request("PUT", url);
  }

  public Request patch(String url) {
    return request("PATCH", url);
  }

  public Request patch(Template url) {
    return request("PATCH", url);
  }

  public Request delete(String url) {
    return request("DELETE", url);
  }

  public Request delete(Template url) {
    return request("DELETE", url);
  }

  void send(Request request) {
    last = null;
    Call call = prepare(request);
    awaitPage();
    repeat(
        call.repeatable() ? request.seconds : 0,
        attempt -> last = transport.perform(call, request.seconds));
  }

  /** Lets the page finish what it was asked to do, which may set a cookie. */
  private void awaitPage() {
    if (app != null) {
      app.settleIfPossible(Settings.timeout());
    }
  }

  private Call prepare(Request request) {
    String address = request.address.asUrl();
    URI url =
        Urls.resolve(base, address)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        Settings.redact("\"" + address + "\" is not an http or https URL")));
    base = base.isEmpty() ? Urls.origin(url) : base;
    boolean own = Urls.resolve(base, "/").map(Urls::origin).orElse("").equals(Urls.origin(url));
    // Treat a host that came from a response like a redirect: send it no credentials.
    boolean trusted = own || !request.address.hostIsRemembered();

    Map<String, String> sent =
        Call.headersOf(Map.of("Accept", "application/json, */*", "User-Agent", userAgent));
    if (request.type != null) {
      sent.put("Content-Type", request.type);
    }
    sent.putAll(own ? appHeaders : Map.of());
    sent.putAll(trusted ? headers : Map.of());
    sent.keySet().removeIf(name -> request.anonymous && Subject.namesCredential(name));

    List<Request.Field> query = new ArrayList<>(request.query);
    for (Auth credential : credentials(request, url, trusted)) {
      if (credential.inQuery) {
        query.add(new Request.Field(credential.name, credential.value));
      } else {
        sent.put(credential.name, credential.value);
      }
    }
    request.headers.forEach(header -> sent.put(header.name(), header.value()));
    String written = url.getRawQuery() == null ? "" : "?" + url.getRawQuery();
    String added = query.isEmpty() ? "" : (written.isEmpty() ? "?" : "&") + Request.encode(query);
    URI whole = URI.create(Urls.origin(url) + Urls.path(url) + written + added);
    return new Call(
        request.method,
        whole,
        sent,
        request.body,
        trusted && !request.anonymous,
        !request.noRedirects,
        request.repeatable);
  }

  private List<Auth> credentials(Request request, URI url, boolean trusted) {
    if (request.auth != null) {
      return List.of(request.auth);
    }
    List<Auth> all = new ArrayList<>();
    if (auth != null && trusted && !request.anonymous) {
      all.add(auth);
    }
    String[] inUrl = Objects.requireNonNullElse(url.getUserInfo(), "").split(":", 2);
    if (inUrl.length == 2) {
      all.add(Auth.basic(inUrl[0], inUrl[1]));
    }
    return all;
  }

  /** Sends the last request again until the checks hold on one response. */
  public void eventually(Runnable checks) {
    eventually(checks, Settings.timeout());
  }

  public void eventually(Runnable checks, double seconds) {
    Call call = response().call();
    if (!call.safe() && !call.repeatable()) {
      throw new IllegalStateException(
          Settings.redact("Waiting would send " + call + " again, which may change data"));
    }
    repeat(
        seconds,
        attempt -> {
          last = attempt == 0 ? last : transport.perform(call, seconds);
          checks.run();
        });
  }

  private void repeat(double seconds, IntConsumer attempt) {
    long started = System.nanoTime();
    for (int n = 0; ; n++) {
      try {
        attempt.accept(n);
        return;
      } catch (Mismatch notYet) {
        double left = seconds - (System.nanoTime() - started) / 1e9;
        if (left <= 0) {
          throw notYet;
        }
        pause(Math.min(left, Math.min(0.05 * Math.pow(2, n), 1)));
      }
    }
  }

  // Headers and credentials for later requests

  /** Adds a header, or removes it if the value is empty. */
  public void setHeader(String name, String value) {
    headers.compute(name, (key, earlier) -> value.isEmpty() ? null : value);
    if (auth != null
        && name.equalsIgnoreCase("Authorization")
        && name.equalsIgnoreCase(auth.name)) {
      auth = null;
    }
  }

  public void removeHeader(String name) {
    setHeader(name, "");
  }

  public void authorize(Auth credential) {
    auth = credential;
  }

  /** Drops the credential, the headers that hold one, and all cookies. */
  public void forgetCredentials() {
    auth = null;
    headers.keySet().removeIf(Subject::namesCredential);
    appHeaders.keySet().removeIf(Subject::namesCredential);
    awaitPage();
    jar.clear();
  }

  // The last response

  private Response response() {
    return Objects.requireNonNull(last, "No request has been answered");
  }

  public Subject status() {
    return new Subjects.Status(response());
  }

  public Subject body() {
    return new Subjects.Body(response());
  }

  public Subject milliseconds() {
    return new Subjects.Duration(response());
  }

  public Subject error() {
    return new Subjects.ReportedError(response());
  }

  public Subject member(String words) {
    return new Subjects.Member(response(), words);
  }

  public Subject header(String name) {
    return new Subjects.Header(response(), name);
  }

  public Subject json(String path) {
    return new Subjects.Selected(response(), "value", path);
  }

  public Subject json(Template path) {
    return json(path.asPath());
  }

  public Subject lengthOf(String path) {
    return new Subjects.Length(response(), "length", path, List.of("array", "object", "string"));
  }

  public Subject lengthOf(Template path) {
    return lengthOf(path.asPath());
  }

  /** Like a length, but it fails for a string and for a top-level object. */
  public Subject itemCount(String path) {
    return new Subjects.Length(
        response(),
        "number of items",
        path,
        path.equals("$") ? List.of("array") : List.of("array", "object"));
  }

  public Subject itemCount(Template path) {
    return itemCount(path.asPath());
  }

  public Subject typeOf(String path) {
    return new Subjects.Type(response(), path);
  }

  public Subject typeOf(Template path) {
    return typeOf(path.asPath());
  }
}
