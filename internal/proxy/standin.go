package proxy

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
)

const (
	// StandInCommand is the hidden command of darn that calls StandIn with its arguments.
	StandInCommand = "stand-in"
	// URLVariable tells a suite, and the Java library, where the proxy is.
	URLVariable = "DARN_WEBDRIVER_URL"

	standInFolder = "darn-drivers-"
	attachPath    = "/darn/attach"
)

// Env returns NAME=value entries to append to a suite's environment. They put darn in the
// place of each driver that is installed, for the clients that start their own.
func (s *Server) Env() []string {
	env := []string{URLVariable + "=" + s.url}
	if s.upstream != nil {
		env = append(env, "SELENIUM_REMOTE_URL="+s.url)
	}
	local, err := s.writeStandIns()
	if err != nil {
		s.warn("darn cannot stand in for the browser's driver: " + err.Error())
	}
	return append(env, local...)
}

func (s *Server) writeStandIns() (env []string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	executable := s.config.Executable
	if executable == "" {
		if executable, err = os.Executable(); err != nil {
			return nil, err
		}
	}
	if s.standIns == "" {
		if s.standIns, err = os.MkdirTemp("", standInFolder); err != nil {
			return nil, err
		}
	}
	for _, kind := range driverKinds {
		if actual := kind.locate(s.env); actual != "" {
			name, script := standInScript(kind.name, executable, StandInCommand, s.url, actual)
			path := filepath.Join(s.standIns, name)
			if _, err := os.Stat(path); err != nil {
				if err := os.WriteFile(path, []byte(script), 0o755); err != nil {
					return nil, err
				}
			}
			env = append(env, kind.variable+"="+path)
		}
	}
	if len(env) == 0 && s.upstream == nil {
		return nil, errors.New("there is no chromedriver, geckodriver or msedgedriver on PATH or in Selenium's cache")
	}
	// Offline, Selenium Manager takes the driver on PATH and fetches no other.
	path := s.standIns + string(filepath.ListSeparator) + cmp.Or(s.env["PATH"], s.env["Path"])
	return append(env, "PATH="+path, "SE_OFFLINE=true", "SE_AVOID_STATS=true"), nil
}

func standInScript(name string, words ...string) (file, script string) {
	if runtime.GOOS == "windows" {
		return name + ".bat", `@"` + strings.Join(words, `" "`) + "\" %*\r\n"
	}
	for i, word := range words {
		words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return name, "#!/bin/sh\nexec " + strings.Join(words, " ") + " \"$@\"\n"
}

// attachment asks the proxy to answer on the port where a client expects its driver.
type attachment struct {
	Port, Driver int
}

// StandIn acts as a browser's driver. Its arguments are the proxy's URL, the real driver
// and that driver's own arguments. It runs the real driver, in the suite's environment, on
// another port, and has the proxy answer on the one that the suite chose.
func StandIn(ctx context.Context, args, env []string, stdout, stderr io.Writer) error {
	if len(args) < 2 {
		return errors.New("this command is for the scripts that `darn heal` puts on PATH")
	}
	proxyURL, actual := args[0], args[1]
	port, rest := cutPort(args[2:])
	if port == 0 {
		// Such as --version, which Selenium Manager asks before it trusts a driver.
		process := exec.CommandContext(ctx, actual, args[2:]...)
		process.Env, process.Stdout, process.Stderr = env, stdout, stderr
		return process.Run()
	}
	d, err := launch(actual, rest, env, stdout, stderr)
	if err != nil {
		return err
	}
	defer d.stop()
	if err := d.ready(ctx); err != nil {
		return err
	}
	held, err := attach(ctx, proxyURL, port, d.url)
	if err != nil {
		return err
	}
	defer held.Close()
	released := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, held)
		close(released)
	}()
	select {
	case <-ctx.Done():
	case <-d.ended:
	case <-released:
	}
	return nil
}

func cutPort(args []string) (port int, rest []string) {
	for i := 0; i < len(args); i++ {
		name, value, joined := strings.Cut(args[i], "=")
		if name != "--port" && name != "-p" {
			rest = append(rest, args[i])
			continue
		}
		if !joined && i+1 < len(args) {
			i++
			value = args[i]
		}
		port, _ = strconv.Atoi(value)
	}
	return port, rest
}

// attach returns a reply that stays open for as long as the proxy answers on the port.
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
	// Some clients take "localhost" for its IPv6 address, on which a driver answers too.
	if second, err := net.Listen("tcp", net.JoinHostPort("::1", strconv.Itoa(asked.Port))); err == nil {
		go func() { _ = server.Serve(second) }()
	}
	_ = http.NewResponseController(w).Flush()
	<-r.Context().Done()
	// The driver's last answer, to a shutdown, may still be on its way.
	grace, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), patience)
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
