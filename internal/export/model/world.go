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

// World is the kind of statement that calls Method of the page's world, with Args. Which of those are numbers is in Numbers.
const World Kind = "world"

// ScriptResult is what a Let reads from the script in its Args.
const ScriptResult plan.Subject = "script_result"

// prepare stands for what a test must do before its first page. Its Value is the method.
const prepare plan.Verb = "prepare"

// ofWorld reports whether an action is a call of the page's world.
func ofWorld(action plan.Action) bool {
	action.If = nil
	return action.SetsScene() || action.Verb == plan.RunScript || action.Verb == prepare
}

func (t *testBuilder) profile() plan.Profile {
	return t.scenario.Browser.Over(t.spec.Settings.Browser)
}

// ownSettings are the steps that a scenario's own size, and its device and colour scheme, come to.
func (t *testBuilder) ownSettings() (actions []plan.Action) {
	if own := t.scenario.Browser; own.Width > 0 {
		actions = append(actions, plan.Action{Verb: plan.SetViewport, Value: fmt.Sprintf("%dx%d", own.Width, own.Height)})
	}
	return append(actions, t.profile().Emulations()...)
}

// refuseWorld fails for what a scenario sets up that code could not.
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

// prelude puts before a scenario's moves what darn does as it opens the browser.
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
	// The page that a test starts from was loaded before all that, and darn's is loaded after it.
	at := slices.IndexFunc(moves, func(m move) bool { return !m.precedesPage() || m.Stores() || m.Verb == plan.ActAs })
	if t.opened && at > 0 && moves[at].Verb != plan.Open {
		moves = slices.Insert(moves, at, move{Action: plan.Action{Verb: plan.Reload}, step: moves[at].step, on: moves[at].on})
	}
	return moves
}

func (m move) precedesPage() bool { return m.SetsScene() || m.Verb == prepare }

// opening takes each person who opens nothing to the app's URL, before their first step on a page.
func (t *testBuilder) opening(moves []move) (out []move) {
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

// turn gives an ActAs the one name by which code knows its person, and follows it with their login.
func (t *testBuilder) turn(action plan.Action) []plan.Action {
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

// mockedBody adds what a mock answers with. Values go into JSON as arguments of their own, so that each stays inside its string.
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

// HasStatement reports whether a test of the feature has such a statement, or one inside another.
func (f *Feature) HasStatement(is func(Statement) bool) bool {
	return slices.ContainsFunc(f.Tests, func(test *Test) bool {
		return slices.ContainsFunc(test.Statements(), func(s Statement) bool { return slices.ContainsFunc(s.Parts(), is) })
	})
}
