package live_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/app/live"
	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
)

var driver = cdp.New(cdp.Config{})

func TestMain(m *testing.M) {
	defer func() { _ = driver.Close() }()
	m.Run()
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// newSession serves pages by their paths, for a session in a project of its own.
func newSession(t *testing.T, pages map[string]string) (*live.Session, string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "<!doctype html><meta charset=utf-8>"+pages[r.URL.Path])
	}))
	t.Cleanup(server.Close)
	dir := t.TempDir()
	session := must(live.New(&app.Workspace{Dir: dir, Env: settings.Env{}, Options: run.Options{
		Driver: driver, URL: server.URL + "/", Redactor: &secret.Redactor{}, Timeout: 30 * time.Second,
	}}, "specs/new.md"))(t)
	t.Cleanup(session.Close)
	if err := session.CheckNewFile("specs/new.md"); err != nil {
		t.Fatal(err)
	}
	return session, dir
}

// person uses a page with real input while it is recorded.
type person struct {
	*testing.T
	recording *live.Recording
	tabs      func() []browser.Tab
	tab       browser.Tab

	mu     sync.Mutex
	latest live.Update
	// heard is every line that any update has held.
	heard []string
}

func startRecording(t *testing.T, session *live.Session) *person {
	p := &person{T: t}
	p.recording = must(session.Record(t.Context(), live.Listener{
		Update: func(update live.Update) {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.latest, p.heard = update, slices.Concat(p.heard, update.Lines, update.Offers)
		},
		Ask: func(dialog browser.Dialog) browser.Answer {
			return browser.Answer{Accept: !strings.Contains(dialog.Message, "everything"), Text: "Holiday"}
		},
	}))(t)
	t.Cleanup(func() { p.recording.Stop() })
	p.tabs = func() []browser.Tab { return must(p.recording.Tabs(t.Context()))(t) }
	p.tab = p.tabs()[0]
	return p
}

func (p *person) until(what string, holds func() bool) {
	p.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("gave up waiting for %s; the recording is %+v", what, p.update())
		}
	}
}

func (p *person) update() live.Update {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.latest
}

// find waits for an element that a selector or a text names, in any frame, and gives its middle in the window.
func (p *person) find(name string) (frame browser.Frame, ref int, at browser.Mouse) {
	ctx, target := p.Context(), plan.Target{Selector: "css=" + name}
	if text, quoted := strings.CutPrefix(name, "'"); quoted {
		target = plan.Target{Name: strings.TrimSuffix(text, "'"), Quoted: true}
	}
	p.until(name, func() bool {
		frames, _ := p.tab.Frames(ctx)
		return slices.ContainsFunc(frames, func(each browser.Frame) bool {
			var found inpage.Found
			if each.Call(ctx, "find", inpage.Query{Target: target, Use: inpage.ForState}, &found) != nil || len(found.Matches) == 0 {
				return false
			}
			frame, ref = each, found.Matches[0].Ref
			return true
		})
	})
	for in, el, share := frame, ref, 0.5; in != nil; share = 0 {
		var place struct{ Box [4]float64 }
		p.check(in.Call(ctx, "place", map[string]any{"ref": el}, &place))
		at.X, at.Y = at.X+place.Box[0]+place.Box[2]*share, at.Y+place.Box[1]+place.Box[3]*share
		in, el, _ = in.Owner(ctx)
	}
	return frame, ref, at
}

func (p *person) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *person) mouse(name string, clicks int, actions ...browser.MouseAction) {
	_, _, at := p.find(name)
	for _, at.Action = range actions {
		at.Clicks = clicks
		p.check(p.tab.Mouse(p.Context(), at))
	}
}

// do performs one move of a case.
func (p *person) do(move string) {
	ctx := p.Context()
	verb, rest, _ := strings.Cut(move, " ")
	first, second, _ := strings.Cut(rest, " > ")
	switch verb {
	case "hover":
		p.mouse(rest, 0, browser.Move)
	case "click":
		p.mouse(rest, 1, browser.Move, browser.Down, browser.Up)
	case "again":
		p.mouse(rest, 2, browser.Down, browser.Up)
	case "point":
		p.find(rest)
		p.recording.Point(true)
		p.do("click " + rest)
		p.until("the check", func() bool { return !p.update().Pointing })
	case "drag":
		p.mouse(first, 1, browser.Move, browser.Down)
		p.mouse(second, 1, browser.Move, browser.Move, browser.Move, browser.Up)
	case "type":
		p.check(p.tab.Press(ctx, strings.Split(rest, "")...))
	case "key":
		p.check(p.tab.Press(ctx, strings.Fields(rest)...))
	case "upload":
		frame, ref, _ := p.find(first)
		path := filepath.Join(p.TempDir(), second)
		p.check(os.WriteFile(path, []byte("content"), 0o644))
		p.check(frame.SetFiles(ctx, ref, []string{path}))
	case "back":
		p.check(p.tab.Go(ctx, -1))
	case "reload":
		p.check(p.tab.Go(ctx, 0))
	case "tab":
		p.until("the tab", func() bool { return len(p.tabs()) >= int(rest[0]-'0') })
		p.tab = p.tabs()[rest[0]-'1']
	case "see":
		p.find(rest)
	case "look":
		p.until("the first offers", func() bool { return len(p.update().Offers) > 0 })
	case "take":
		p.until("the offer "+rest, func() bool { return slices.Contains(p.update().Offers, rest) })
		if failure := p.recording.Add(rest); failure != nil {
			p.Fatal(failure)
		}
	default:
		p.Fatalf("unknown move %q", move)
	}
}

