package model

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// World is the kind of statement that changes the page's surroundings, such as its network, clock, storage or device.
// The runtime keeps those in an object called world. The statement calls its Method with Args, and Numbers has the
// indexes of the Args that are numbers.
const World Kind = "world"

// ScriptResult is what a Let reads from the script in its Args.
const ScriptResult plan.Subject = "script_result"

// prepare is the verb for set-up that must precede a test's first page, such as installing the clock. Its Value names
// the world's method.
const prepare plan.Verb = "prepare"

// ofWorld reports whether an action becomes a World statement or runs a script.
func ofWorld(action plan.Action) bool {
	action.If = nil
	return action.SetsScene() || action.Verb == plan.RunScript || action.Verb == prepare
}

func (t *testBuilder) profile() plan.Profile {
	return t.scenario.Browser.Over(t.spec.Settings.Browser)
}

// ownSettings returns the actions that apply a scenario's own window size, and its device and colour scheme.
func (t *testBuilder) ownSettings() (actions []plan.Action) {
	if own := t.scenario.Browser; own.Width > 0 {
		actions = append(actions, plan.Action{Verb: plan.SetViewport, Value: fmt.Sprintf("%dx%d", own.Width, own.Height)})
	}
	return append(actions, t.profile().Emulations()...)
}

// refuseWorld fails if a scenario has browser settings, or a use of the clock, that exported code cannot reproduce.
func (t *testBuilder) refuseWorld() {
	rest := t.scenario.Browser
	rest.Width, rest.Height, rest.Device, rest.ColorScheme = 0, 0, "", ""
	if !reflect.DeepEqual(rest, plan.Profile{}) {
		t.fail("cannot export “%s” to %s: of a scenario's own settings, only its size, device and colour scheme are supported", t.test.Title, t.Target)
	}
	for _, action := range t.ownSettings() {
		if only := steps.SupportOf(action); !only.HasExport(t.Target) {
			t.fail("cannot export “%s” to %s: a size, device or colour scheme of its own can be exported only to %s", t.test.Title, t.Target, strings.Join(only.Exports, ", "))
		}
	}
	namesDay := func(a plan.Action) bool {
		return strings.Contains(strings.Join(a.Templates(), " "), "{"+plan.DatePrefix)
	}
	if t.scenario.Has(plan.Action.MovesClock) && t.scenario.Has(namesDay) {
		t.fail("cannot export “%s” to %s: a day such as {date.today} would not follow its clock, so write the date out", t.test.Title, t.Target)
	}
}

// prelude puts before a scenario's moves the set-up that darn does when it opens a browser context.
func (t *testBuilder) prelude(moves []move) []move {
	actions := t.ownSettings()
	if t.scenario.Has(plan.Action.MovesClock) {
		actions = append(actions, plan.Action{Verb: prepare, Value: "install_clock"})
	}
	if t.scenario.Has(func(a plan.Action) bool { return a.Reads(plan.OfClipboard) }) {
		actions = append(actions, plan.Action{Verb: prepare, Value: "empty_clipboard"})
	}
	if len(moves) == 0 || t.test.NoBrowser {
		return moves
	}
	for _, action := range slices.Backward(actions) {
		moves = slices.Insert(moves, 0, move{Action: action, step: moves[0].step, on: moves[0].on})
	}
	// A test that starts from another has its page loaded before this set-up, whereas darn loads it afterwards. Reload
	// it.
	at := slices.IndexFunc(moves, func(m move) bool { return !m.precedesPage() || m.Stores() || m.Verb == plan.ActAs })
	if t.opened && at > 0 && moves[at].Verb != plan.Open {
		moves = slices.Insert(moves, at, move{Action: plan.Action{Verb: plan.Reload}, step: moves[at].step, on: moves[at].on})
	}
	return moves
}

func (m move) precedesPage() bool { return m.SetsScene() || m.Verb == prepare }

// withFirstOpen inserts a move that opens the app's URL before each person's first step on a page, unless that step
// opens an address itself.
func (t *testBuilder) withFirstOpen(moves []move) (out []move) {
	person, opened := plan.FirstPerson, map[string]bool{plan.FirstPerson: t.opened}
	for _, m := range moves {
		if m.Verb == plan.ActAs {
			person = m.Value
		}
		onPage := m.NeedsPage() && (!m.UsesEmail() || m.Verb == plan.OpenEmailLink) || !t.test.Requests
		if !opened[person] && !t.hasOpened[person] && !m.precedesPage() && onPage {
			if opened[person], t.hasOpened[person] = true, person != plan.FirstPerson; m.Verb != plan.Open && m.Verb != plan.OpenEmailLink {
				out = append(out, move{Action: plan.Action{Verb: plan.Open}, step: m.step, on: m.on})
			}
		}
		out = append(out, m)
	}
	t.opened = opened[plan.FirstPerson]
	return out
}

