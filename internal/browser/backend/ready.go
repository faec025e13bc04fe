package backend

import (
	"cmp"
	"context"
	"net/url"

	"github.com/darn/darn/internal/browser/agentbrowser"
	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/browser/playwright"
	"github.com/darn/darn/internal/browser/tool"
	"github.com/darn/darn/internal/browser/webdriver"
	"github.com/darn/darn/internal/system"
)

// Choices lists the combinations of back end and browser that are possible on this operating system.
func Choices() []Config {
	choices := []Config{{Backend: CDP}, {Backend: WebDriver}, {Backend: WebDriver, Browser: "firefox"}}
	if system.Current == system.Mac {
		choices = append(choices, Config{Backend: WebDriver, Browser: "safari"})
	}
	return append(choices, Config{Backend: Playwright}, Config{Backend: Playwright, Browser: "webkit"}, Config{Backend: AgentBrowser})
}

// Describe names the programs that config would use, without starting a browser. If
// one is missing, the lines of the error after its first say how to get it.
func Describe(ctx context.Context, config Config) (string, error) {
	config, err := config.resolve()
	if err != nil {
		return "", err
	}
	if remote, err := url.Parse(config.Grid + config.CDPURL); err == nil && remote.Host != "" {
		return "the browser at " + remote.Host, nil
	}
	switch config.Backend {
	case WebDriver:
		found, err := webdriver.Find(config.webdriver())
		if err != nil {
			return "", err
		}
		if found.Browser == "" {
			return versionOf(ctx, found.Driver), nil
		}
		return versionOf(ctx, found.Browser) + " through " + versionOf(ctx, found.Driver), nil
	case Playwright:
		path, err := playwright.Executable(config.playwright())
		if err == nil {
			err = playwright.Find()
		}
		name := config.Browser
		if path != "" {
			name = versionOf(ctx, path)
		}
		return name + " through Playwright " + playwright.Version, err
	case AgentBrowser:
		_, version, err := agentbrowser.Find(ctx)
		return version, err
	}
	path, err := cdp.Find(config.cdp())
	if err != nil {
		return "", err
	}
	return versionOf(ctx, path) + " (" + path + ")", nil
}

func versionOf(ctx context.Context, path string) string {
	if version, err := cdp.Version(ctx, path); err == nil {
		return version
	}
	if version, err := tool.Version(ctx, path); err == nil && version != "" {
		return version
	}
	return path
}

// Missing lists what must be installed before config can be used. It fails for what
// only the user can install.
func Missing(ctx context.Context, config Config) (recipes []tool.Recipe, err error) {
	if config, err = config.resolve(); err != nil || config.Grid != "" || config.CDPURL != "" {
		return nil, err
	}
	if config.Backend == WebDriver {
		_, err := webdriver.Find(config.webdriver())
		if err == nil || config.Path != "" || config.Browser != "" && config.Browser != "firefox" {
			return nil, err
		}
		recipe, err := webdriver.FirefoxRecipe()
		return []tool.Recipe{recipe}, err
	}
	// Playwright is also how a Chromium is downloaded for the other back ends.
	_, noBrowser := playwright.Executable(config.playwright())
	if noBrowser != nil && (config.Path != "" || config.Browser == "chrome" || config.Browser == "edge") {
		return nil, noBrowser
	}
	if (noBrowser != nil || config.Backend == Playwright) && playwright.Find() != nil {
		recipes = append(recipes, playwright.Recipe())
	}
	if noBrowser != nil {
		recipes = append(recipes, playwright.BrowserRecipe(cmp.Or(config.Browser, "chromium")))
	}
	if config.Backend == AgentBrowser {
		if _, _, err := agentbrowser.Find(ctx); err != nil {
			recipes = append(recipes, agentbrowser.Recipe())
		}
	}
	return recipes, nil
}
