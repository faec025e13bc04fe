package cdp

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/target"

	"github.com/darn/darn/internal/browser"
)

// Downloads implements browser.Session. Files are saved under unique names of the
// browser's making, so a page chooses no path and overwrites nothing.
func (s *session) Downloads(context.Context) ([]browser.Download, error) {
	s.client.mu.Lock()
	defer s.client.mu.Unlock()
	return slices.Clone(s.downloads), s.err
}

func (h *host) onDownloadBegan(e *cdpbrowser.EventDownloadWillBegin) {
	for _, s := range h.client.sessions {
		ours := s.tabIDs[e.FrameID]
		for _, t := range s.tabs {
			if f := t.frames[e.FrameID]; f != nil {
				ours = true
				f.stayPut()
				if t.popup && f == t.main && f.document.loader == "" {
					// Full browsers close a tab that was opened only to download. The shell does not.
					send(h, target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(f.id)})
				}
			}
		}
		if ours {
			s.downloading[e.GUID] = browser.Download{Name: e.SuggestedFilename, Path: filepath.Join(s.options.DownloadDir, e.GUID), Began: time.Now()}
		}
	}
}

func (h *host) onDownloadProgress(e *cdpbrowser.EventDownloadProgress) {
	if e.State == cdpbrowser.DownloadProgressStateInProgress {
		return
	}
	for _, s := range h.client.sessions {
		if d, ok := s.downloading[e.GUID]; ok && e.State == cdpbrowser.DownloadProgressStateCompleted {
			s.downloads = append(s.downloads, d)
		}
		delete(s.downloading, e.GUID)
	}
}
