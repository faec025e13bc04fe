package openapi

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
)

// resource is an item of the API that a scenario has made or found, such as one product.
type resource struct {
	// keys are the values of the path parameters that name it. They are nil while obtain is at work on it, which
	// stops a cycle.
	keys []any
	// own is true if the scenario made it, and so may change or delete it.
	own bool
}

// resourcePath is the part of a path that names one resource. For /repos/{owner}/{repo}/issues, item is
// /repos/{owner}/{repo}, collection is /repos, and names are owner and repo.
type resourcePath struct {
	item, collection string
	names            []string
}

func resourcePaths(path string) []resourcePath {
	var all []resourcePath
	segments := strings.Split(path, "/")
	for i := 0; i < len(segments); i++ {
		p := resourcePath{collection: strings.Join(segments[:i], "/")}
		for ; i < len(segments) && parameter.MatchString(segments[i]); i++ {
			for _, name := range parameter.FindAllString(segments[i], -1) {
				p.names = append(p.names, name[1:len(name)-1])
			}
		}
		if len(p.names) > 0 {
			p.item = strings.Join(segments[:i], "/")
			all = append(all, p)
		}
	}
	return all
}

var notLetters = regexp.MustCompile(`[^a-z0-9]+`)

func fold(name string) string { return notLetters.ReplaceAllString(strings.ToLower(name), "") }

func lastSegment(path string) string { return path[strings.LastIndex(path, "/")+1:] }

// noun is the singular of a collection's name.
func (p resourcePath) noun() string {
	name := fold(lastSegment(p.collection))
	for _, ending := range [][2]string{{"ies", "y"}, {"ches", "ch"}, {"shes", "sh"}, {"sses", "ss"}, {"xes", "x"}, {"s", ""}} {
		if stem, ok := strings.CutSuffix(name, ending[0]); ok {
			return stem + ending[1]
		}
	}
	return name
}

// fillPath gives each path parameter that has no value the key of a resource that exists.
func (b *builder) fillPath(o *Operation, values map[string]any) error {
	for _, p := range resourcePaths(o.Path) {
		if !slices.ContainsFunc(p.names, func(name string) bool { return values[name] == nil }) {
			if b.resources[shape(p.item)] == nil {
				b.resources[shape(p.item)] = &resource{}
				for _, name := range p.names {
					b.resources[shape(p.item)].keys = append(b.resources[shape(p.item)].keys, values[name])
				}
			}
			continue
		}
		t, err := b.obtain(o, p)
		if err != nil {
			return err
		}
		for i, name := range p.names {
			if values[name] == nil {
				values[name] = t.keys[i]
			}
		}
	}
	return nil
}

// obtain gets a resource in the first way that works: by creating one, from the user's --var, as the first of a
// list, or from the description's example.
func (b *builder) obtain(o *Operation, p resourcePath) (*resource, error) {
	missing := fmt.Errorf("darn cannot tell where to get {%s}; give it with --var %[1]s=…", p.names[len(p.names)-1])
	key := shape(p.item)
	if t := b.resources[key]; t != nil {
		if t.keys == nil {
			return nil, missing
		}
		return t, nil
	}
	b.resources[key] = &resource{}
	for _, way := range []func(*Operation, resourcePath) *resource{b.create, b.given, b.pick, b.example} {
		steps, cleanup, resources := b.Steps, b.Cleanup, maps.Clone(b.resources)
		if t := way(o, p); t != nil {
			b.resources[key] = t
			return t, nil
		}
		b.Steps, b.Cleanup, b.resources = steps, cleanup, resources
	}
	delete(b.resources, key)
	return nil, missing
}

func (b *builder) given(_ *Operation, p resourcePath) *resource {
	t := &resource{}
	for _, name := range p.names {
		if _, ok := b.Vars[name]; !ok {
			return nil
		}
		t.keys = append(t.keys, remembered("{"+name+"}"))
	}
	return t
}

func (b *builder) example(o *Operation, p resourcePath) *resource {
	t := &resource{}
	for _, name := range p.names {
		value, ok := declaredValue(o.pathSchema(name))
		if !ok {
			return nil
		}
		t.keys = append(t.keys, value)
	}
	return t
}

// creator returns the operation that creates a resource: the POST to its collection, or else another POST that
// returns the same schema.
func (b *builder) creator(p resourcePath) *Operation {
	if o := b.at(http.MethodPost, p.collection); o != nil && o.result() != nil {
		return o
	}
	read := b.at(http.MethodGet, p.item)
	if read == nil || read.result() == nil {
		return nil
	}
	var best *Operation
	for _, o := range b.Operations {
		alike := o.Method == http.MethodPost && o.result() != nil && o.result().Value == read.result().Value
		if alike && lastSegment(o.Path) == lastSegment(p.collection) && (best == nil || strings.Count(o.Path, "{") < strings.Count(best.Path, "{")) {
			best = o
		}
	}
	return best
}

func (b *builder) create(o *Operation, p resourcePath) *resource {
	if !b.AllowWrites {
		return nil
	}
	creator := b.creator(p)
	if creator == nil {
		return b.createInPlace(o, p)
	}
	c, err := b.valid(creator, nil)
	if err != nil {
		return nil
	}
	b.expect(c, creator.success())
	return b.adopt(o, p, creator)
}

