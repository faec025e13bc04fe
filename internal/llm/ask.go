package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
)

const (
	// maxAttempts bounds the calls for one answer.
	maxAttempts = 3
	// quoted is how many bytes of a bad reply are shown back to the model.
	quoted = 2000
)

// Ask gets an answer in the shape of T (see SchemaOf). Fences, surrounding prose and
// trailing commas are forgiven. An answer of the wrong shape is sent back with the
// fault, and one that was cut off is asked for again with twice the room, in three
// calls at most. If T has a method Validate() error, an answer must pass that too.
func Ask[T any](ctx context.Context, model Model, request Request) (T, error) {
	var none T
	schema, err := SchemaOf[T]()
	if err != nil {
		return none, err
	}
	checker, err := checkerOf[T]()
	if err != nil {
		return none, err
	}
	request.Schema, request.MaxTokens = schema, cmp.Or(request.MaxTokens, DefaultMaxTokens)
	question := request.Prompt
	var fault error
	for range maxAttempts {
		reply, err := model.Complete(ctx, request)
		if err != nil {
			return none, err
		}
		var answer T
		if fault = errCutOff; !reply.Truncated {
			if answer, fault = decode[T](reply.Text, checker); fault == nil {
				return answer, nil
			}
		}
		if errors.Is(fault, errCutOff) {
			request.MaxTokens *= 2
			request.Prompt = question + "\n\nYour last answer was cut off. Give the whole JSON object, and keep it short."
			continue
		}
		request.Prompt = fmt.Sprintf("%s\n\nYour last answer was:\n%s\n\nIt cannot be used: %v. Answer again, with one JSON object that fits this schema, and nothing else:\n%s",
			question, strings.ToValidUTF8(reply.Text[:min(len(reply.Text), quoted)], ""), fault, SchemaText(schema))
	}
	return none, fmt.Errorf("%w in %d tries: %w", ErrBadReply, maxAttempts, fault)
}
