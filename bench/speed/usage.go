//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// usage is what one run cost, in seconds and megabytes.
type usage struct {
	wall, cpu float64
	// memory is the peak of the whole process tree, as the sum of its proportional set sizes. own is the peak resident
	// size of the command alone.
	memory, own float64
	// private is the command's peak anonymous memory. It leaves out the pages of the executable, which the system can
	// drop and read again.
	private float64
}

// Reading a browser's memory map takes milliseconds, so it is sampled less often.
const (
	ownTick  = 20 * time.Millisecond
	treeTick = 400 * time.Millisecond
)

// adoptOrphans makes the browsers that a command leaves behind our children, so that their CPU time is counted.
func adoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

func childrenCPU() float64 {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &used) // It fails only on bad arguments.
	return time.Duration(used.Utime.Nano() + used.Stime.Nano()).Seconds()
}

// measure runs a command, which must succeed.
func (b *bench) measure(cmd *exec.Cmd) (usage, error) {
	var used usage
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	cpu, started := childrenCPU(), time.Now()
	if err := cmd.Start(); err != nil {
		return used, err
	}
	ended := make(chan error)
	go func() {
		err := cmd.Wait()
		used.wall = time.Since(started).Seconds()
		ended <- err
	}()
	own, tree := time.Tick(ownTick), time.Tick(treeTick)
	for {
		select {
		case <-own:
			used.own = max(used.own, megabytes(cmd.Process.Pid, "status", "VmHWM:"))
			used.private = max(used.private, megabytes(cmd.Process.Pid, "status", "RssAnon:"))
		case <-tree:
			used.memory = max(used.memory, b.treeMemory(os.Getpid()))
		case err := <-ended:
			b.reapOrphans()
			used.cpu = childrenCPU() - cpu
			if err != nil {
				err = fmt.Errorf("%s: %w\n%s", cmd, err, output.Bytes()[max(0, output.Len()-4000):])
			}
			return used, err
		}
	}
}

func (b *bench) reapOrphans() {
	for orphans := b.children(os.Getpid()); len(orphans) > 0; orphans = b.children(os.Getpid()) {
		// Either call fails only if the process has gone.
		_ = syscall.Kill(orphans[0], syscall.SIGKILL)
		_, _ = syscall.Wait4(orphans[0], nil, 0, nil)
	}
}

func (b *bench) children(parent int) (pids []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", parent))
	for _, list := range lists {
		text, _ := os.ReadFile(list) // A thread may end at any time.
		for field := range strings.FieldsSeq(string(text)) {
			if pid, err := strconv.Atoi(field); err == nil && !b.aside[pid] {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

func (b *bench) treeMemory(parent int) (sum float64) {
	for _, pid := range b.children(parent) {
		sum += megabytes(pid, "smaps_rollup", "Pss:") + b.treeMemory(pid)
	}
	return sum
}

// megabytes reads a size from a file of /proc, or gives 0 for a process that has ended.
func megabytes(pid int, file, key string) float64 {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
	_, rest, _ := strings.Cut(string(text), "\n"+key)
	var kibibytes float64
	_, _ = fmt.Sscan(rest, &kibibytes)
	return kibibytes * 1024 / 1e6
}
