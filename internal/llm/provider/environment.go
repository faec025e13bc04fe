package provider

import (
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/darn/darn/internal/plan"
)

// Keys lists the providers' credentials that the environment holds, those in custom headers too.
func Keys(env map[string]string) []string {
	var keys []string
	for _, v := range vendors {
		keys = append(keys, strings.TrimSpace(env[v.keyVar]), strings.TrimSpace(env[v.otherKeyVar]))
		for line := range strings.Lines(env[v.headersVar]) {
			if name, value, _ := strings.Cut(line, ":"); plan.NamesCredential(strings.TrimSpace(name)) {
				keys = append(keys, plan.WithoutScheme(strings.TrimSpace(value)))
			}
		}
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}

// owns reports whether a variable is one for the vendor's client.
func (v vendor) owns(name string) bool {
	return slices.ContainsFunc(v.prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// variables picks those for the vendor's client. It leaves out the keys, since darn has chosen one.
func (v vendor) variables(env map[string]string) map[string]string {
	own := map[string]string{}
	for name, value := range env {
		if v.owns(name) && name != v.keyVar && name != v.otherKeyVar && strings.TrimSpace(value) != "" {
			own[name] = strings.TrimSpace(value)
		}
	}
	return own
}

var processEnvironment sync.Mutex

// withVariables calls build with the vendor's environment variables temporarily set to the Config's. The SDKs read only
// the process's environment, which lacks what .env sets.
func withVariables[T any](c Config, build func() T) T {
	processEnvironment.Lock()
	defer processEnvironment.Unlock()
	v := vendorOf(c.Provider)
	defer v.replace(v.replace(c.Variables))
	return build()
}

// replace sets the vendor's part of the process's environment, and returns what it was.
// A variable that the system refuses is left out.
func (v vendor) replace(variables map[string]string) map[string]string {
	before := map[string]string{}
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); v.owns(name) {
			before[name] = value
			_ = os.Unsetenv(name)
		}
	}
	for name, value := range variables {
		_ = os.Setenv(name, value)
	}
	return before
}
