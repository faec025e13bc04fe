package spec

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/darn/darn/internal/plan"
)

// ofWholeSpec are the settings that a scenario cannot have for itself.
var ofWholeSpec = []string{"URL", "Parallel"}

var listSeparator = regexp.MustCompile(`\s*(?:[,;]\s*(?:and\s+)?|\sand\s)\s*`)

// screen is one entry of a line "Devices:", which is a device or only a size.
type screen struct {
	name    string
	profile plan.Profile
}

func screensIn(list string) (all []screen, err error) {
	for _, name := range listSeparator.Split(list, -1) {
		var one screen
		if width, height, notSize := plan.Size(tidyName(name)); notSize == nil {
			one = screen{fmt.Sprintf("%dx%d", width, height), plan.Profile{Width: width, Height: height}}
		} else if device, err := plan.DeviceNamed(tidyName(name)); err == nil {
			one = screen{device.Name, plan.Profile{Device: device.Name}}
		} else {
			return nil, err
		}
		if !slices.ContainsFunc(all, func(other screen) bool { return other.name == one.name }) {
			all = append(all, one)
		}
	}
	return all, nil
}

// readScreens notes the devices that a section runs on.
func (b *builder) readScreens(s *section, l labelAt) {
	screens, err := screensIn(unwrap(l.value))
	if err != nil {
		b.fault(l.line, err.Error(), "A size, such as 375x667, will do as well.")
	}
	b.screens[s] = screens
}

// screensOf lists the devices that a scenario runs on. A scenario with its own viewport ignores the spec's devices.
func (b *builder) screensOf(s *section) []screen {
	if own := b.screens[s]; own != nil || b.own[s] != nil && b.own[s].Browser.Width > 0 {
		return own
	}
	return b.screens[b.sections[0]]
}

// onScreens applies a scenario's own settings, and returns a copy of it for each device.
func (b *builder) onScreens(s *section, scenario plan.Scenario) (all []plan.Scenario) {
	if own := b.own[s]; own != nil {
		scenario.Browser = own.Browser
	}
	screens := b.screensOf(s)
	if len(screens) == 0 {
		screens = []screen{{}}
	}
	for _, on := range screens {
		one := scenario.Clone()
		one.Name, one.Browser = nameOn(one.Name, on, screens), on.profile.Over(one.Browser)
		if one.Browser.Headers = scenario.Browser.Headers; one.StartFrom != "" {
			// It starts from the run on the same device, or else from the first.
			before := b.screensOf(b.byName[nameKey(one.StartFrom)])
			if len(before) > 0 {
				same := max(0, slices.IndexFunc(before, func(other screen) bool { return other.name == on.name }))
				one.StartFrom = nameOn(one.StartFrom, before[same], before)
			}
		}
		if other := b.byName[nameKey(one.Name)]; other != nil && other != s {
			b.fault(other.line, fmt.Sprintf("the scenario %q has the same name as the one on line %d has on that device", other.name, s.line), "Rename it.")
		}
		all = append(all, one)
	}
	return all
}

func nameOn(name string, one screen, among []screen) string {
	if len(among) < 2 {
		return name
	}
	return name + " (" + one.name + ")"
}
