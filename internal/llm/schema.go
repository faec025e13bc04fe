package llm

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// Schema is a JSON schema.
type Schema = jsonschema.Schema

// Enumerated is a string type whose values are known only when darn runs, and so cannot stand in a tag.
type Enumerated interface{ Enum() []string }

// SchemaOf derives the schema of a struct of strings, numbers, booleans, slices and other
// such structs, in the form that every provider accepts: each property is required, in the
// order of the fields, and there is no reference or union. It reads these tags:
//
//	json:"name"                  the property's name; with omitempty, a reply may leave it out
//	jsonschema:"what it means"   shown to the model
//	enum:"click,type"            the values that a string may have
func SchemaOf[T any]() (*Schema, error) {
	return infer[T](func(s *Schema) {
		if s.Required = s.PropertyOrder; len(s.Types) > 0 {
			s.Type, s.Types = s.Types[len(s.Types)-1], nil // the library puts "null" first
		}
	})
}

// checkerOf returns the schema that replies are validated against. It is laxer than SchemaOf, since a server that
// ignores schemas may leave out an optional property, or give it as null.
func checkerOf[T any]() (*jsonschema.Resolved, error) {
	schema, err := infer[T](func(s *Schema) {
		for name, property := range s.Properties {
			if property.Type != "" && !slices.Contains(s.Required, name) {
				property.Type, property.Types = "", []string{"null", property.Type}
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return schema.Resolve(nil)
}

// infer has the library derive T's schema, and adjusts each part of it.
func infer[T any](adjust func(*Schema)) (*Schema, error) {
	root := reflect.TypeFor[T]()
	if root.Kind() != reflect.Struct {
		return nil, fmt.Errorf("an answer must be a struct, not %s", root)
	}
	schema, err := jsonschema.ForType(root, nil)
	if err == nil {
		refine(schema, root, "", adjust)
	}
	return schema, err
}

// refine adds the enums, of which the library knows nothing.
func refine(s *Schema, t reflect.Type, tag reflect.StructTag, adjust func(*Schema)) {
	switch t.Kind() {
	case reflect.Slice:
		refine(s.Items, t.Elem(), tag, adjust)
	case reflect.Struct:
		for _, field := range reflect.VisibleFields(t) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); s.Properties[name] != nil {
				refine(s.Properties[name], field.Type, field.Tag, adjust)
			}
		}
	case reflect.String:
		values := strings.FieldsFunc(tag.Get("enum"), func(r rune) bool { return r == ',' })
		if enumerated, ok := reflect.Zero(t).Interface().(Enumerated); ok {
			values = enumerated.Enum()
		}
		for _, value := range values {
			s.Enum = append(s.Enum, value)
		}
	default:
	}
	adjust(s)
}

// SchemaText is a schema as JSON.
func SchemaText(schema *Schema) string {
	data, _ := schema.MarshalJSON() // one that the library derived always encodes
	return string(data)
}
