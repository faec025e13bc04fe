package proxy

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/browser/manager"
	"github.com/darn/darn/internal/settings"
	"github.com/darn/darn/internal/system"
)

const (
	// StandInCommand is the hidden command of darn that calls StandIn with its arguments.
	StandInCommand = "stand-in"
	// URLVariable tells a suite, and the Java library, where the proxy is.
	URLVariable = "DARN_WEBDRIVER_URL"

	standInFolder = "darn-drivers-"
	attachPath    = "/darn/attach"

	// The two programs that a stand-in can replace.
	asDriver, asManager = "driver", "manager"
)

// Env returns NAME=value entries to append to a suite's environment. They make the suite start stand-ins: programs
// that have the name of a driver or of Selenium Manager, and run darn. A stand-in starts the real driver and routes
// its traffic through the proxy, so the suite needs no change.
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

// folder holds the stand-ins and whatever is unpacked for them, until the proxy ends.
func (s *Server) folder() (dir string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.standIns == "" {
		s.standIns, err = os.MkdirTemp("", standInFolder)
	}
	return s.standIns, err
}

func (s *Server) writeStandIns() (env []string, err error) {
	darn := s.config.Executable
	if darn == "" {
		if darn, err = os.Executable(); err != nil {
			return nil, err
		}
	}
	folder, err := s.folder()
	if err != nil {
		return nil, err
	}
	// Earlier stand-ins may still be running.
	if folder, err = os.MkdirTemp(folder, ""); err != nil {
		return nil, err
	}
	own := withoutStandIns(s.env)
	path, err := system.Current.Alias(folder, manager.Name, darn, StandInCommand, asManager, s.url, folder, own[manager.Variable])
	if err != nil {
		return nil, err
	}
	env = []string{manager.Variable + "=" + path, "PATH=" + folder + string(filepath.ListSeparator) + own["PATH"]}
	for _, kind := range manager.Drivers {
		if actual := installed(kind, own); actual != "" {
			if path, err = system.Current.Alias(folder, kind.Name, darn, StandInCommand, asDriver, s.url, actual); err != nil {
				return nil, err
			}
			// In Python the variable also wins over a path that the suite gives.
			env = append(env, kind.Variable+"="+path)
		}
	}
	return env, nil
}

// withoutStandIns is an environment as it would be without darn.
func withoutStandIns(env settings.Env) settings.Env {
	isStandIn := func(path string) bool { return strings.Contains(path, standInFolder) }
	own := maps.Clone(env)
	own["PATH"] = strings.Join(slices.DeleteFunc(filepath.SplitList(env["PATH"]), isStandIn), string(filepath.ListSeparator))
	maps.DeleteFunc(own, func(name, value string) bool { return strings.HasPrefix(name, "SE_") && isStandIn(value) })
	return own
}

// StandIn acts as a browser's driver or as Selenium Manager. Its arguments are those that Env
// gave the stand-in, and then the client's own.
func StandIn(ctx context.Context, args, env []string, stdout, stderr io.Writer) error {
	switch {
	case len(args) >= 3 && args[0] == asDriver:
		return playDriver(ctx, args[1], args[2], args[3:], env, stdout, stderr)
	case len(args) >= 4 && args[0] == asManager:
		search := manager.Search{Env: withoutStandIns(settings.NewEnv(env)), Language: manager.Option(args, "--language-binding"), Near: system.CallerFolders(), Scratch: args[2]}
		if search.Env[manager.Variable] = args[3]; args[3] == "" {
			delete(search.Env, manager.Variable)
		}
		return playManager(ctx, args[1], search, args[4:], stdout, stderr)
	}
	return errors.New("this command is for the programs that `darn heal` puts on PATH")
}

// playManager lets the real Selenium Manager choose and fetch the driver, and then gives the client the path of a
// stand-in for that driver.
func playManager(ctx context.Context, proxyURL string, search manager.Search, args []string, stdout, stderr io.Writer) error {
	output, failure := search.Run(ctx, args, stderr)
	kind, known := manager.DriverFor(manager.Option(args, "--browser"))
	if actual := manager.Read(output).Driver; failure == nil && known && actual != "" {
		standIn, err := standInFor(search.Scratch, kind.Name, proxyURL, actual)
		if err != nil {
			return err
		}
		if output, err = manager.WithDriver(output, standIn); err != nil {
			return err
		}
	}
	_, err := stdout.Write(output)
	return cmp.Or(failure, err)
}

// standInFor returns the stand-in for one driver. Clients that ask side by side get the same one.
func standInFor(folder, name, proxyURL, actual string) (string, error) {
	dir := filepath.Join(folder, fmt.Sprintf("%.8x", sha256.Sum256([]byte(actual))))
	path := filepath.Join(dir, system.Current.Program(name))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	darn, err := os.Executable()
	if err != nil {
		return "", err
	}
	draft, err := os.MkdirTemp(folder, "")
	if err != nil {
		return "", err
	}
	if _, err := system.Current.Alias(draft, name, darn, StandInCommand, asDriver, proxyURL, actual); err != nil {
		return "", err
	}
	_ = os.Rename(draft, dir) // It fails if another client was sooner.
	_, err = os.Stat(path)
	return path, err
}

// playDriver runs the real driver, in the suite's environment, on another port, and has the
// proxy answer on the one that the suite chose.
func playDriver(ctx context.Context, proxyURL, actual string, args, env []string, stdout, stderr io.Writer) error {
	port, rest := cutPort(args)
	if port == 0 {
		// Such as --version, which a client may ask before it trusts a driver.
		process := exec.CommandContext(ctx, actual, args...)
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
