package main

import (
	"bufio"
	"cmp"
	"flag"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/darn/darn/internal/settings"
)

var fromClone = flag.Bool("clone", false, "follow the tutorial from a new clone of the last commit, and build and install what it says to")

// TestTutorial follows docs/tutorial.md as a reader would. The first line of each code block says what to do with it:
//
//	sh                  run the commands, which must succeed
//	sh fails            run them, and expect exit code 1
//	sh shop             restart the shop with this command
//	sh installs         run them only with -clone, since they take minutes and need the network
//	sh untested         leave them out: they need a person
//	markdown save PATH  write the block to that file
//	anything else       find each line, in order, in what the last commands printed; "…" stands for lines left out
func TestTutorial(t *testing.T) {
	home := t.TempDir()
	r := &reader{T: t, dir: home, home: home, env: []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home}}
	if *fromClone {
		r.clone()
	}
	defer r.stopShop()
	for _, block := range readPage(t, "docs/tutorial.md").blocks {
		path, saves := strings.CutPrefix(block.info, "markdown save ")
		switch {
		case saves:
			r.must(os.WriteFile(filepath.Join(r.dir, path), []byte(block.text), 0o644))
		case block.info == "sh", block.info == "sh installs" && *fromClone:
			r.run(block.text, 0)
		case block.info == "sh fails":
			r.run(block.text, 1)
		case block.info == "sh shop":
			r.startShop(block.text)
		case !strings.HasPrefix(block.info, "sh "):
			r.expect(block.text)
		}
	}
	if !strings.Contains(r.printed, "1 passed") {
		t.Errorf("the tutorial should end with a passing test, and ends with:\n%s", r.printed)
	}
}

// A reader has a terminal, and the shop running in a second one.
type reader struct {
	*testing.T
	home, dir string
	env       []string
	printed   string
	shop      *exec.Cmd
	// port is a free one, which stands for the tutorial's.
	port string
}

func (r *reader) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// clone starts the reader in a new clone, with empty caches. The machine's variables stay, since they may name a mirror of the packages.
func (r *reader) clone() {
	repository, err := os.Getwd()
	r.must(err)
	// Go's module cache is read-only unless it is told otherwise, and could not be cleaned up.
	r.env = append(os.Environ(), "HOME="+r.home, "GOPATH=", "GOCACHE=", "GOMODCACHE=", "GOFLAGS=-modcacherw", "REPOSITORY="+repository)
	r.run(`git clone --quiet "$REPOSITORY" darn && cd darn`+"\n", 0)
}

// run runs commands in a new shell, which begins with the folder and the variables that the last one ended with.
func (r *reader) run(commands string, wantExit int) {
	script := "trap 'env -0 > ~/.last-env' EXIT\n" + strings.ReplaceAll(commands, ":8123", ":"+r.port)
	shell := exec.CommandContext(r.Context(), "bash", "-ec", script)
	shell.Dir, shell.Env = r.dir, r.env
	printed, err := shell.CombinedOutput()
	if r.printed = string(printed); shell.ProcessState.ExitCode() != wantExit {
		r.Fatalf("%swant exit code %d, got %v:\n%s", commands, wantExit, err, printed)
	}
	env, err := os.ReadFile(filepath.Join(r.home, ".last-env"))
	r.must(err)
	r.env = strings.Split(strings.TrimSuffix(string(env), "\x00"), "\x00")
	r.dir = settings.NewEnv(r.env)["PWD"]
}

func (r *reader) expect(excerpt string) {
	rest := r.printed
	for line := range strings.Lines(excerpt) {
		if line = strings.TrimSpace(line); line == "…" {
			continue
		}
		var found bool
		if _, rest, found = strings.Cut(rest, line); !found {
			r.Fatalf("the tutorial shows %q, but the output is:\n%s", line, r.printed)
		}
	}
}

func (r *reader) startShop(command string) {
	r.stopShop()
	shop := exec.CommandContext(r.Context(), "bash", "-c", "exec "+strings.TrimSpace(command)+" --port "+cmp.Or(r.port, "0"))
	shop.Dir, shop.Env, shop.Stderr = r.home, r.env, r.Output()
	out, err := shop.StdoutPipe()
	r.must(err)
	r.must(shop.Start())
	r.shop = shop
	line, err := bufio.NewReader(out).ReadString('\n')
	r.must(err)
	address, err := url.Parse(strings.TrimSpace(line))
	r.must(err)
	r.port = address.Port()
}

// stopShop presses Ctrl-C, after which the shop must exit with 0.
func (r *reader) stopShop() {
	if shop := r.shop; shop != nil {
		r.shop = nil
		r.must(shop.Process.Signal(os.Interrupt))
		r.must(shop.Wait())
	}
}