// switchPerson returns an ActAs action, followed by the person's login if it has one. A spec may name one person in
// several ways, so the action is given the one name that the code uses.
func (t *testBuilder) switchPerson(action plan.Action) []plan.Action {
	login := action.Fields
	t.cast.Turn(t.constant(action.Value, 0))
	action.Value, action.Fields = plan.Escape(t.cast.Name()), nil
	if len(login) == 0 {
		return []plan.Action{action}
	}
	return append([]plan.Action{action}, t.fields(plan.Action{Grounding: plan.Grounding{Fields: login}})...)
}

func (t *testBuilder) worldCall(m move) Statement {
	verb, _ := steps.VerbOf(m.Verb)
	s, about := Statement{Kind: World, Method: verb.Export}, m.About()
	text := func(templates ...string) {
		for _, template := range templates {
			s.Args = append(s.Args, t.text(template))
		}
	}
	numbers := func(err error, values ...float64) {
		if err != nil {
			t.fail("%v", err)
		}
		for _, value := range values {
			s.Numbers, s.Args = append(s.Numbers, len(s.Args)), append(s.Args, Literal(strconv.FormatFloat(value, 'f', -1, 64)))
		}
	}
	if subject := strings.TrimSpace(about.Method+" "+about.URL) + about.Name; subject != "" {
		text(subject)
	}
	switch m.Verb {
	case prepare:
		s.Method = m.Value
	case plan.Mock:
		numbers(nil, float64(about.Status))
		t.mockedBody(&s, m.Action)
	case plan.Delay, plan.AdvanceClock:
		length, err := time.ParseDuration(m.Value)
		numbers(err, length.Seconds())
	case plan.SetClock, plan.FreezeClock:
		moment, err := plan.Moment(t.constant(m.Value, 0))
		numbers(err)
		text(moment)
	case plan.SetViewport:
		width, height, err := plan.Size(t.constant(m.Value, 0))
		numbers(err, float64(width), float64(height))
	case plan.EmulateLocation:
		latitude, longitude, err := plan.Coordinates(t.constant(m.Value, 0))
		numbers(err, latitude, longitude)
	case plan.EmulateDevice:
		device, err := plan.DeviceNamed(t.constant(m.Value, 0))
		numbers(err, float64(device.Width), float64(device.Height), device.Scale)
		text(device.UserAgent)
	case plan.RunScript:
		if s.Args = append(s.Args, t.uploads(about.File)); m.Variable != "" {
			t.defined[m.Variable] = true
			return Statement{Kind: Let, Variable: t.identifier(m.Variable), Check: &plan.Check{Of: ScriptResult}, Args: s.Args}
		}
	default:
		if verb.Value.Need != steps.Never {
			text(m.Value)
		}
	}
	return s
}

// mockedBody adds a mock's response body to its arguments. Variables in a JSON body are passed separately, so that the
// runtime can escape each one.
func (t *testBuilder) mockedBody(s *Statement, action plan.Action) {
	if file := action.About().File; file != "" {
		s.Method, s.Args = "mock_with_file", append(s.Args, t.uploads(file))
		return
	}
	body := t.text(action.Value)
	if _, constant := body.Constant(); constant || !plan.IsJSON(action.Value) {
		if action.Value != "" {
			s.Args = append(s.Args, body)
		}
		return
	}
	var format string
	var values []Text
	for _, part := range body {
		if format += strings.ReplaceAll(part.Literal, "%", "%%"); part.Literal == "" {
			format, values = format+"%s", append(values, Text{part})
		}
	}
	s.Args = append(append(s.Args, Literal(format)), values...)
}

// UsesWorld reports whether a statement sets up the page's world, or reads from it.
func (s Statement) UsesWorld() bool {
	return s.Kind == World || s.Check != nil && (s.Check.Of == ScriptResult || steps.IsKept(s.Check.Of))
}

// HasStatement reports whether any statement of the feature, or any assertion inside one, satisfies is.
func (f *Feature) HasStatement(is func(Statement) bool) bool {
	return slices.ContainsFunc(f.Tests, func(test *Test) bool {
		return slices.ContainsFunc(test.Statements(), func(s Statement) bool { return slices.ContainsFunc(s.Parts(), is) })
	})
}
