package system

import (
	"errors"
	"syscall"
	"time"
)

// The errors with which Windows refuses a file that another process is using.
const (
	accessDenied     = syscall.Errno(5)
	sharingViolation = syscall.Errno(32)
)

// busyWait outlasts a reader or a virus scanner, and is short enough for a file that is really forbidden.
const busyWait = 2 * time.Second

// WhenFree runs a file operation. On Windows it retries for a while if another process, such as a virus scanner,
// has the file open.
func (o OS) WhenFree(do func() error) error {
	for deadline := time.Now().Add(busyWait); ; time.Sleep(5 * time.Millisecond) {
		err := do()
		if busy := errors.Is(err, accessDenied) || errors.Is(err, sharingViolation); o != Windows || !busy || time.Now().After(deadline) {
			return err
		}
	}
}
