package spec_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/darn/darn/internal/spec"
)

func TestASpecRunsOnEachOfItsDevices(t *testing.T) {
	read, err := spec.Parse("s.md", `# Shop
Devices: iphone 15, 1440 x 900
## In
1. Open /
## Buy
Start from: In
Locale: de
1. Click Buy
## Tablet
Device: iPad landscape
Start from: In
1. Click Buy
## Narrow
Viewport: 320x500
1. Open /
`)
	must(t, err)
	var got []string
	for _, s := range read.Scenarios {
		got = append(got, fmt.Sprintf("%s|%s|%d|%s|%s", s.Name, s.Browser.Device, s.Browser.Width, s.Browser.Locale, s.StartFrom))
	}
	want := []string{
		"In (iPhone 15)|iPhone 15|0||", "In (1440x900)||1440||", "Buy (iPhone 15)|iPhone 15|0|de|In (iPhone 15)", "Buy (1440x900)||1440|de|In (1440x900)",
		"Tablet|iPad landscape|0||In (iPhone 15)", "Narrow||320||",
	}
	if !slices.Equal(got, want) || read.Settings.Browser.Locale != "" {
		t.Errorf("got %q", got)
	}
}

func TestANoteOfTheTestersOwnDeviceIsProse(t *testing.T) {
	read, err := spec.Parse("s.md", "# Shop\nDevice: my laptop, Windows 11\n## In\n1. Open /\n")
	must(t, err)
	if len(read.Scenarios) != 1 || read.Scenarios[0].Browser.Device != "" {
		t.Errorf("got %+v", read.Scenarios)
	}
}