func linesIn(text string) []string { return strings.Split(strings.TrimSpace(text), "\n") }

func TestRecordingsReadWellAndReplay(t *testing.T) {
	var cases map[string]struct {
		Pages        map[string]string
		Moves, Steps string
		Secret       string
	}
	if err := toml.Unmarshal(must(os.ReadFile("testdata/recordings.toml"))(t), &cases); err != nil {
		t.Fatal(err)
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			session, dir := newSession(t, c.Pages)
			p := startRecording(t, session)
			for _, move := range linesIn(c.Moves) {
				p.do(move)
			}
			if got := p.recording.Stop(); !slices.Equal(got, linesIn(c.Steps)) {
				t.Fatalf("recorded:\n%s\nwant:\n%s", strings.Join(got, "\n"), c.Steps)
			}
			result := must(session.SaveRecorded(t.Context(), "specs/new.md", true))(t)
			if result.ExitCode() != plan.ExitOK || !slices.Contains(result.Written, filepath.Join(dir, "specs", "new.json")) {
				t.Fatalf("the replay gave %+v, and wrote %q", result.Tests[0].Failure, result.Written)
			}
			if len(result.Notes) > 0 {
				t.Errorf("a replay that passed left the notes %q", result.Notes)
			}
			if c.Secret == "" {
				return
			}
			read := func(name string) string { return string(must(os.ReadFile(filepath.Join(dir, name)))(t)) }
			if shown := strings.Join(p.heard, "\n") + read("specs/new.md") + read("specs/new.json"); strings.Contains(shown, c.Secret[:5]) || !strings.Contains(read(".env"), c.Secret) {
				t.Errorf("the password is not in .env alone:\n%s", shown)
			}
		})
	}
}

func TestClosingTheTabEndsARecordingAndAFailedReplayLosesNothing(t *testing.T) {
	pages := map[string]string{"/": `<button onclick="this.remove()">Claim</button><button>Oops</button>`}
	session, dir := newSession(t, pages)
	p := startRecording(t, session)
	p.do("click 'Claim'")
	p.do("click 'Oops'")
	p.until("both clicks", func() bool { return len(p.update().Lines) == 3 })
	if got := p.recording.Undo(); got != `Click "Oops"` {
		t.Errorf("undid %q", got)
	}
	for _, refused := range []string{`Click "Oops"`, `Verify that the page shows "Claim"`} {
		if p.recording.Add(refused) == nil {
			t.Errorf("%s was recorded", refused)
		}
	}
	p.check(p.tab.Close(t.Context()))
	<-p.recording.Done()
	session.Workspace().Options.Timeout = time.Second
	pages["/"] = "<p>Claimed already</p>"
	result := must(session.SaveRecorded(t.Context(), "specs/new.md", true))(t)
	if saved := string(must(os.ReadFile(filepath.Join(dir, "specs", "new.md")))(t)); result.ExitCode() == plan.ExitOK || !strings.HasSuffix(saved, "1. Open /\n2. Click \"Claim\"\n") {
		t.Errorf("exit %d, and the spec is:\n%s", result.ExitCode(), saved)
	}
}

func TestALineAndAPointFindEachOther(t *testing.T) {
	session, _ := newSession(t, map[string]string{"/": `<button onclick="document.body.remove()">Wipe</button><button>Twin</button><button>Twin</button>
		<iframe srcdoc="<label>City <input value=Oslo></label>"></iframe>`})
	ctx := t.Context()
	must(session.Try(ctx, "Open /"))(t)
	for line, boxes := range map[string]int{`Click "Wipe"`: 1, `Click "Twin"`: 2, `Click "Nothing"`: 0} {
		if mark := must(session.Find(ctx, line, false))(t); (mark == nil) != (boxes == 0) || mark != nil && len(mark.Boxes) != boxes {
			t.Errorf("%s is at %+v", line, mark)
		}
	}
	box := must(session.Find(ctx, `Type "Rome" into City`, true))(t).Boxes[0]
	words := must(session.WordsAt(ctx, float64(box[0]+box[2]/2), float64(box[1]+box[3]/2)))(t)
	if want := []string{`Type "Oslo" into "City"`, `Verify that the value of "City" is "Oslo"`}; words == nil || !slices.Equal(words.Lines, want) || words.Mark.Boxes[0] != box {
		t.Errorf("got %+v, want %q at %v", words, want, box)
	}
}
