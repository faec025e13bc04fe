package com.selfhealing.agent;

import java.util.Locale;

/** The library's settings: a system property such as darn.store, or else the variable DARN_STORE. */
final class Settings {
    private Settings() {}

    static String get(String property, String otherwise) {
        String variable = property.toUpperCase(Locale.ROOT).replace('.', '_');
        String value = System.getProperty(property, System.getenv(variable));
        return value == null || value.isBlank() ? otherwise : value;
    }
}
