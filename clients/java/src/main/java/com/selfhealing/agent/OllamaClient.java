package com.selfhealing.agent;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A local Ollama server. By default it is the one in OLLAMA_HOST, with the model in DARN_MODEL. */
public class OllamaClient {
    private final String url;
    private final String model;

    public OllamaClient() {
        this(Settings.get("ollama.host", "127.0.0.1"), Settings.get("darn.model", "qwen2.5-coder:1.5b"));
    }

    /** The host may leave out its scheme and port, as in OLLAMA_HOST. */
    public OllamaClient(String host, String model) {
        String bare = host.replaceAll("/+$", "");
        String address = bare.contains("://") ? bare : "http://" + bare;
        this.url = bare.contains("://") || URI.create(address).getPort() >= 0 ? address : address + ":11434";
        this.model = model;
    }

    /** Sends one message and returns the model's answer. */
    public String chat(String prompt) throws IOException {
        Map<String, Object> request =
                Map.of("model", model, "stream", false, "messages", List.of(Map.of("role", "user", "content", prompt)));
        Map<String, Object> reply = JsonHttp.post(url + "/api/chat", request, Duration.ofSeconds(120));
        if (reply.get("message") instanceof Map<?, ?> message && message.get("content") instanceof String content) {
            return content;
        }
        throw new IOException("Ollama's answer holds no message");
    }

    /** Whether the server answers. */
    public boolean isAvailable() {
        try {
            JsonHttp.get(url + "/api/tags", Duration.ofSeconds(3));
            return true;
        } catch (IOException unreachable) {
            return false;
        }
    }

    String url() {
        return url;
    }

    String model() {
        return model;
    }
}
