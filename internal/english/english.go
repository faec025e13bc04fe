// Package english reads test steps written in plain English, and writes them.
package english

import "github.com/darn/darn/internal/plan"

// Error is a clause that was not understood.
type Error struct{ Clause, Reason, Closest string }

func (e *Error) Error() string { return e.Clause + ": " + e.Reason }

// Parse reads one step.
func Parse(line string) ([]plan.Action, error) {
	return nil, &Error{Clause: line, Reason: "no step has this form"}
}

// Split cuts an instruction into step lines.
func Split(instruction string) ([]string, error) { _, err := Parse(instruction); return nil, err }

// Format writes an action as a step.
func Format(action plan.Action) string { return string(action.Verb) }

// FormatTarget writes a target as a step names it.
func FormatTarget(target plan.Target) string { return target.String() }

// Rename changes an element's name in a step.
func Rename(line, oldName, newName string) (string, bool) { return line, false }

// Passwords lists the literal passwords in a step.
func Passwords(line string) []string { return nil }

// ReplaceValue changes a typed value in a step.
func ReplaceValue(line, value, replacement string) (string, bool) { return line, false }
