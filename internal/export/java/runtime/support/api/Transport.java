package e2e.support.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URISyntaxException;
import java.security.GeneralSecurityException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.cookie.StandardCookieSpec;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.client5.http.ssl.NoopHostnameVerifier;
import org.apache.hc.client5.http.ssl.TrustAllStrategy;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.ssl.SSLContexts;

/** Sends one request, and follows its redirects. */
record Transport(Jar jar, String proxy, boolean insecure) {
  private static final int MAX_BODY = 32 << 20;
  private static final int MAX_REDIRECTS = 10;

  /** Sends a call once. Nothing here tries again, since it may change data. */
  Response perform(Call call, double seconds) {
    Call hop = call;
    double spent = 0;
    for (int n = 0; n < MAX_REDIRECTS; n++) {
      Response response = exchange(hop, seconds * 1000 - spent);
      spent += response.milliseconds();
      Optional<Call> next = hop.redirected(response);
      if (next.isEmpty()) {
        return new Response(call, response.status(), response.headers(), response.text(), spent);
      }
      hop = next.get();
    }
    throw new Mismatch(call + " was redirected more than " + MAX_REDIRECTS + " times");
  }

  private CloseableHttpClient client(Call call)
      throws GeneralSecurityException, URISyntaxException {
    var connections = PoolingHttpClientConnectionManagerBuilder.create();
    if (insecure) {
      var trusting = SSLContexts.custom().loadTrustMaterial(TrustAllStrategy.INSTANCE).build();
      connections.setTlsSocketStrategy(
          new DefaultClientTlsStrategy(
              trusting, HostnameVerificationPolicy.CLIENT, NoopHostnameVerifier.INSTANCE));
    }
    return HttpClients.custom()
        .setConnectionManager(connections.build())
        .setProxy(proxy == null ? null : HttpHost.create(proxy.replaceFirst("/$", "")))
        .setDefaultCookieStore(call.cookies() ? jar : new Jar())
        .setDefaultRequestConfig(
            RequestConfig.custom()
                .setCookieSpec(StandardCookieSpec.RELAXED)
                .setProtocolUpgradeEnabled(false)
                .build())
        .addRequestInterceptorFirst((request, body, context) -> request.removeHeaders("Cookie"))
        .addRequestInterceptorLast((request, body, context) -> addOwnCookies(call, request))
        .disableAutomaticRetries()
        .disableRedirectHandling()
        .build();
  }

  /** Send the test's own Cookie header in addition to the jar's cookies. */
  private static void addOwnCookies(Call call, HttpRequest request) {
    String own = call.headers().get("Cookie");
    Header kept = request.getFirstHeader("Cookie");
    if (own != null) {
      request.setHeader("Cookie", kept == null ? own : own + "; " + kept.getValue());
    }
  }

  private Response exchange(Call call, double milliseconds) {
    HttpUriRequestBase request = new HttpUriRequestBase(call.method(), call.url());
    request.setEntity(call.body());
    call.headers()
        .forEach(
            (name, value) -> {
              if (!value.matches("[\\t -~]*")) {
                throw new IllegalArgumentException(
                    "Java can send only printable ASCII in the header " + name);
              }
              request.setHeader(name, value);
            });
    try (CloseableHttpClient client = client(call)) {
      long started = System.nanoTime();
      // The client's own timeouts apply to each read, so they would not stop a slow body.
      CompletableFuture.delayedExecutor((long) milliseconds, TimeUnit.MILLISECONDS)
          .execute(request::cancel);
      return client.execute(
          request,
          reply -> {
            byte[] body =
                reply.getEntity() == null
                    ? new byte[0]
                    : reply.getEntity().getContent().readNBytes(MAX_BODY + 1);
            if (body.length > MAX_BODY) {
              throw new Mismatch("The response to " + call + " is over 32 MB");
            }
            return new Response(
                call,
                reply.getCode(),
                reply,
                new String(body, UTF_8),
                (System.nanoTime() - started) / 1e6);
          });
    } catch (IOException
        | GeneralSecurityException
        | URISyntaxException
        | IllegalStateException error) {
      throw new Mismatch(
          call
              + " got no answer"
              + (request.isCancelled() ? " in time" : ": " + error.getMessage()));
    }
  }
}
