//go:build unix

package tool

import (
	"os/exec"
	"syscall"
)

// guard runs a program, and kills their process group when the program ends or
// when standard input closes.
const guard = `exec 3<&0; (read -r _ <&3; kill -9 0) & "$@" 3<&-; kill -9 0`

// StartGroup starts a program so that it and its children end when kill is called,
// or when darn does, however darn ends.
func StartGroup(command *exec.Cmd) (kill func(), err error) {
	command.Path, command.Args = "/bin/sh", append([]string{"sh", "-c", guard, "sh", command.Path}, command.Args[1:]...)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	return func() { _ = lifeline.Close() }, command.Start()
}
