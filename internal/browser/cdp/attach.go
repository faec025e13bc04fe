package cdp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/coder/websocket"
)

// attach connects to a running browser, and lets go of it when ctx ends. The browser
// then disposes of the contexts that were made here, and keeps the rest.
func (l *launch) attach(ctx context.Context, locate func(context.Context) (string, error)) {
	starting, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	var scratch *profile
	if scratch, l.err = newProfile(); l.err == nil {
		defer scratch.remove()
		l.downloads = scratch.downloads()
		l.client, l.err = dial(starting, locate)
	}
	close(l.ready)
	if l.err != nil {
		return
	}
	defer l.client.conn.transport.Close()
	select {
	case <-ctx.Done():
	case <-l.client.conn.done:
	}
}

func dial(ctx context.Context, locate func(context.Context) (string, error)) (*client, error) {
	address, err := locate(ctx)
	if err != nil {
		return nil, err
	}
	u, err := url.Parse(address)
	if err != nil {
		return nil, errors.New("the browser's debugging address is not a URL")
	}
	// Errors name only the host, since the rest of the address may hold an API key.
	failed := func(err error) error {
		if inner, ok := errors.AsType[*url.Error](err); ok {
			err = inner.Err
		}
		return fmt.Errorf("no browser answers at %s: %w\nStart one with --remote-debugging-port and --user-data-dir", u.Host, err)
	}
	if u.Scheme == "http" || u.Scheme == "https" {
		if address, err = socketAddress(ctx, u); err != nil {
			return nil, failed(err)
		}
	}
	socket, _, err := websocket.Dial(ctx, address, nil) //nolint:bodyclose // The library owns the body.
	if err != nil {
		return nil, failed(err)
	}
	socket.SetReadLimit(-1)
	c, err := connect(ctx, socketTransport{socket})
	if err != nil {
		_ = socket.CloseNow()
		return nil, failed(err)
	}
	return c, nil
}

func socketAddress(ctx context.Context, base *url.URL) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, base.JoinPath("json", "version").String(), nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var version struct{ WebSocketDebuggerURL string }
	if json.NewDecoder(response.Body).Decode(&version) != nil || version.WebSocketDebuggerURL == "" {
		return "", errors.New("what is there is not a debugging port")
	}
	return version.WebSocketDebuggerURL, nil
}

// socketTransport speaks to --remote-debugging-port.
type socketTransport struct{ socket *websocket.Conn }

func (s socketTransport) Read() ([]byte, error) {
	_, message, err := s.socket.Read(context.Background())
	return message, err
}

func (s socketTransport) Write(messages [][]byte) error {
	for _, message := range messages {
		if err := s.socket.Write(context.Background(), websocket.MessageText, message); err != nil {
			return err
		}
	}
	return nil
}

func (s socketTransport) Close() error { return s.socket.CloseNow() }
