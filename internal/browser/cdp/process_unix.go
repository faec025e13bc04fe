//go:build unix

package cdp

import (
	"os"
	"os/exec"
	"syscall"
)

// prepare hands the browser its pipes, as descriptors 3 and 4, and puts it in a
// process group of its own, out of reach of the terminal's Ctrl-C.
func prepare(cmd *exec.Cmd, in, out *os.File) error {
	cmd.ExtraFiles = []*os.File{in, out}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return nil
}

// killGroup ends the whole group, because the command is often a wrapper script.
func killGroup(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL) // It fails only if none is left.
}

// smallSharedMemory is true in containers, whose usual 64 MB makes tabs crash.
func smallSharedMemory() bool {
	var fs syscall.Statfs_t
	return syscall.Statfs("/dev/shm", &fs) == nil && float64(fs.Bavail)*float64(fs.Bsize) < 1<<30
}
