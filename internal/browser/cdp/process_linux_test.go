package cdp

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/darn/darn/internal/browser"
)

// living counts the processes of a group that are not zombies.
func living(group int) (n int) {
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		stat, _ := os.ReadFile(file)
		fields := strings.Fields(string(stat[strings.LastIndex(string(stat), ")")+1:]))
		if len(fields) > 2 && fields[0] != "Z" && fields[2] == strconv.Itoa(group) {
			n++
		}
	}
	return n
}

func TestNothingOutlivesAKilledOwner(t *testing.T) {
	onBoth(t, func(t *testing.T, d *Driver) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		v := &visit{TB: t, ctx: ctx}
		owner := exec.CommandContext(ctx, os.Args[0])
		owner.Env = append(os.Environ(), ownerVariable+"="+d.config.Path)
		output, err := owner.StdoutPipe()
		v.ok(err)
		v.ok(owner.Start())
		var group int
		var dir string
		_, err = fmt.Fscan(output, &group, &dir)
		v.ok(err)
		v.equal(living(group) > 1, true)
		sweepProfiles()
		_, err = os.Stat(filepath.Join(dir, lockFile))
		v.ok(err)

		v.ok(owner.Process.Kill())
		_ = owner.Wait()
		v.until(func() any { return living(group) }, 0)
		sweepProfiles()
		_, err = os.Stat(filepath.Join(dir, lockFile))
		v.fails(err, os.ErrNotExist)
	})
}

func TestAFrozenBrowserIsToldFromAHungPageAndReplaced(t *testing.T) {
	d := New(shell.config)
	t.Cleanup(func() { _ = d.Close() })
	v := open(t, d, site{"/": ``})
	pending := v.hang()
	v.ok(v.tab.(browser.Pinger).Ping(v.ctx))
	v.ok(syscall.Kill(-d.current.process.cmd.Process.Pid, syscall.SIGSTOP))
	v.fails(v.tab.(browser.Pinger).Ping(v.ctx), errFrozen)
	v.fails(<-pending, browser.ErrCrashed)

	// One that freezes between two scenarios fails neither.
	open(t, d, site{"/": ``})
	v.ok(syscall.Kill(-d.current.process.cmd.Process.Pid, syscall.SIGSTOP))
	v = open(t, d, site{"/": `again`})
	v.equal(v.eval(v.main, `document.body.innerText`), "again")
}
