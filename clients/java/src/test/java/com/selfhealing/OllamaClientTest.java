package com.selfhealing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.selfhealing.agent.OllamaClient;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class OllamaClientTest {
    @Test
    void chatsWhileTheServerIsUp() throws IOException {
        OllamaClient client;
        try (FakeServer server = new FakeServer()) {
            server.modelAnswer = "hello";
            client = new OllamaClient(server.url(), "tiny:1b");
            assertTrue(client.isAvailable());
            assertEquals("hello", client.chat("Say hello"));
            assertTrue(server.prompts.get(0).contains("tiny:1b"));
        }
        assertFalse(client.isAvailable());
        assertThrows(IOException.class, () -> client.chat("Anyone?"));
    }
}
