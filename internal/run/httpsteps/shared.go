package httpsteps

import (
	"context"
	"fmt"
	"net/http"
	"sync"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/api/openapi"
	"github.com/darn/darn/internal/plan"
)

// Shared is what the HTTP steps of a run have in common: connections, and the OpenAPI descriptions loaded so far.
type Shared struct {
	mu         sync.Mutex
	transports map[string]*http.Transport

	loading      sync.Mutex
	descriptions map[[2]string]*openapi.Description
}

// Transport returns the connections for a profile's proxy and certificate settings.
func (s *Shared) Transport(profile plan.Profile) (*http.Transport, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := fmt.Sprint(profile.Insecure, profile.Proxy)
	if s.transports[key] == nil {
		t, err := api.NewTransport(profile.Proxy, profile.Insecure)
		if err != nil {
			return nil, err
		}
		if s.transports == nil {
			s.transports = map[string]*http.Transport{}
		}
		s.transports[key] = t
	}
	return s.transports[key], nil
}

// Close ends the idle connections, once the run is over.
func (s *Shared) Close() {
	for _, t := range s.transports {
		t.CloseIdleConnections()
	}
}

func (s *Shared) description(ctx context.Context, client *api.Client, location, dir string) (*openapi.Description, error) {
	s.loading.Lock()
	defer s.loading.Unlock()
	key := [2]string{client.Base.String(), api.Resolve(dir, location)}
	if location == "" {
		key[1] = ""
	}
	if s.descriptions[key] == nil {
		d, err := openapi.Load(ctx, client, location, dir)
		if err != nil {
			return nil, err
		}
		if s.descriptions == nil {
			s.descriptions = map[[2]string]*openapi.Description{}
		}
		s.descriptions[key] = d
	}
	return s.descriptions[key], nil
}

func (s *Sender) checkSchema(ctx context.Context, check plan.Action) error {
	client, response := s.Conversation.Client, s.Conversation.response
	if check.Check.Of == plan.OfSchema {
		return openapi.CheckSchema(response, check, client.Values, s.dir(), s.MayRead)
	}
	d, err := s.Shared.description(ctx, client, s.Vars.Expand(check.Value), s.dir())
	if err != nil {
		return err
	}
	return d.Check(response)
}
