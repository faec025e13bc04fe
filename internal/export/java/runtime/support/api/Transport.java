package e2e.support.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.zip.GZIPInputStream;

/** Sends one request, and follows its redirects. */
final class Transport {
    private static final int MAX_BODY = 32 << 20;
    private static final int MAX_REDIRECTS = 10;

    private final HttpClient client;
    private final Jar jar;

    Transport(Jar jar, String proxy, boolean insecure) {
        HttpClient.Builder builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
        if (proxy != null) {
            URI address = URI.create(proxy.contains("://") ? proxy : "http://" + proxy);
            builder.proxy(ProxySelector.of(new InetSocketAddress(address.getHost(), address.getPort() < 0 ? 80 : address.getPort())));
        }
        if (insecure) {
            builder.sslContext(AnyCertificate.context());
        }
        this.client = builder.build();
        this.jar = jar;
    }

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

    private HttpRequest build(Call call) {
        Map<String, String> headers = Call.headersOf(call.headers());
        headers.putIfAbsent("Accept-Encoding", "gzip");
        List<String> pairs = new ArrayList<>(call.cookies() ? jar.pairsFor(call.url()) : List.of());
        if (!pairs.isEmpty()) {
            headers.merge("Cookie", String.join("; ", pairs), (given, kept) -> given + "; " + kept);
        }
        HttpRequest.Builder request = HttpRequest.newBuilder(call.url()).method(call.method(), BodyPublishers.ofByteArray(call.body()));
        headers.forEach((name, value) -> {
            if (!value.matches("[\\t -~]*")) {
                throw new IllegalArgumentException("Java can send only printable ASCII in the header " + name);
            }
            request.header(name, value);
        });
        return request.build();
    }

    private Response exchange(Call call, double milliseconds) {
        HttpRequest request = build(call);
        long started = System.nanoTime();
        // A request's own timeout would end with the headers, and leave a body all the time that it likes.
        CompletableFuture<HttpResponse<byte[]>> pending = client.sendAsync(request, BodyHandlers.ofByteArray());
        try {
            HttpResponse<byte[]> reply = pending.get((long) milliseconds, TimeUnit.MILLISECONDS);
            double took = (System.nanoTime() - started) / 1e6;
            if (call.cookies()) {
                jar.receive(call.url(), reply.headers().allValues("Set-Cookie"));
            }
            return new Response(call, reply.statusCode(), reply.headers(), textOf(call, reply), took);
        } catch (TimeoutException late) {
            pending.cancel(true);
            throw new Mismatch(call + " got no answer in time");
        } catch (ExecutionException | IOException error) {
            throw new Mismatch(call + " got no answer: " + error.getMessage());
        } catch (InterruptedException error) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(error);
        }
    }

    private static String textOf(Call call, HttpResponse<byte[]> reply) throws IOException {
        boolean zipped = reply.body().length > 0 && reply.headers().firstValue("Content-Encoding").orElse("").equalsIgnoreCase("gzip");
        InputStream raw = new ByteArrayInputStream(reply.body());
        try (InputStream stream = zipped ? new GZIPInputStream(raw) : raw) {
            byte[] body = stream.readNBytes(MAX_BODY + 1);
            if (body.length > MAX_BODY) {
                throw new Mismatch("The response to " + call + " is over 32 MB");
            }
            return new String(body, UTF_8);
        }
    }
}
