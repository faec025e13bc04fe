package proxy

import (
	"os/exec"
	"syscall"
)

// dieWithParent ends a driver whose stand-in is killed, as the suite meant to kill the driver.
func dieWithParent(process *exec.Cmd) {
	process.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
}
