package model

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Options say how to build a suite.
type Options struct {
	Target string
	// Dir is the project's folder, and Earlier is what it already holds.
	Dir      string
	Earlier  *Suite
	BaseURL  string
	Vars     map[string]string
	Accounts plan.Accounts
	Env      func(string) (string, bool)
	// Stored reports whether the project's .env sets a name, and whether to this value.
	Stored func(name, value string) (set, same bool)
	// ReservedMember reports whether the target's language or base class already uses a name, so that a page member
	// cannot have it. ReservedLocal does the same for variables and parameters.
	ReservedMember, ReservedLocal func(string) bool
	// ReservedIfUpgraded, if it is set, replaces ReservedMember when the suite is Upgraded.
	ReservedIfUpgraded func(string) bool
	// Plain leaves out flows, examples and components, for a project that has a layout of its own.
	Plain bool
	// Refuse says why the target cannot express an action, or returns "".
	Refuse func(plan.Action) string
}

// Result is a suite with what has to be saved beside its code.
type Result struct {
	Suite *Suite
	// Features are those of Suite that were built from the given specs.
	Features []*Feature
	// Passwords are those that the specs write out, by the environment variable that now holds each.
	Passwords map[string]string
	// Uploads are files to copy, by their path in the project.
	Uploads map[string][]byte
}

// builder holds what all the specs of one export share.
type builder struct {
	Options
	Result
	// secretNames are the environment variables that the specs already read. A written-out password cannot take one.
	secretNames map[string]bool
	// pages are by their names in the plan.
	pages map[string]*pageBuilder
	// atTop is the result of controlsAtTop, and wrongPasswords of the function of that name.
	atTop          map[placeOnPage]map[string]bool
	wrongPasswords map[string]bool
	// inPaths is the result of dataInPaths.
	inPaths map[string]string
	// shared is the result of sharedLocators.
	shared map[string]bool
}

// Build adds specs to the earlier suite. A spec that was exported before replaces its own tests. The pages, members and
// flows that other specs use keep their names and meanings.
func Build(specs []*plan.Spec, opts Options) (*Result, error) {
	if opts.Earlier.Upgraded && opts.ReservedIfUpgraded != nil {
		opts.ReservedMember = opts.ReservedIfUpgraded
	}
	b := &builder{Options: opts, secretNames: map[string]bool{}, pages: map[string]*pageBuilder{}}
	b.Passwords, b.Uploads = map[string]string{}, map[string][]byte{}
	specs, features := b.claimFeatures(specs)
	b.Plain, b.atTop, b.wrongPasswords = b.Plain || b.Earlier.Upgraded, controlsAtTop(specs), wrongPasswords(specs, b.Accounts)
	if !b.Earlier.Upgraded {
		b.inPaths, b.shared = dataInPaths(specs), sharedLocators(specs)
	}
	b.Suite = b.Earlier.narrowed(slices.DeleteFunc(slices.Clone(features), func(f *Feature) bool { return slices.Contains(b.Features, f) }))
	for _, feature := range b.Suite.Features {
		for _, name := range feature.Secrets {
			b.secretNames[name] = true
		}
	}
	for _, spec := range specs {
		for _, name := range secretsOf(spec) {
			b.secretNames[name] = true
		}
	}
	for i, spec := range specs {
		if err := b.feature(spec, b.Features[i]); err != nil {
			return nil, err
		}
	}
	b.Suite = b.Suite.narrowed(features)
	b.Suite.sort()
	return &b.Result, b.Suite.Check()
}

// claimFeatures gives each distinct spec an empty feature. One that was exported before keeps its name and its
// position. It returns the distinct specs, and all the suite's features.
func (b *builder) claimFeatures(specs []*plan.Spec) (distinct []*plan.Spec, all []*Feature) {
	all = slices.Clone(b.Earlier.Features)
	for _, spec := range specs {
		feature := &Feature{Target: b.Target, Spec: b.relative(spec.Path)}
		at := slices.IndexFunc(all, func(f *Feature) bool { return f.Target == b.Target && f.Spec == feature.Spec })
		switch {
		case at >= 0 && slices.Contains(b.Features, all[at]):
			continue
		case at >= 0:
			feature.Name, all[at] = all[at].Name, feature
		default:
			base := strings.TrimSuffix(filepath.Base(spec.Path), filepath.Ext(spec.Path))
			feature.Name = pick(func(name string) bool {
				return slices.ContainsFunc(all, func(f *Feature) bool { return alike(f.Name, name) && (f.Target == b.Target || f.Spec != feature.Spec) })
			}, snake(base, "spec"))
			all = append(all, feature)
		}
		distinct, b.Features = append(distinct, withAccounts(spec, b.Accounts)), append(b.Features, feature)
	}
	return distinct, all
}

// relative returns a spec's path from the project's folder, which is the same from any working directory and on any
// machine.
func (b *builder) relative(path string) string {
	dir, errDir := filepath.Abs(b.Dir)
	full, errPath := filepath.Abs(path)
	if rel, err := filepath.Rel(dir, full); errors.Join(errDir, errPath, err) == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}

// featureBuilder holds what the scenarios of one spec share.
type featureBuilder struct {
	*builder
	spec        *plan.Spec
	feature     *Feature
	passwords   passwords
	tests       map[string]*testBuilder
	uploaded    map[string]string
	identifiers map[string]string
}

func (b *builder) feature(spec *plan.Spec, feature *Feature) error {
	if len(spec.Scenarios) == 0 {
		return &plan.InputError{File: spec.Path, Message: "there is no scenario to export"}
	}
	f := &featureBuilder{builder: b, spec: spec, feature: feature, tests: map[string]*testBuilder{}, uploaded: map[string]string{}, identifiers: map[string]string{}}
	f.passwords = findPasswords(spec, b.Vars, b.Env, b.wrongPasswords)
	feature.Title = f.passwords.redact(cmp.Or(spec.Title, Words(feature.Name)))
	if err := f.profile(); err != nil {
		return &plan.InputError{File: spec.Path, Message: err.Error()}
	}
	for _, scenario := range spec.Scenarios {
		if err := f.test(scenario); err != nil {
			return err
		}
	}
	for _, test := range f.tests {
		test.dropUnused()
	}
	if !b.Plain {
		f.foldExamples()
	}
	slices.Sort(feature.Secrets)
	feature.Secrets = slices.Compact(feature.Secrets)
	return nil
}
