package conformance_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"mime"
	"net"
	"net/http"
	"net/smtp"
	"strconv"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"
)

func freePort() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	defer func() { _ = listener.Close() }()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// mailTo has the site send its emails to a port, which it returns.
func (s *site) mailTo(port string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.smtpPort = port
	return port
}

// sendEmail does the page's mail().
func (s *site) sendEmail(request []byte) route {
	var email struct{ To, Subject, Body, Kind string }
	err := json.Unmarshal(request, &email)
	if err == nil {
		raw := fmt.Appendf(nil, "From: The Shop <shop@example.com>\r\nTo: %s\r\nSubject: %s\r\nContent-Type: %s; charset=utf-8\r\n\r\n%s\r\n",
			email.To, mime.QEncoding.Encode("utf-8", email.Subject), cmp.Or(email.Kind, "text/html"), email.Body)
		err = smtp.SendMail("127.0.0.1:"+s.smtpPort, smtp.PlainAuth("", "app", "any", "127.0.0.1"), "shop@example.com", []string{email.To}, raw)
	}
	if err != nil {
		return route{Status: http.StatusInternalServerError, Body: err.Error()}
	}
	return route{}
}

// judgeCode does the page's isCode(). Its codes last two seconds, so that a second run has no long wait for a new one.
func judgeCode(request []byte) route {
	var asked struct{ Key, Code string }
	if err := json.Unmarshal(request, &asked); err != nil {
		return route{Status: http.StatusBadRequest}
	}
	right, _ := totp.ValidateCustom(asked.Code, asked.Key, time.Now(), totp.ValidateOpts{Period: 2, Skew: 15, Digits: otp.DigitsSix})
	return route{Body: strconv.FormatBool(right)}
}
