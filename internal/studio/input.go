package studio

import (
	"context"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/run/page"
)

// inputLimit bounds one input. A click that opens a dialog is not over until that has been answered.
const inputLimit = 10 * time.Second

// input is something that a person does to the live page. Points are in its CSS pixels.
type input struct {
	// Kind is move, down, up, wheel, key, text, option, go or tab.
	Kind         string
	X, Y         float64
	Across, Down float64
	Right        bool
	// Count is the clicks of a press, the step through the history, or the index of an option or a tab.
	Count int
	Text  string
}

type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// dropdown is a native <select> that the person pressed. Its list is not part of the browser's picture, so the studio's
// page draws one.
type dropdown struct {
	Ref     int    `json:"ref"`
	Inner   *point `json:"inner,omitempty"`
	Options []struct {
		Label    string `json:"label"`
		Disabled bool   `json:"disabled"`
		Selected bool   `json:"selected"`
	} `json:"options"`
	frame browser.Frame
}

// inputRelay sends the input from one studio page to the live page.
type inputRelay struct {
	studio *Studio
	send   func(message)
	// open is the dropdown that the last press was on. That press never reaches the page.
	open *dropdown
}

// relay sends input to the live page, in order. It sends none while steps run.
func (s *Studio) relay(ctx context.Context, inputs <-chan *input, send func(message)) {
	h := inputRelay{studio: s, send: send}
	for {
		select {
		case <-ctx.Done():
			return
		case in := <-inputs:
			tab, mode := s.screen.current(), s.board.now().Mode
			if tab == nil || mode == playing || in.Kind == "move" && len(inputs) > 8 {
				continue
			}
			if mode != recording && in.Kind != "move" && in.Kind != "wheel" && in.Kind != "tab" {
				s.player.UsedByHand()
			}
			// Input may fail, as when the page is navigating. It is then lost, just as it would be in a real window.
			_ = page.New(tab, inputLimit).Do(ctx, func(ctx context.Context) error { return h.use(ctx, tab, in) })
		}
	}
}

func (h *inputRelay) use(ctx context.Context, tab browser.Tab, in *input) error {
	mouse := browser.Mouse{X: in.X, Y: in.Y, Right: in.Right, Clicks: in.Count}
	switch screen, can := tab.(browser.Screen); in.Kind {
	case "move":
		return tab.Mouse(ctx, mouse)
	case "down":
		if h.open = h.dropdownAt(ctx, tab, in); h.open != nil {
			h.send(message{Dropdown: h.open})
			return nil
		}
		mouse.Action = browser.Down
		return tab.Mouse(ctx, mouse)
	case "up":
		if mouse.Action = browser.Up; h.open == nil {
			return tab.Mouse(ctx, mouse)
		}
	case "wheel":
		if can {
			return screen.Wheel(ctx, in.X, in.Y, in.Across, in.Down)
		}
	case "key":
		return tab.Press(ctx, in.Text)
	case "text":
		return tab.Insert(ctx, in.Text)
	case "option":
		if h.open != nil {
			return h.open.frame.Call(ctx, "choose", page.Args{"ref": h.open.Ref, "index": in.Count}, nil)
		}
	case "go":
		return tab.Go(ctx, in.Count)
	case "tab":
		h.studio.screen.choose(ctx, in.Count)
	}
	return nil
}

// dropdownAt finds the native dropdown that a press would open, in any frame.
func (h *inputRelay) dropdownAt(ctx context.Context, tab browser.Tab, in *input) *dropdown {
	if now := h.studio.board.now().Recording; in.Right || now != nil && now.Pointing {
		return nil
	}
	p, at := page.New(tab, pageCallLimit), &point{in.X, in.Y}
	frame, _ := p.Main(ctx)
	for frame != nil {
		found := dropdown{frame: frame}
		if p.Call(ctx, frame, "dropdownAt", at, &found) != nil || found.Ref == 0 {
			break
		}
		if found.Inner == nil {
			for i := range found.Options {
				found.Options[i].Label = h.studio.Redactor.Redact(found.Options[i].Label)
			}
			return &found
		}
		children, _ := p.Children(ctx)
		frame, at = children[page.Holder{Frame: frame, Ref: found.Ref}], found.Inner
	}
	return nil
}
