package openapi

import "github.com/santhosh-tekuri/jsonschema/v6"

// guardedLoader follows a schema's $ref to a file only if it may be read.
type guardedLoader struct {
	jsonschema.FileLoader
	mayRead func(path string) error
}

func (l guardedLoader) Load(address string) (any, error) {
	path, err := l.ToFile(address)
	if err == nil && l.mayRead != nil {
		err = l.mayRead(path)
	}
	if err != nil {
		return nil, err
	}
	return l.FileLoader.Load(address)
}