// createInPlace makes a resource whose key the client chooses, as with PUT /files/{name}.
func (b *builder) createInPlace(o *Operation, p resourcePath) *resource {
	creator := cmp.Or(b.at(http.MethodPost, p.item), b.at(http.MethodPut, p.item))
	if creator == nil || !slices.Contains(creator.Statuses(), "201") || len(p.names) > 1 || kindOf(o.pathSchema(p.names[0])) != "string" {
		return nil
	}
	t := &resource{keys: []any{b.text("name", o.pathSchema(p.names[0]))}, own: true}
	if b.resources[shape(p.item)] = t; creator != o {
		c, err := b.valid(creator, nil)
		if err != nil {
			return nil
		}
		b.expect(c, creator.success())
	}
	b.dispose(p)
	return t
}

// adopt remembers the keys of the resource that the last step made, and adds its deletion to the clean-up.
func (b *builder) adopt(o *Operation, p resourcePath, creator *Operation) *resource {
	t := b.keysFrom(o, p, "$", flat(creator.result()))
	if t != nil {
		t.own, b.resources[shape(p.item)] = true, t
		b.dispose(p)
	}
	return t
}

func (b *builder) dispose(p resourcePath) {
	remove := b.at(http.MethodDelete, p.item)
	for _, outer := range resourcePaths(p.collection) {
		if t := b.resources[shape(outer.item)]; t != nil && t.own && b.at(http.MethodDelete, outer.item) != nil {
			return // deleting the outer resource deletes this one
		}
	}
	if remove == nil {
		return
	}
	if c, err := b.valid(remove, nil); err == nil {
		request := c.request()
		b.needsLogin = b.needsLogin || remove.secured
		b.Cleanup = slices.Insert(slices.Clone(b.Cleanup), 0, english.Format(plan.Action{Verb: plan.Send, API: &plan.API{Request: &request}}))
	}
}

func (b *builder) pick(o *Operation, p resourcePath) *resource {
	list := b.at(http.MethodGet, p.collection)
	if list == nil || list.result() == nil {
		return nil
	}
	path, schema := "$", flat(list.result())
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		if inner := flat(schema.Properties[name]); kindOf(inner) == "array" && kindOf(flat(inner.Items)) == "object" {
			path, schema = api.Member(path, name), inner
			break
		}
	}
	c, err := b.valid(list, nil)
	if err != nil || kindOf(schema) != "array" {
		return nil
	}
	b.expect(c, list.success())
	return b.keysFrom(o, p, path+"[0]", flat(schema.Items))
}

func (b *builder) keysFrom(o *Operation, p resourcePath, root string, schema *openapi3.Schema) *resource {
	if inner := schema.Properties["data"]; inner != nil && schema.Properties["id"] == nil && kindOf(flat(inner)) == "object" {
		root, schema = root+".data", flat(inner)
	}
	t := &resource{}
	for _, name := range p.names {
		path := keyPath(root, schema, name, p.noun(), isNumeric(o.pathSchema(name)))
		if path == "" {
			return nil
		}
		variable := strings.Trim(notLetters.ReplaceAllString(strings.ToLower(name), "_"), "_")
		if !strings.HasPrefix(fold(name), p.noun()) || variable == "" {
			variable = p.noun() + "_" + variable
		}
		if variable[0] < 'a' {
			variable = "the_" + variable
		}
		if b.made["{"+variable]++; b.made["{"+variable] > 1 {
			variable += "_" + strconv.Itoa(b.made["{"+variable])
		}
		b.remember(path, variable)
		t.keys = append(t.keys, remembered("{"+variable+"}"))
	}
	return t
}

// keyPath returns the JSONPath of the member that holds a path parameter's value, such as $.id for {product_id}, or
// "".
func keyPath(root string, schema *openapi3.Schema, name, noun string, numeric bool) string {
	name = fold(name)
	short := strings.TrimPrefix(name, noun)
	wanted := []string{name, short, noun + name}
	switch {
	case strings.HasSuffix(name, "id") || name == "pk":
		wanted = append(wanted, "id", "uuid")
	case numeric:
		wanted = append(wanted, "number", "id")
	case short == "" || name == "name":
		wanted = append(wanted, "slug", "login", "username", "name", noun+"name", "key", "id")
	}
	for _, want := range wanted {
		for _, member := range slices.Sorted(maps.Keys(schema.Properties)) {
			switch inner := flat(schema.Properties[member]); {
			case fold(member) != want || want == "":
			case kindOf(inner) == "object":
				return keyPath(api.Member(root, member), inner, want, want, numeric)
			case isNumeric(inner) || !numeric && kindOf(inner) == "string":
				return api.Member(root, member)
			}
		}
	}
	return ""
}

// reference gives a member such as product_id the key of a real product.
func (b *builder) reference(name string) (any, bool) {
	noun, ok := strings.CutSuffix(fold(name), "id")
	if !ok || noun == "" {
		return nil, false
	}
	for _, o := range b.Operations {
		paths := resourcePaths(o.Path)
		if len(paths) == 0 {
			continue
		}
		if p := paths[len(paths)-1]; p.item == strings.TrimSuffix(o.Path, "/") && p.noun() == noun && len(p.names) == 1 {
			if t, err := b.obtain(o, p); err == nil {
				return t.keys[0], true
			}
		}
	}
	return nil, false
}

// touchesOthers reports whether an operation would change a resource that the scenario did not make.
func (b *builder) touchesOthers(o *Operation) bool {
	paths := resourcePaths(o.Path)
	owned := slices.ContainsFunc(paths, func(p resourcePath) bool { return b.resources[shape(p.item)] != nil && b.resources[shape(p.item)].own })
	switch {
	case !o.Writes() || owned:
		return false
	case len(paths) == 0:
		return o.Method == http.MethodDelete
	}
	_, named := b.Vars[paths[len(paths)-1].names[0]]
	return o.Method != http.MethodPost || !named
}
