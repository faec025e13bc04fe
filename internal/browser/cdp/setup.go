package cdp

import (
	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/cdproto/target"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/inpage"
)

// setUp configures a paused target and lets it run. Nothing is awaited: commands
// take effect in order, and a paused target answers some of them only once it runs.
func (h *host) setUp() {
	t, s := h.tab, h.tab.session
	// A session's first document is blank and nearly always left at once.
	first := h.top == t.main && !t.popup
	replies := []*reply{
		send(h, page.Enable, page.EnableParams{}),
		send(h, runtime.Enable, proto.Empty{}),
		// Stack traces are never shown, and each makes the page parse its functions again.
		send(h, runtime.SetMaxCallStackSizeToCapture, runtime.SetMaxCallStackSizeToCaptureParams{}),
		// Bodies are never read, so the browser need not keep them. Zero would mean its default.
		send(h, network.Enable, network.EnableParams{
			MaxTotalBufferSize: new(int64(1)), MaxResourceBufferSize: new(int64(1)), MaxPostDataSize: new(int64(longestSentBody)),
		}),
		send(h, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
			Source: installScript(), WorldName: worldName, RunImmediately: new(!first),
		}),
		send(h, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
			Source: inpage.Probe, RunImmediately: new(!first),
		}),
		send(h, target.SetAutoAttach, target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true)}),
	}
	for _, script := range s.stage.scripts {
		replies = append(replies, h.inject(script))
	}
	replies = append(replies, h.emulate()...)
	replies = append(replies, h.intercept()...)
	h.watch()
	if !first {
		sendThen(h, page.GetFrameTree, proto.Empty{}, h.onFrameTree)
	}
	replies = append(replies, send(h, runtime.RunIfWaitingForDebugger, proto.Empty{}))
	if first {
		s.setUp = replies
	}
}

func (h *host) emulate() []*reply {
	profile := h.tab.session.options.Profile
	replies := []*reply{
		send(h, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}),
	}
	replies = append(replies, h.emulateSince(browser.Emulation{})...)
	if profile.Locale != "" {
		replies = append(replies, send(h, emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: profile.Locale}))
	}
	if profile.TimeZone != "" {
		replies = append(replies, send(h, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: profile.TimeZone}))
	}
	if profile.Insecure {
		replies = append(replies, send(h, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true}))
	}
	return replies
}
