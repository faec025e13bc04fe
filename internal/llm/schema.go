package llm

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Schema is a JSON schema in the form that every provider accepts: objects with
// every property required and no other allowed, and no reference, union or bound.
type Schema struct {
	Type        string
	Description string
	Enum        []string
	Items       *Schema
	// Properties keep the order of the struct's fields, in which a model writes them.
	Properties []Property
}

// Property is one member of an object.
type Property struct {
	Name   string
	Schema *Schema
	// Lenient lets a reply leave it out, as a server that ignores schemas may.
	Lenient bool
}

// Enumerated is a string type whose values are known only when darn runs, and so cannot stand in a tag.
type Enumerated interface{ Enum() []string }

// SchemaOf derives the schema of a struct of strings, numbers, booleans, slices and
// other such structs. It reads these tags:
//
//	json:"name"            the property's name; with omitempty, a reply may leave it out
//	desc:"what it means"   shown to the model
//	enum:"click,type"      the values that a string may have
func SchemaOf[T any]() (*Schema, error) {
	root := reflect.TypeFor[T]()
	if root.Kind() != reflect.Struct {
		return nil, fmt.Errorf("an answer must be a struct, not %s", root)
	}
	return derive(root, nil)
}

func derive(t reflect.Type, within []reflect.Type) (*Schema, error) {
	switch t.Kind() {
	case reflect.String:
		if enumerated, ok := reflect.Zero(t).Interface().(Enumerated); ok {
			return &Schema{Type: "string", Enum: enumerated.Enum()}, nil
		}
		return &Schema{Type: "string"}, nil
	case reflect.Bool:
		return &Schema{Type: "boolean"}, nil
	case reflect.Int, reflect.Int32, reflect.Int64:
		return &Schema{Type: "integer"}, nil
	case reflect.Float64:
		return &Schema{Type: "number"}, nil
	case reflect.Slice:
		items, err := derive(t.Elem(), within)
		return &Schema{Type: "array", Items: items}, err
	case reflect.Struct:
		if slices.Contains(within, t) {
			return nil, fmt.Errorf("%s contains itself, which not every provider accepts", t)
		}
		return deriveObject(t, append(within, t))
	default:
		return nil, fmt.Errorf("%s has no portable schema", t)
	}
}

func deriveObject(t reflect.Type, within []reflect.Type) (*Schema, error) {
	object := &Schema{Type: "object"}
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "-" || !field.IsExported() && !field.Anonymous {
			continue
		}
		schema, err := derive(field.Type, within)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", field.Name, err)
		}
		if name == "" && field.Anonymous {
			object.Properties = append(object.Properties, schema.Properties...)
			continue
		}
		if name == "" {
			name = field.Name
		}
		schema.Description = field.Tag.Get("desc")
		if values, ok := field.Tag.Lookup("enum"); ok {
			leaf := schema
			for leaf.Items != nil {
				leaf = leaf.Items
			}
			leaf.Enum = strings.Split(values, ",")
		}
		object.Properties = append(object.Properties, Property{name, schema, strings.Contains(options, "omit")})
	}
	return object, nil
}

// MarshalJSON writes the schema with its properties in order.
func (s *Schema) MarshalJSON() ([]byte, error) {
	wire := struct {
		Type        string          `json:"type"`
		Description string          `json:"description,omitempty"`
		Enum        []string        `json:"enum,omitempty"`
		Items       *Schema         `json:"items,omitempty"`
		Properties  json.RawMessage `json:"properties,omitempty"`
		Required    []string        `json:"required,omitzero"`
		Additional  *bool           `json:"additionalProperties,omitempty"`
	}{Type: s.Type, Description: s.Description, Enum: s.Enum, Items: s.Items}
	if s.Type == "object" {
		wire.Required, wire.Additional = []string{}, new(false)
		var members []string
		for _, property := range s.Properties {
			wire.Required = append(wire.Required, property.Name)
			name, _ := json.Marshal(property.Name)
			members = append(members, string(name)+":"+property.Schema.String())
		}
		wire.Properties = json.RawMessage("{" + strings.Join(members, ",") + "}")
	}
	return json.Marshal(wire)
}

// String is the schema as JSON.
func (s *Schema) String() string {
	data, _ := s.MarshalJSON() // strings and booleans always encode
	return string(data)
}

// check tells, in words meant for the model, how a decoded value breaks the schema.
func (s *Schema) check(path string, value any) error {
	fits := false
	switch value := value.(type) {
	case nil:
		fits = s.Type == "array"
	case bool:
		fits = s.Type == "boolean"
	case json.Number:
		_, err := value.Int64()
		fits = s.Type == "number" || s.Type == "integer" && err == nil
	case string:
		if fits = s.Type == "string"; fits && s.Enum != nil && !slices.Contains(s.Enum, value) {
			return fmt.Errorf("%s must be one of %q, not %q", path, s.Enum, value)
		}
	case []any:
		if fits = s.Type == "array"; fits {
			for i, item := range value {
				if err := s.Items.check(fmt.Sprintf("%s[%d]", path, i), item); err != nil {
					return err
				}
			}
		}
	case map[string]any:
		if s.Type == "object" {
			return s.checkMembers(path, value)
		}
	}
	if !fits {
		return fmt.Errorf("%s must be of type %s", path, s.Type)
	}
	return nil
}

func (s *Schema) checkMembers(path string, members map[string]any) error {
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if !slices.ContainsFunc(s.Properties, func(p Property) bool { return p.Name == name }) {
			return fmt.Errorf("%s has no property %q", path, name)
		}
	}
	for _, property := range s.Properties {
		value, present := members[property.Name]
		switch {
		case property.Lenient && (value == nil || value == ""):
		case !present:
			return fmt.Errorf("%s lacks the property %q", path, property.Name)
		default:
			if err := property.Schema.check(path+"."+property.Name, value); err != nil {
				return err
			}
		}
	}
	return nil
}
