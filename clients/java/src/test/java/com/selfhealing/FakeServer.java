package com.selfhealing;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.openqa.selenium.json.Json;

/** Serves one page at every path, and stands in for Ollama under /api. */
final class FakeServer implements AutoCloseable {
    final List<String> prompts = new CopyOnWriteArrayList<>();
    volatile String page = "";
    volatile String modelAnswer = "{\"reason\": \"none fits\", \"candidate\": 0}";
    private final HttpServer server;

    FakeServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            String body = path.startsWith("/api/") ? "{\"models\": []}" : "<!doctype html>" + page;
            if (path.equals("/api/chat")) {
                prompts.add(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
                body = new Json().toJson(Map.of("done", true, "message", Map.of("role", "assistant", "content", modelAnswer))).replace("\n", "");
            }
            exchange.getResponseHeaders().set("Content-Type", path.startsWith("/api/") ? "application/json" : "text/html");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body.getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
