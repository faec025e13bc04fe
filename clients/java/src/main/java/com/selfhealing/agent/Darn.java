package com.selfhealing.agent;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;

/** Finds a running darn, or starts one that lasts as long as this JVM. */
final class Darn {
    private static final Logger LOG = Logger.getLogger(Darn.class.getName());
    private static final Map<List<String>, String> STARTED = new HashMap<>();

    private Darn() {}

    static synchronized String url(OllamaClient ollama) throws IOException {
        String running = Settings.get("darn.webdriver.url", "");
        if (!running.isEmpty()) {
            return running;
        }
        String path = Settings.get("darn.path", "darn");
        String store = Settings.get("darn.store", "fingerprints");
        List<String> key = List.of(path, store, ollama.url(), ollama.model());
        if (!STARTED.containsKey(key)) {
            STARTED.put(key, start(path, store, ollama));
        }
        return STARTED.get(key);
    }

    private static String start(String path, String store, OllamaClient ollama) throws IOException {
        List<String> command = new ArrayList<>(List.of(path, "proxy", "--port=0", "--exit-with-parent", "--store=" + store));
        if (Settings.get("darn.provider", "ollama").equals("ollama") && ollama.isAvailable()) {
            command.addAll(List.of("--provider=ollama", "--model=" + ollama.model()));
        }
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("OLLAMA_HOST", ollama.url());
        Process process;
        try {
            process = builder.start();
        } catch (IOException missing) {
            throw new IOException("darn does not start. Put it on PATH, or name it in DARN_PATH. " + missing.getMessage(), missing);
        }
        String url = process.inputReader().readLine();
        BufferedReader errors = process.errorReader();
        if (url == null || !url.startsWith("http://")) {
            process.toHandle().destroy();
            throw new IOException("darn did not start: " + String.join(" ", errors.lines().toList()));
        }
        Thread relay = new Thread(() -> errors.lines().filter(line -> line.startsWith("Warning")).forEach(LOG::warning), "darn");
        relay.setDaemon(true);
        relay.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process)));
        return url;
    }

    /** Process.destroy would close the pipes first, and darn has yet to save what it learned. */
    private static void stop(Process process) {
        process.toHandle().destroy();
        try {
            process.waitFor(10, TimeUnit.SECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
