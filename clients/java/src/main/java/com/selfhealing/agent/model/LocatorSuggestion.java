package com.selfhealing.agent.model;

/** A locator that may replace a broken one. */
public class LocatorSuggestion {
    private String locator;
    private String locatorType;
    private int confidence;
    private String reasoning;
    private boolean validated;
    private int elementCount;

    public LocatorSuggestion() {}

    public LocatorSuggestion(String locator, String locatorType, int confidence, String reasoning) {
        this.locator = locator;
        this.locatorType = locatorType;
        this.confidence = confidence;
        this.reasoning = reasoning;
    }

    /** The value, such as a CSS selector. */
    public String getLocator() {
        return locator;
    }

    public void setLocator(String locator) {
        this.locator = locator;
    }

    /** One of id, name, css, xpath, className, tagName, linkText and partialLinkText. */
    public String getLocatorType() {
        return locatorType;
    }

    public void setLocatorType(String locatorType) {
        this.locatorType = locatorType;
    }

    /** From 0 to 100. */
    public int getConfidence() {
        return confidence;
    }

    public void setConfidence(int confidence) {
        this.confidence = confidence;
    }

    /** What shows that it is the same element. */
    public String getReasoning() {
        return reasoning;
    }

    public void setReasoning(String reasoning) {
        this.reasoning = reasoning;
    }

    /** Whether it found exactly one element in the live page. */
    public boolean isValidated() {
        return validated;
    }

    public void setValidated(boolean validated) {
        this.validated = validated;
    }

    /** How many elements it found there. */
    public int getElementCount() {
        return elementCount;
    }

    public void setElementCount(int elementCount) {
        this.elementCount = elementCount;
    }

    @Override
    public String toString() {
        return locatorType + "=" + locator + " (" + confidence + "%: " + reasoning + ")";
    }
}
