// Package system holds what differs between Linux, macOS and Windows. Conventions, such as file names and quoting,
// are methods of OS, so that they can be tested on any system. Only system calls are in files with build
// constraints.
package system

import (
	"cmp"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// OS is an operating system, as Go names it.
type OS string

// The systems that darn is built for.
const (
	Linux   OS = "linux"
	Mac     OS = "darwin"
	Windows OS = "windows"
)

// Current is the system that darn runs on. Only tests change it.
var Current = OS(runtime.GOOS)

// Variable normalises the name of an environment variable for use as a map key. Windows ignores case, so there
// Path becomes PATH.
func (o OS) Variable(name string) string {
	if o == Windows {
		return strings.ToUpper(name)
	}
	return name
}

// Environment reads NAME=value entries, of which the last wins. Its keys are spelt by Variable.
func (o OS) Environment(entries []string) map[string]string {
	env := map[string]string{}
	for _, entry := range entries {
		if name, value, ok := strings.Cut(entry, "="); ok && name != "" {
			env[o.Variable(name)] = value
		}
	}
	return env
}

// Home is the user's folder, or "". Git Bash sets HOME too, but the programs of Windows do not go by it.
func (o OS) Home(env map[string]string) string {
	if o == Windows {
		return cmp.Or(env["USERPROFILE"], env["HOME"])
	}
	return env["HOME"]
}

// Program is the file name of a compiled program.
func (o OS) Program(name string) string {
	if o == Windows {
		return name + ".exe"
	}
	return name
}

// LookPath finds the first of the programs on the PATH of env, or returns "". It
// leaves out relative folders, which would mean something else after a change of folder.
func LookPath(env map[string]string, names ...string) string {
	for _, name := range names {
		for _, dir := range filepath.SplitList(env["PATH"]) {
			if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil && filepath.IsAbs(dir) {
				return path
			}
		}
	}
	return ""
}

// Pythons are the names of Python on PATH, the usual one first.
func (o OS) Pythons() []string {
	if o == Windows {
		// On Windows python3 usually just opens the Microsoft Store, and Python's installer adds only py to PATH.
		return []string{"python", "py", "python3"}
	}
	return []string{"python3", "python"}
}

// InVenv is the path of a program in a Python virtual environment.
func (o OS) InVenv(venv, name string) string {
	if o == Windows {
		return filepath.Join(venv, "Scripts", name+".exe")
	}
	return filepath.Join(venv, "bin", name)
}

// VenvAdvice is what to type to make a virtual environment and install into it, a command to
// a line. Windows PowerShell has no &&.
func (o OS) VenvAdvice(venv string, install ...string) string {
	pip := o.Typed(append([]string{o.InVenv(venv, "pip"), "install"}, install...)...)
	if o == Windows {
		return o.Typed("py", "-m", "venv", venv) + "\n" + strings.ReplaceAll(pip, "/", `\`)
	}
	return o.Typed("python3", "-m", "venv", venv) + " && " + pip
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:=+-]+$`)

// Typed writes a command as a person would type it into the system's shell.
func (o OS) Typed(words ...string) string {
	typed := make([]string, len(words))
	for i, word := range words {
		switch {
		case plainWord.MatchString(word), o == Windows && plainWord.MatchString(strings.ReplaceAll(word, `\`, "/")):
			typed[i] = word
		case o == Windows:
			typed[i] = `"` + word + `"` // No path has a quotation mark in it there.
		default:
			typed[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(typed, " ")
}

// HasScreen reports whether a window could be shown.
func (o OS) HasScreen(env map[string]string) bool {
	return o == Mac || o == Windows || env["DISPLAY"] != "" || env["WAYLAND_DISPLAY"] != ""
}

// Opener is the command that shows a file or an address in the user's browser.
func (o OS) Opener() []string {
	switch o {
	case Mac:
		return []string{"open"}
	case Windows:
		return []string{"rundll32", "url.dll,FileProtocolHandler"}
	}
	return []string{"xdg-open"}
}
