package com.selfhealing.agent;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.json.JsonException;

/** JSON objects over HTTP, with Selenium's own parser so that the library needs no other. */
final class JsonHttp {
    private static final Json JSON = new Json();
    private static final HttpClient CLIENT = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private JsonHttp() {}

    static Map<String, Object> get(String url, Duration timeout) throws IOException {
        return send(HttpRequest.newBuilder(URI.create(url)).timeout(timeout).build());
    }

    static Map<String, Object> post(String url, Map<String, ?> body, Duration timeout) throws IOException {
        return send(HttpRequest.newBuilder(URI.create(url))
                .timeout(timeout)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(JSON.toJson(body)))
                .build());
    }

    private static Map<String, Object> send(HttpRequest request) throws IOException {
        try {
            HttpResponse<String> response = CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() != 200) {
                String body = response.body();
                throw new IOException("status " + response.statusCode() + ": " + body.substring(0, Math.min(body.length(), 300)));
            }
            return JSON.toType(response.body(), Json.MAP_TYPE);
        } catch (JsonException malformed) {
            throw new IOException("the answer is not a JSON object", malformed);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
