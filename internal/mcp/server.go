// Package mcp offers darn's operations as tools of the Model Context Protocol, so that
// a coding agent's own model can write, run and heal tests.
package mcp

import (
	"context"
	"errors"
	"io"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

// Config is what a server works with.
type Config struct {
	Version string
	// Dir is the project's folder, as an absolute path. No tool reaches outside it.
	Dir      string
	Redactor *secret.Redactor
	// Workspace is called for each use of a tool, so that edits to the settings and to
	// .env count at once. Its workspaces share one driver, which the caller closes.
	Workspace func() (*app.Workspace, error)
}

type server struct {
	Config
	*sdk.Server
	// alive ends when the client goes.
	alive context.Context
	// turn is held while a tool works, since they share a page, the app's data and the files.
	turn    chan struct{}
	session *app.Session
	// failed are the failures of the last run, heal or replay.
	failed []plan.Test
}

// Serve answers one client until its input ends or ctx does.
func Serve(ctx context.Context, config Config, in io.Reader, out io.Writer) error {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	s := &server{Config: config, alive: ctx, turn: make(chan struct{}, 1)}
	s.Server = sdk.NewServer(&sdk.Implementation{Name: "darn", Version: config.Version}, &sdk.ServerOptions{Instructions: instructions})
	s.AddReceivingMiddleware(dropNulls)
	s.addGuideTools()
	s.addPageTools()
	s.addSuiteTools()
	s.addExplainTool()
	err := s.Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(watchedReader{in, hangUp}), Writer: keptOpen{out}})
	gone := ctx.Err() != nil
	hangUp()
	s.turn <- struct{}{}
	s.closeSession()
	if gone {
		return nil
	}
	return err
}

// watchedReader tells when the client has gone, so that work for it stops.
type watchedReader struct {
	io.Reader
	ended func()
}

func (r watchedReader) Read(data []byte) (int, error) {
	n, err := r.Reader.Read(data)
	if err != nil {
		r.ended()
	}
	return n, err
}

type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }

// call is one use of a tool.
type call struct {
	*app.Workspace
	// picture is a PNG to send with the answer.
	picture []byte
	// failed marks an answer that says why the tool could not do what was asked.
	failed bool
}

// add registers a tool that answers with JSON.
func add[In, Out any](s *server, tool *sdk.Tool, work func(context.Context, *call, In) (Out, error)) {
	register(s, tool, handle(s, work))
}

// addPictured registers a tool that may also answer with an image. Some hosts show their model only the structured
// content if there is any, so an answer with an image has none. That is why the tool declares no output schema.
func addPictured[In, Out any](s *server, tool *sdk.Tool, work func(context.Context, *call, In) (Out, error)) {
	handler := handle(s, work)
	register(s, tool, func(ctx context.Context, request *sdk.CallToolRequest, in In) (*sdk.CallToolResult, any, error) {
		result, out, err := handler(ctx, request, in)
		if err != nil || len(result.Content) > 1 {
			return result, nil, err
		}
		return result, out, nil
	})
}

// handle wraps a tool's work as a handler. Tools run one at a time, and all their output is redacted and shortened.
func handle[In, Out any](s *server, work func(context.Context, *call, In) (Out, error)) sdk.ToolHandlerFor[In, Out] {
	return func(ctx context.Context, request *sdk.CallToolRequest, in In) (result *sdk.CallToolResult, out Out, err error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(s.alive, cancel)()
		select {
		case s.turn <- struct{}{}:
			defer func() { <-s.turn }()
		case <-ctx.Done():
			return nil, out, ctx.Err()
		}
		c := &call{}
		if c.Workspace, err = s.Workspace(); err == nil {
			s.reportProgress(ctx, request, c.Workspace)
			if s.session != nil {
				s.session.Use(c.Workspace)
			}
			out, err = work(ctx, c, in)
		}
		if err != nil {
			return nil, out, errors.New(s.tidyText(err.Error(), longestError))
		}
		return answer(s, c, out)
	}
}

// reportProgress tells a client that asked for it of each stage and step.
func (s *server) reportProgress(ctx context.Context, request *sdk.CallToolRequest, worker *app.Workspace) {
	token := request.Params.GetProgressToken()
	if token == nil {
		return
	}
	var mu sync.Mutex
	done := 0.0
	tell := func(message string) {
		mu.Lock()
		defer mu.Unlock()
		done++
		// A client that no longer listens is noticed by the reader.
		_ = request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: done, Message: s.tidyText(message, longestText)})
	}
	worker.Announce = func(stage app.Stage) { tell(stage.Title) }
	worker.Options.Observe = func(event plan.Event) {
		switch {
		case ctx.Err() != nil:
		case event.Kind == plan.StepStarted:
			tell(event.Scenario + ": " + event.Step.Step)
		case event.Kind == plan.TestEnded:
			tell(event.Scenario + ": " + string(event.Test.Status))
		}
	}
}

func reads() *sdk.ToolAnnotations { return &sdk.ToolAnnotations{ReadOnlyHint: true} }
