package com.selfhealing.agent.model;

import java.util.ArrayList;
import java.util.List;

/** The outcome of an attempt to heal a locator. */
public class SelfHealingResponse {
    private List<LocatorSuggestion> suggestions = new ArrayList<>();
    private LocatorSuggestion bestSuggestion;
    private String originalLocator;
    private boolean healingSuccessful;
    private String reason;

    public SelfHealingResponse() {}

    public SelfHealingResponse(String originalLocator) {
        this.originalLocator = originalLocator;
    }

    public void addSuggestion(LocatorSuggestion suggestion) {
        suggestions.add(suggestion);
    }

    /** Locators for one and the same element, steadiest first. */
    public List<LocatorSuggestion> getSuggestions() {
        return suggestions;
    }

    public void setSuggestions(List<LocatorSuggestion> suggestions) {
        this.suggestions = suggestions;
    }

    /** The first validated suggestion, or null. */
    public LocatorSuggestion getBestSuggestion() {
        return bestSuggestion;
    }

    public void setBestSuggestion(LocatorSuggestion bestSuggestion) {
        this.bestSuggestion = bestSuggestion;
    }

    /** The locator that was asked about. */
    public String getOriginalLocator() {
        return originalLocator;
    }

    public void setOriginalLocator(String originalLocator) {
        this.originalLocator = originalLocator;
    }

    /** Whether there is a best suggestion. */
    public boolean isHealingSuccessful() {
        return healingSuccessful;
    }

    public void setHealingSuccessful(boolean healingSuccessful) {
        this.healingSuccessful = healingSuccessful;
    }

    /** Why there is none, if that is known. */
    public String getReason() {
        return reason;
    }

    public void setReason(String reason) {
        this.reason = reason;
    }
}
