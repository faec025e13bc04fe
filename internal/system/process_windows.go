package system

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

func shell(ctx context.Context, line string) *exec.Cmd {
	command := exec.CommandContext(ctx, cmp.Or(os.Getenv("ComSpec"), "cmd.exe"))
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: cmdLine(line)}
	return command
}

// native is a job, whose processes Windows ends when its handle closes, as it does when darn dies.
type native struct {
	command *exec.Cmd
	mu      sync.Mutex
	job     windows.Handle
}

func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_BREAKAWAY_OK
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return 0, errors.Join(err, windows.CloseHandle(job))
	}
	return job, nil
}

func (g *Group) start() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	job, err := newJob()
	if err != nil {
		return fmt.Errorf("make a job: %w", err)
	}
	if g.command.SysProcAttr == nil {
		g.command.SysProcAttr = &syscall.SysProcAttr{}
	}
	// The process starts suspended until it is in the job. Otherwise it could start a child outside the job first.
	g.command.SysProcAttr.CreationFlags |= windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED
	if err := g.command.Start(); err != nil {
		_ = windows.CloseHandle(job)
		return err
	}
	g.job = job
	var resumed error
	err = g.command.Process.WithHandle(func(process uintptr) {
		// This fails if darn itself is in a job that forbids nesting. The program still runs, but its children
		// cannot be killed.
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
		if status, _, _ := resumeProcess.Call(process); status != 0 {
			resumed = windows.NTStatus(status)
		}
	})
	if err = cmp.Or(err, resumed); err != nil {
		_ = g.command.Process.Kill()
	}
	return err
}

// resumeProcess is needed because Go closes the handle of the first thread.
var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

func (g *Group) interrupt() error {
	g.kill()
	return nil
}

func (g *Group) kill() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.job != 0 {
		// Each fails only if nothing is left.
		_ = windows.TerminateJobObject(g.job, 1)
		_ = windows.CloseHandle(g.job)
		_ = g.command.Process.Kill()
		g.job = 0
	}
}

func startTied(command *exec.Cmd) (kill func(), err error) {
	group := NewGroup(command)
	return group.Kill, group.Start()
}

// acceptEscapes turns on what the classic console leaves off.
func acceptEscapes(terminal uintptr) bool {
	var mode uint32
	console := windows.Handle(terminal)
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
