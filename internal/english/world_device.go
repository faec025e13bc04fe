package english

import (
	"fmt"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// permissions gives the ways to name each permission, by its name in the Permissions API. darn writes the first.
var permissions = [][2]string{
	{"notifications", "notifications|[browser|push|desktop] (notifications|notification permission|notifications permission)"},
	{"geolocation", "location access|geolocation [access|permission]|location permission|access to (the|my) location"},
	{"camera", "camera access|camera permission|access to (the|my) camera"},
	{"microphone", "microphone access|microphone permission|access to (the|my) microphone"},
	{"clipboard-read", "clipboard access|clipboard permission|access to the clipboard"},
}

func deviceTopics() []topic {
	const (
		viewport = `[the] ((viewport|browser window) [size]|(browser|window|screen) size)`
		poses    = `(emulate|simulate)`
		scheme   = `[the] (system|browser|preferred) (color|colour) scheme`
	)
	preferring := func(shade, value string) wording {
		return newWording(`(`+poses+`|prefer) [a|the] `+shade+` (mode|theme|(color|colour) scheme)|set `+scheme+` to `+shade+`|(set|switch) the (browser|system) to `+shade+` mode`, fixedAction(plan.EmulateMedia, value))
	}
	var asking []wording
	for _, permission := range permissions {
		asking = append(asking,
			newWording(`(allow|grant) [the] [permission for] (`+permission[1]+`)`, fixedAction(plan.Allow, permission[0])),
			newWording(`(deny|block|refuse) [the] [permission for] (`+permission[1]+`)`, fixedAction(plan.Deny, permission[0])))
	}
	return []topic{
		newTopic("viewport window browser screen",
			newWording(`(set|change|resize) `+viewport+` to <size…>|resize [the] (browser|window|screen) to <size…>|(use|`+poses+`) (a viewport of <size…>|a <size…> viewport)`, (*parser).viewport)),
		newTopic("emulate simulate prefer scheme mode",
			preferring("dark", plan.Dark), preferring("light", plan.Light), newWording(`(`+poses+`|prefer) reduced motion`, fixedAction(plan.EmulateMedia, plan.ReducedMotion))),
		newTopic("location geolocation position",
			newWording(`((`+poses+`|mock|fake) [the|a|my] (location|geolocation|position) [of|as|to|at]|set ([the|my] (geolocation|(browser|device|gps) (location|position))|my location) to) `+
				`([latitude|lat] <latitude> [,|and] [longitude|lon|lng] <longitude>|<both>)`, (*parser).location)),
		newTopic("emulate simulate device",
			newWording(`(`+poses+`|use|switch to) the device <device…> [mode]|`+poses+` [a|an|the] <device…> [device|mode]`, (*parser).device)),
		newTopic("viewport", newWording(`(use|switch to|`+poses+`) (a|the) <device> viewport`, (*parser).device)),
		newTopic("allow grant deny block refuse", asking...),
	}
}

func (p *parser) viewport(s slots) []plan.Action {
	text := s["size"].String()
	width, height, err := plan.Size(text)
	switch {
	case err == nil:
		return actionIf(true, plan.SetViewport, fmt.Sprintf("%dx%d", width, height))
	case len(s["size"]) == 1 && isVariable(text):
		return actionIf(true, plan.SetViewport, text)
	}
	return p.refuseOutright(err.Error())
}

func (p *parser) location(s slots) []plan.Action {
	text := s["both"].String()
	if s["both"] == nil {
		text = s["latitude"].String() + ", " + s["longitude"].String()
	}
	if _, _, err := plan.Coordinates(text); err != nil && !isVariable(text) {
		return p.refuse(err.Error())
	}
	return actionIf(true, plan.EmulateLocation, text)
}

func (p *parser) device(s slots) []plan.Action {
	name := s["device"].String()
	device, err := plan.DeviceNamed(strings.Replace(name, " in ", " ", 1))
	switch {
	case err == nil:
		return actionIf(true, plan.EmulateDevice, device.Name)
	case len(s["device"]) == 1 && isVariable(name):
		return actionIf(true, plan.EmulateDevice, name)
	case s["device"].isQuotation() || s["device"].first().proper() || strings.HasPrefix(name, "iP"):
		p.noteReason(err.Error())
	}
	return nil
}
