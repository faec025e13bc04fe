package studio

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/app/live"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

// draft is a file's text as the editor has it, which may not be saved yet.
type draft struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// Replaces is the digest of the version that was edited.
	Replaces string `json:"replaces"`
}

func (s *Studio) open(_ context.Context, name string) (any, error) {
	path, err := s.files.allowed(name)
	if err != nil {
		return nil, err
	}
	_, found, err := readVersion(path)
	return found, err
}

func (s *Studio) save(_ context.Context, d draft) (any, error) {
	return s.files.save(d.Name, d.Text, d.Replaces)
}

func (s *Studio) setAside(_ context.Context, d draft) (any, error) {
	if _, err := s.files.allowed(d.Name); err != nil {
		return nil, err
	}
	return s.files.setAside(d.Name, d.Text)
}

var notInName = regexp.MustCompile(`[^\pL\pN]+`)

// create begins a spec with a title, and returns its name.
func (s *Studio) create(_ context.Context, with struct{ Title, Address string }) (any, error) {
	title := strings.Join(strings.Fields(with.Title), " ")
	base := strings.Trim(fmt.Sprintf("%.60s", notInName.ReplaceAllString(strings.ToLower(title), "-")), "-")
	if base == "" {
		return nil, &plan.InputError{Message: "the title needs a letter or a digit"}
	}
	name, text := path.Join(spec.DefaultFolder, base+".md"), "# "+title+"\n\n"
	if stampOf(s.files.path(name)) != "" {
		return nil, &plan.InputError{Message: name + " is there already", Hint: "Give another title."}
	}
	if typed := strings.TrimSpace(with.Address); typed != "" {
		address, err := live.Address("", typed)
		if err != nil {
			return nil, err
		}
		text += "URL: " + s.shownAddress(address) + "\n\n"
	}
	_, err := s.files.save(name, text+"## "+title+"\n\n", "")
	s.lookAtFiles()
	return name, err
}

// shownAddress returns an address without its secrets, or "" if it is not http or https.
func (s *Studio) shownAddress(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return ""
	}
	if parsed.User = nil; s.Redactor.Redact(parsed.String()) != parsed.String() {
		parsed = &url.URL{Scheme: parsed.Scheme, Host: parsed.Host}
	}
	return parsed.String()
}

// reading is how each line of a text is understood and, if one of its scenarios is being played, the status of each.
type reading struct {
	Lines    []app.Explained `json:"lines"`
	Standing *live.Standing  `json:"standing"`
}

func (s *Studio) read(_ context.Context, d draft) (any, error) {
	path, err := s.files.allowed(d.Name)
	if err != nil {
		return nil, err
	}
	lines, whole := s.files.project.ExplainText(path, d.Text)
	read := reading{Lines: append([]app.Explained{}, lines...)}
	// A recording's lines join the progress when it ends.
	if progress := s.player.Progress(); whole != nil && progress.Path == d.Name && s.board.now().Mode != recording {
		read.Standing = progress.Against(whole)
	}
	return read, nil
}

// complete returns completions for a partly typed step. "keep" is the start of it that they do not replace.
func (s *Studio) complete(ctx context.Context, typed string) (any, error) {
	var names []string
	_, err := s.askIdlePage(ctx, func(ctx context.Context, session *live.Session) (any, error) {
		names = session.Names(ctx)
		return nil, nil
	})
	from, options := live.Complete(typed, names)
	return map[string]any{"keep": typed[:from], "options": append([]string{}, options...)}, err
}

func (s *Studio) find(ctx context.Context, with struct {
	Step string
	Show bool
}) (any, error) {
	return s.askIdlePage(ctx, func(ctx context.Context, session *live.Session) (any, error) {
		// A line that is not understood says so in the editor, and marks nothing.
		mark, _ := session.Find(ctx, with.Step, with.Show)
		return mark, nil
	})
}

func (s *Studio) words(ctx context.Context, at struct{ X, Y float64 }) (any, error) {
	return s.askIdlePage(ctx, func(ctx context.Context, session *live.Session) (any, error) {
		// A page that is between two documents has nothing to point at.
		found, _ := session.WordsAt(ctx, at.X, at.Y)
		words := cmp.Or(found, &live.Words{})
		return map[string]any{"mark": words.Mark, "lines": append([]string{}, words.Lines...)}, nil
	})
}
