package app

import (
	"bytes"
	"encoding/base64"
	"strings"
	"testing"
)

// Two secrets of one length give the same picture only if neither can be seen in it.
func TestAPictureShowsNoSecretWhereverThePagePaintsIt(t *testing.T) {
	t.Parallel()
	const page = `<style>* { font: 16px monospace } input { width: 20em } #css::after { content: "Key: " attr(data-key) }</style>
		<p><input placeholder="SECRET"><p><img src=/none.png alt="SECRET"><p id=css data-key="SECRET"></p>
		<p><select><option value=1>SECRET</select><p>Authorization: Basic ENCODED`
	picture := func(value string, secret bool) []byte {
		text := strings.NewReplacer("SECRET", value, "ENCODED", base64.StdEncoding.EncodeToString([]byte("ann:"+value))).Replace(page)
		url, _ := notesApp(t, map[string]string{"/": text})
		a := goalWorkspace(t, url, nil)
		if secret {
			a.Options.Redactor.Add(value)
		}
		session, open, err := a.OpenSession(t.Context(), "/", nil)
		if err != nil {
			t.Fatal(err)
		}
		defer session.Live.Close()
		if _, failure, err := session.Do(t.Context(), []string{open, `Verify that the page shows "Authorization"`}, false); failure != nil || err != nil {
			t.Fatal(failure, err)
		}
		if _, err := session.Live.Snapshot(t.Context()); err != nil {
			t.Fatal(err)
		}
		png, err := session.Live.Screenshot(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return png
	}
	if !bytes.Equal(picture("tulip-river-4", true), picture("maple-canoe-7", true)) {
		t.Error("the pictures of two secrets differ")
	}
	if bytes.Equal(picture("tulip-river-4", false), picture("maple-canoe-7", false)) {
		t.Error("the pictures are the same even with nothing to hide")
	}
}
