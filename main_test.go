package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"darn": main}) }

// TestCommands runs each script in a folder of its own, whose site/ is served at $URL.
func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			server := httptest.NewServer(site(env.WorkDir))
			env.Defer(func() { server.CloseClientConnections(); server.Close() })
			env.Setenv("URL", server.URL)
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".tmp"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "json": jsonField, "signal": signalDarn, "nowhere": nowhere,
			"nobrowser": noBrowser, "replace": replace, "changed": changed, "mode": mode,
		},
	})
}

// site serves files, and a few routes through which scripts see what the browser did.
func site(work string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(filepath.Join(work, "site"))))
	// /create succeeds once, until the file that it makes is removed.
	mux.HandleFunc("/create", func(w http.ResponseWriter, _ *http.Request) {
		file, err := os.OpenFile(filepath.Join(work, "created"), os.O_CREATE|os.O_EXCL, 0o644)
		if err != nil {
			fmt.Fprint(w, "<!doctype html><p>That name is taken</p>")
			return
		}
		defer file.Close()
		fmt.Fprint(w, "<!doctype html><p>Created</p>")
	})
	// /hang makes the file "reached" and never answers.
	mux.HandleFunc("/hang", func(_ http.ResponseWriter, r *http.Request) {
		_ = os.WriteFile(filepath.Join(work, "reached"), nil, 0o644)
		<-r.Context().Done()
	})
	mux.HandleFunc("/headers", func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "ann" || password != "gate-pass-77" {
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		fmt.Fprintf(w, "<!doctype html><p>Team %s</p><script>document.write(`<p>${innerWidth} ${navigator.language} ${Intl.DateTimeFormat().resolvedOptions().timeZone}`)</script>", r.Header.Get("X-Team"))
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	})
}

func checkExit(ts *testscript.TestScript, err error, want string) {
	code := 0
	var exit *exec.ExitError
	if errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != want {
		ts.Fatalf("exit code %d, want %s", code, want)
	}
}

// exits CODE PROGRAM ARGS... runs a program and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	checkExit(ts, ts.Exec(args[1], args[2:]...), args[0])
}

// json PATH PATTERN checks that standard output is exactly one object, and matches one of its values whole.
func jsonField(ts *testscript.TestScript, negated bool, args []string) {
	var object map[string]any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &object))
	var value any = object
	for part := range strings.SplitSeq(args[0], ".") {
		list, _ := value.([]any)
		fields, _ := value.(map[string]any)
		value = fields[part]
		if at, err := strconv.Atoi(part); err == nil && at < len(list) {
			value = list[at]
		}
	}
	if regexp.MustCompile(`(?s)^(?:`+args[1]+`)$`).MatchString(fmt.Sprint(value)) == negated {
		ts.Fatalf("%s is %v", args[0], value)
	}
}

func eventually(ts *testscript.TestScript, what string, holds func() bool) {
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatalf("gave up waiting for %s", what)
		}
	}
}

// signal NAME CODE ARGS... starts darn, signals it once its browser reaches /hang, and checks its exit code.
func signalDarn(ts *testscript.TestScript, _ bool, args []string) {
	_ = os.Remove(ts.MkAbs("reached"))
	command := exec.Command("darn", args[2:]...)
	command.Dir, command.Stdout, command.Stderr = ts.MkAbs("."), ts.Stdout(), ts.Stderr()
	for _, name := range []string{"PATH", "HOME", "TMPDIR"} {
		command.Env = append(command.Env, name+"="+ts.Getenv(name))
	}
	// Tests started with nohup ignore hangups, and darn would inherit that. It does not inherit a handler.
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	defer signal.Stop(hangups)
	ts.Check(command.Start())
	defer func() { _ = command.Process.Kill() }()
	eventually(ts, "the browser to reach /hang", func() bool {
		_, err := os.Stat(ts.MkAbs("reached"))
		return err == nil
	})
	if !browserRuns(ts) {
		ts.Fatalf("the browser's processes cannot be seen")
	}
	ts.Check(command.Process.Signal(map[string]syscall.Signal{"INT": syscall.SIGINT, "TERM": syscall.SIGTERM, "HUP": syscall.SIGHUP, "KILL": syscall.SIGKILL}[args[0]]))
	checkExit(ts, command.Wait(), args[1])
}

// browserRuns looks for a process whose profile is in the script's temporary folder.
func browserRuns(ts *testscript.TestScript) bool {
	mark := []byte(ts.Getenv("TMPDIR"))
	if runtime.GOOS != "linux" {
		listing, err := exec.Command("ps", "-A", "-ww", "-o", "args=").Output()
		ts.Check(err)
		return bytes.Contains(listing, mark)
	}
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	return slices.ContainsFunc(paths, func(path string) bool {
		line, _ := os.ReadFile(path)
		return bytes.Contains(line, mark)
	})
}

// nobrowser checks that the script's browser has ended.
func noBrowser(ts *testscript.TestScript, _ bool, _ []string) {
	eventually(ts, "the browser to end", func() bool { return !browserRuns(ts) })
}

// nowhere TEXT... checks that no output, file or file name holds any TEXT, apart from .env.
func nowhere(ts *testscript.TestScript, _ bool, texts []string) {
	check := func(place, content string) {
		for _, text := range texts {
			if strings.Contains(strings.ToLower(content), strings.ToLower(text)) {
				ts.Fatalf("%s holds %q", place, text)
			}
		}
	}
	check("stdout", ts.ReadFile("stdout"))
	check("stderr", ts.ReadFile("stderr"))
	ts.Check(filepath.WalkDir(ts.MkAbs("."), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && entry.Name() != ".env" {
			check(path, path+"\n"+ts.ReadFile(path))
		}
		return err
	}))
}

// replace FILE OLD NEW edits a file.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o644))
}

// changed OLD NEW PATTERN checks that two files differ, and only in lines that match.
func changed(ts *testscript.TestScript, _ bool, args []string) {
	before, after := strings.Split(ts.ReadFile(args[0]), "\n"), strings.Split(ts.ReadFile(args[1]), "\n")
	if len(before) != len(after) || slices.Equal(before, after) {
		ts.Fatalf("the files are the same, or differ in length: %d and %d lines", len(before), len(after))
	}
	for i, line := range after {
		if line != before[i] && !regexp.MustCompile(args[2]).MatchString(line) {
			ts.Fatalf("line %d changed to %s", i+1, line)
		}
	}
}

// mode FILE OCTAL checks a file's permissions.
func mode(ts *testscript.TestScript, _ bool, args []string) {
	info, err := os.Stat(ts.MkAbs(args[0]))
	ts.Check(err)
	if got := fmt.Sprintf("%o", info.Mode().Perm()); got != args[1] {
		ts.Fatalf("%s has mode %s", args[0], got)
	}
}
