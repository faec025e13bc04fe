package cdp

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// prepare hands the browser its pipes, as inherited handles, and puts it in a
// process group of its own, out of reach of the console's Ctrl-C.
func prepare(cmd *exec.Cmd, in, out *os.File) error {
	handles := []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}
	for _, h := range handles {
		if err := syscall.SetHandleInformation(h, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return fmt.Errorf("share a pipe: %w", err)
		}
	}
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1]))
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP, AdditionalInheritedHandles: handles}
	return nil
}

// killGroup ends the browser, whose children exit with it.
func killGroup(p *os.Process) {
	_ = p.Kill() // It fails only if the browser has gone.
}

func smallSharedMemory() bool { return false }
