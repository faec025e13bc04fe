package system

import (
	"context"
	"os/exec"
	"path/filepath"
)

// Shell returns a command that has the system's shell run a line, exactly as it was written.
func Shell(ctx context.Context, line string) *exec.Cmd { return shell(ctx, line) }

// cmdLine is the whole command line of cmd.exe, which does not read Go's \" for a quotation mark.
// With /s it takes off the outer pair and leaves the rest alone, and with /d it runs no start-up script.
func cmdLine(line string) string { return `cmd.exe /d /s /c "` + line + `"` }

// Group is a program and all the processes that it starts. The terminal's Ctrl-C does not reach them, so darn
// decides when they end.
type Group struct{ native }

// NewGroup prepares a command that has not started. Start it through the group, and always end with Kill.
func NewGroup(command *exec.Cmd) *Group { return &Group{native{command: command}} }

// Start starts the program.
func (g *Group) Start() error { return g.start() }

// Interrupt asks every process to end, which test frameworks answer by running their
// teardowns. Windows has no such request, so there it is Kill.
func (g *Group) Interrupt() error { return g.interrupt() }

// Kill ends every process that is left. It may be called again.
func (g *Group) Kill() { g.kill() }

// StartTied starts a program so that it and its children end when kill is called,
// or when darn does, however darn ends. It takes the program's standard input.
func StartTied(command *exec.Cmd) (kill func(), err error) { return startTied(command) }

// CallerFolders are the folders of the program that started this one, as far as the system tells.
func CallerFolders() (dirs []string) {
	for _, program := range callers() {
		if dir, err := filepath.Abs(filepath.Dir(program)); err == nil && filepath.Base(program) != program {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// AcceptEscapes readies a terminal for colours and cursor moves, and reports whether it takes them.
func AcceptEscapes(terminal uintptr) bool { return acceptEscapes(terminal) }
