package ui

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/outline"
	"github.com/darn/darn/internal/secret"
)

var (
	// keys leaves out the clipboard, which could carry a secret from one field to another.
	keys = regexp.MustCompile(`^(?:(?:(?:Shift|Control|Alt|Meta)\+)*(?:Enter|Tab|Escape|Backspace| |Arrow(?:Up|Down|Left|Right)|Home|End|Page(?:Up|Down)|F2)|Delete|(?:Control|Meta)\+[abfiksuyz]|[[:graph:]])$`)
	// credential matches the name of a secret that grants access, and of a field that is meant for one.
	credential = regexp.MustCompile(`(?i)pass|pwd|secret|token|key|(?:^|[^a-z])(?:pin|otp)(?:$|[^a-z])`)
)

// Secrets lists the names of the secrets in a text.
func Secrets(text string) (names []string) {
	for _, part := range plan.Parts(text) {
		if part.Kind == plan.Secret && !slices.Contains(names, part.Text) {
			names = append(names, part.Text)
		}
	}
	return names
}

// allow refuses an action that the user cannot have meant, such as typing a password into a search box. A page may try
// to talk the model into one. run.Live enforces the allowed origins.
func (t *attempt) allow(action plan.Action, part *outline.Part) error {
	role := ""
	if part != nil {
		role = part.Role
	}
	switch {
	case role == "file input" && action.Verb != plan.Verify:
		return errors.New("only the user's own steps can upload a file")
	case role == "captcha", role == "frame" && action.Verb != plan.Verify:
		return errors.New("that element cannot be acted on")
	case role == "password field" && action.Check != nil && action.Check.Of != plan.OfState:
		return errors.New("a password field cannot be read")
	case action.Verb == plan.Press && !keys.MatchString(action.Value):
		return errors.New("that key is not allowed; use one such as Enter, Escape, Tab or ArrowDown")
	case action.Verb == plan.Press && part == nil && t.focusMayBeForeign():
		return errors.New("give the ref of the element to press it in")
	case strings.Contains(action.Value, secret.Mask):
		return fmt.Errorf("%s stands for hidden text, and is no value", secret.Mask)
	}
	variables := t.live.Variables()
	for _, piece := range plan.Parts(action.Value) {
		grantsAccess := false
		switch piece.Kind {
		case plan.Literal:
			continue
		case plan.Variable:
			grantsAccess = strings.Contains(variables[piece.Text], secret.Mask)
		case plan.Secret:
			if !slices.Contains(Secrets(t.task.Goal), piece.Text) {
				return fmt.Errorf("the user did not name ${%s}, so it may not be used", piece.Text)
			}
			if action.Verb == plan.Open {
				return errors.New("a secret may not go into an address")
			}
			grantsAccess = credential.MatchString(piece.Text)
		}
		// A credential typed into another field, such as a comment box, could be read by whoever planted text in the
		// page.
		fit := action.Verb == plan.Type && (role == "password field" || credential.MatchString(part.Name))
		if grantsAccess && !fit && action.Verb != plan.Verify {
			return errors.New("a password, key or token may only be typed into a field that is meant for one")
		}
	}
	return nil
}

// focusMayBeForeign reports whether the page has a CAPTCHA, or a frame whose content is not shown. A key press with no
// element might go into that.
func (t *attempt) focusMayBeForeign() bool {
	for part := range t.shown.All() {
		if part.Role == "captcha" || part.Role == "frame" && len(part.Children) == 0 {
			return true
		}
	}
	return false
}
