package mail

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/smtp"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"
)

const welcome = `From: The Shop <shop@example.com>
To: someone@shop.test
Subject: =?iso-8859-1?q?Caf=E9?=
Content-Type: multipart/alternative; boundary=b

--b
Content-Type: text/plain

Plain
--b
Content-Type: text/html; charset=iso-8859-1
Content-Transfer-Encoding: quoted-printable

<style>p{}</style><p>Zo=EB <b>Lee</b></p><p style=3D"display: none">Preview</p><a href=3D"http://app/c?a=3D1&amp;b=3D2">Con=
firm</a>
--b--
`

func checkWelcome(t *testing.T, emails []Email, err error) {
	t.Helper()
	if err != nil || len(emails) != 1 {
		t.Fatalf("got %v, %v", emails, err)
	}
	got := emails[0]
	got.ID, got.Arrived, got.Text = "", time.Time{}, strings.Join(strings.Fields(got.Text), " ")
	want := Email{
		To: []string{"ann@shop.test"}, Sender: []string{"shop@example.com", "The Shop"}, Subject: "Café",
		Text: "Zoë Lee Confirm", Links: []Link{{"Confirm", "http://app/c?a=1&b=2"}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestTheOwnInboxTakesEmailsWhileItIsHeldOpen(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	inbox := New("", taken.Addr().(*net.TCPAddr).Port)
	if _, err := inbox.Open(); err == nil || !strings.Contains(err.Error(), "cannot take in emails on port") {
		t.Errorf("on a port that is taken: %v", err)
	}
	_ = taken.Close()
	send := func(raw string) error {
		return smtp.SendMail(taken.Addr().String(), nil, "shop@example.com", []string{"ann@shop.test"}, []byte(raw))
	}
	first, err := inbox.Open()
	if err != nil {
		t.Fatal(err)
	}
	second, _ := inbox.Open()
	first()
	if err := send("no headers at all"); err != nil {
		t.Fatal(err)
	}
	began := time.Now()
	if err := send(welcome); err != nil {
		t.Fatal(err)
	}
	emails, err := inbox.Since(t.Context(), began)
	checkWelcome(t, emails, err)
	if second(); send(welcome) == nil {
		t.Error("it still listens when nobody holds it")
	}
}

func TestMailpitIsReadFromAMomentOn(t *testing.T) {
	began, skew := time.Now(), time.Duration(0)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Date", time.Now().Add(skew).UTC().Format(http.TimeFormat))
		switch r.URL.Path {
		case "/api/v1/messages":
			_, _ = fmt.Fprintf(w, `{"messages": [{"ID": "new", "Created": %q, "Bcc": [{"Address": "ann@shop.test"}]}, {"ID": "old", "Created": %q}]}`,
				began.Add(time.Second).Format(time.RFC3339Nano), began.Add(-time.Second).Format(time.RFC3339Nano))
		case "/api/v1/message/new/raw":
			_, _ = fmt.Fprint(w, welcome)
		default:
			_, _ = fmt.Fprint(w, "<h1>Something else</h1>")
		}
	}))
	defer server.Close()
	emails, err := New(server.URL, 0).Since(t.Context(), began)
	checkWelcome(t, emails, err)
	if _, err := New(server.URL+"/other", 0).Since(t.Context(), began); err == nil || !strings.Contains(err.Error(), "no list of emails") {
		t.Errorf("of another app: %v", err)
	}
	skew = time.Hour
	if _, err := New(server.URL, 0).Since(t.Context(), began); err == nil || !strings.Contains(err.Error(), "clocks") {
		t.Errorf("with its clock an hour ahead: %v", err)
	}
}

func TestABusyMailpitIsReadBackToTheMoment(t *testing.T) {
	const fresh, stored = 450, 5000
	began := time.Now()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/api/v1/messages" {
			_, _ = fmt.Fprint(w, welcome)
			return
		}
		limit, _ := strconv.Atoi(r.FormValue("limit"))
		if limit >= stored {
			t.Error("the old emails were all listed")
		}
		list := make([]listedEmail, min(limit, stored))
		for i := range list {
			list[i] = listedEmail{ID: strconv.Itoa(i), Created: began.Add(time.Duration(fresh-1-i) * time.Millisecond)}
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"messages": list})
	}))
	defer server.Close()
	emails, err := New(server.URL, 0).Since(t.Context(), began)
	if err != nil || len(emails) != fresh || emails[0].ID != "449" {
		t.Errorf("got %d emails and the error %v, want %d with the oldest first", len(emails), err, fresh)
	}
}
