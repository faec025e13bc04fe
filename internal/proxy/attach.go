package proxy

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

// attachment is a stand-in's request to the proxy: listen on Port, where the client expects its driver, and forward
// to the real driver on port Driver.
type attachment struct {
	Port, Driver int
}

// attach sends an attachment to the proxy. The proxy listens on the port until the returned body is closed, and ends
// the body when it stops.
func attach(ctx context.Context, proxyURL string, port int, driver *url.URL) (io.ReadCloser, error) {
	own, _ := strconv.Atoi(driver.Port())
	body, _ := json.Marshal(attachment{Port: port, Driver: own})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, proxyURL+attachPath, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := (&http.Transport{}).RoundTrip(request)
	if err != nil {
		return nil, fmt.Errorf("darn's proxy has ended: %w", err)
	}
	if response.StatusCode != http.StatusOK {
		defer response.Body.Close()
		line, _ := bufio.NewReader(response.Body).ReadString('\n')
		return nil, errors.New(strings.TrimSpace(line))
	}
	return response.Body, nil
}

// attach serves an attachment for as long as its request stays open, and then ends the sessions of its driver.
func (f *front) attach(w http.ResponseWriter, r *http.Request) {
	var asked attachment
	body, err := io.ReadAll(r.Body)
	if err != nil || json.Unmarshal(body, &asked) != nil || asked.Port == asked.Driver {
		http.Error(w, "the request must name two ports", http.StatusBadRequest)
		return
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(asked.Port)))
	if err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	upstream := &url.URL{Scheme: "http", Host: net.JoinHostPort("127.0.0.1", strconv.Itoa(asked.Driver))}
	server := f.serve(listener, upstream)
	// Some clients resolve "localhost" to ::1, where a real driver listens too.
	if second, err := net.Listen("tcp", net.JoinHostPort("::1", strconv.Itoa(asked.Port))); err == nil {
		go func() { _ = server.Serve(second) }()
	}
	_ = http.NewResponseController(w).Flush()
	<-r.Context().Done()
	// The driver's last answer, to a shutdown, may still be on its way.
	grace, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), shortWait)
	defer cancel()
	if server.Shutdown(grace) != nil {
		_ = server.Close()
	}
	for _, open := range f.openSessions() {
		if open.upstream == upstream {
			f.end(open)
		}
	}
}
