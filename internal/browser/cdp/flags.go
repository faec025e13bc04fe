package cdp

import (
	"cmp"
	"os"
	"slices"
	"strings"
)

var disabledFeatures = []string{
	// Traffic to anyone but the app.
	"AutofillServerCommunication", "OptimizationHints", "MediaRouter", "DialMediaRouteProvider",
	"NetworkTimeServiceQuerying", "CertificateTransparencyComponentUpdater",
	// Bubbles and prompts.
	"Translate", "PasswordLeakDetection", "GlobalMediaControls", "LensOverlay", "PrivacySandboxSettings4",
	// These would change where a navigation goes, or drop the input that follows it.
	"HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "Prerender2",
	// Work for every context or document that no test needs.
	"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup",
	"SpareRendererForSitePerProcess", "RenderDocument",
	// It holds a page's timers back after each input, until the next frame is drawn.
	"DeferRendererTasksAfterInput",
}

func commandLine(config Config, profileDir string) []string {
	flags := append(Flags(config.Headed), "--remote-debugging-pipe", "--no-startup-window", "--user-data-dir="+cmp.Or(config.UserDataDir, profileDir))
	if !config.Headed {
		// Two processes fewer to pass each request and frame through. Pages keep their own.
		flags = append(flags, "--enable-features=NetworkServiceInProcess2", "--in-process-gpu")
	}
	if config.UserDataDir == "" {
		return flags
	}
	// Without its keychain and extensions, the browser would drop the profile's logins.
	return slices.DeleteFunc(flags, func(flag string) bool {
		return flag == "--password-store=basic" || flag == "--use-mock-keychain" || flag == "--disable-extensions"
	})
}

// Flags make a Chromium fit for tests, whichever back end starts it.
func Flags(headed bool) []string {
	flags := []string{
		"--disable-features=" + strings.Join(disabledFeatures, ","),

		// The browser contacts nothing by itself.
		"--disable-background-networking", "--disable-sync", "--disable-component-update",
		"--disable-domain-reliability", "--disable-client-side-phishing-detection", "--disable-breakpad",
		"--metrics-recording-only", "--no-pings", "--disable-field-trial-config",

		// Nothing stands between a test and its page.
		"--enable-automation", "--no-first-run", "--no-default-browser-check", "--no-service-autorun",
		"--disable-search-engine-choice-screen", "--disable-default-apps", "--disable-extensions",
		"--disable-component-extensions-with-background-pages", "--disable-popup-blocking",
		"--disable-prompt-on-repost", "--disable-hang-monitor", "--disable-auto-reload",
		"--password-store=basic", "--use-mock-keychain",

		// Every tab runs as the one in front does, and every document starts afresh.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows",
		"--disable-renderer-backgrounding", "--disable-ipc-flooding-protection",
		"--disable-back-forward-cache", "--allow-pre-commit-input", "--force-color-profile=srgb",
	}
	if headed {
		flags = append(flags, "--window-size=1300,900")
	} else {
		flags = append(flags, "--headless", "--mute-audio", "--hide-scrollbars",
			// Without a GPU, plain software drawing is cheaper than an emulated one.
			"--disable-gpu",
			// With no mouse attached, pages would be told that nothing can hover.
			"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4")
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // The sandbox refuses to run as root.
	}
	if smallSharedMemory() {
		flags = append(flags, "--disable-dev-shm-usage")
	}
	return flags
}
