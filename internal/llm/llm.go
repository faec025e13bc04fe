// Package llm asks a language model for typed answers. It holds no vendor's code:
// that is in package provider, so that only the command line has to link it.
package llm

import (
	"context"
	"errors"
)

// Model answers one-turn requests. It is safe for concurrent use.
type Model interface {
	Complete(ctx context.Context, request Request) (Reply, error)
}

// Sighted is a Model that can say whether it accepts images.
type Sighted interface {
	Sees(ctx context.Context) bool
}

// Sees reports whether a model accepts images. It is true unless the model is known not to.
func Sees(ctx context.Context, model Model) bool {
	sighted, ok := model.(Sighted)
	return !ok || sighted.Sees(ctx)
}

// DefaultMaxTokens leaves room for a reasoning model, whose thoughts count against the limit.
const DefaultMaxTokens = 8192

// Request is one question.
type Request struct {
	System, Prompt string
	// Images are PNG or JPEG files.
	Images [][]byte
	// Schema is the shape of the answer. Ask fills it in.
	Schema *Schema
	// MaxTokens bounds the answer and any reasoning. Zero means DefaultMaxTokens.
	MaxTokens int
}

// Reply is what a model said.
type Reply struct {
	Text string
	// Truncated is true if the model was cut off, so that Text is not its whole answer.
	Truncated bool
	// InputTokens and OutputTokens are zero if the server did not count them.
	InputTokens, OutputTokens int
}

// ErrUnavailable is in every error that means the model cannot be used: it stayed
// unreachable, refused, kept answering nonsense or spent its tokens. It is exit 3.
var ErrUnavailable = errors.New("the model is unavailable")

// The ways of being unavailable that a caller may want to tell apart.
var (
	// ErrBudget means that the token cap is spent.
	ErrBudget error = reason("the token cap is spent")
	// ErrBadReply means that no answer had the shape that was asked for.
	ErrBadReply error = reason("the model gave no usable answer")
	// ErrRefused means that the model or its provider's filter declined to answer.
	ErrRefused error = reason("the model declined to answer")
	// ErrNoPictures means that the request had Images, and the model takes only text.
	ErrNoPictures error = reason("the model takes no pictures")
)

type reason string

func (r reason) Error() string        { return string(r) }
func (r reason) Is(target error) bool { return target == ErrUnavailable }

// EstimateTokens guesses a text's tokens, erring on the high side: three bytes each.
func EstimateTokens(text string) int { return (len(text) + 2) / 3 }
