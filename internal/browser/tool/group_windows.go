package tool

import (
	"os/exec"
	"strconv"
	"syscall"
)

// StartGroup starts a program so that it and its children end when kill is called.
func StartGroup(command *exec.Cmd) (kill func(), err error) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	return func() {
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid)).Run() // It fails only if none is left.
	}, command.Start()
}
