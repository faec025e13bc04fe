//go:build !linux

package proxy

import "os/exec"

// dieWithParent can be asked of Linux only.
func dieWithParent(*exec.Cmd) {}
