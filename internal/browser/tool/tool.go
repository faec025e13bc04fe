// Package tool finds, installs and runs the programs that back ends depend on.
package tool

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// CacheDir is where one of the things that "darn init-browser" installs is kept.
func CacheDir(name string) string {
	root := os.Getenv("DARN_CACHE_DIR")
	if root == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			// With no home, the project's own folder is safer than one that others can write to.
			cache = ".darn"
		}
		root = filepath.Join(cache, "darn")
	}
	if absolute, err := filepath.Abs(root); err == nil {
		root = absolute
	}
	return filepath.Join(root, name)
}

// First returns the first of the names and paths that is a program, or "".
func First(candidates ...string) string {
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	return ""
}

// Version returns the first line that a program prints for --version, up to any bracket.
func Version(ctx context.Context, path string) (string, error) {
	command := exec.CommandContext(ctx, path, "--version")
	command.WaitDelay = time.Second
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("ask %s for its version: %w", path, err)
	}
	line, _, _ := strings.Cut(string(output), "\n")
	line, _, _ = strings.Cut(line, " (")
	return strings.TrimSpace(line), nil
}

// Recipe is a way to install something.
type Recipe struct {
	// What names it for the user.
	What string
	// Commands are run in order, between First and Then where those are set.
	Commands    [][]string
	First, Then func() error
}

// NPM is the command that installs a package into dir, with none of its scripts run.
func NPM(dir, pkg string) []string {
	return []string{"npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error", pkg}
}

// Follow installs, and copies what the commands say to output.
func (r Recipe) Follow(ctx context.Context, output io.Writer) error {
	if r.First != nil {
		if err := r.First(); err != nil {
			return err
		}
	}
	for _, words := range r.Commands {
		if First(words[0]) == "" {
			return fmt.Errorf("installing %s takes %s, which is not on PATH", r.What, words[0])
		}
		command := exec.CommandContext(ctx, words[0], words[1:]...)
		command.Stdout, command.Stderr, command.WaitDelay = output, output, time.Second
		if err := command.Run(); err != nil {
			return fmt.Errorf("%s could not install %s: %w", words[0], r.What, err)
		}
	}
	if r.Then == nil {
		return nil
	}
	return r.Then()
}
