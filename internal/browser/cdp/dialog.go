package cdp

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/page"

	"github.com/darn/darn/internal/browser"
)

func (h *host) onDialog(e *page.EventJavascriptDialogOpening) {
	ask := h.tab.session.options.Answer
	if w := h.tab.session.witness; w != nil {
		ask = w.Ask
	}
	if ask != nil {
		go h.tab.answer(browser.Dialog{Type: string(e.Type), Message: e.Message, Default: e.DefaultPrompt}, ask)
	}
}

// answer closes a dialog.
func (t *tab) answer(dialog browser.Dialog, ask func(browser.Dialog) browser.Answer) {
	leaving := dialog.Type == "beforeunload"
	answer := ask(dialog)
	if leaving && !answer.Accept {
		t.mu.Lock()
		t.main.stayPut()
		t.main.finish()
		t.mu.Unlock()
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	// This fails only if the dialog has gone with its page.
	_, _ = callTab(ctx, t, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: answer.Accept, PromptText: answer.Text})
}
