// Package llmtest stands in for a model in tests.
package llmtest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/darn/darn/internal/llm"
)

// Model is a fake llm.Model that remembers what it was asked.
type Model struct {
	answer func(call int, request llm.Request) any

	mutex    sync.Mutex
	requests []llm.Request
}

// Script gives its answers in order, and is unavailable after the last. An answer is:
//
//	a string                  the reply's text
//	an llm.Reply or an error  returned as it is
//	a func(llm.Request) any   called for one of the others
//	anything else             the reply's text, once encoded as JSON
func Script(answers ...any) *Model {
	return &Model{answer: func(call int, _ llm.Request) any {
		if call >= len(answers) {
			return fmt.Errorf("%w: the script has only %d answers", llm.ErrUnavailable, len(answers))
		}
		return answers[call]
	}}
}

// Func answers every request by a function, which returns what Script takes.
func Func(answer func(llm.Request) any) *Model {
	return &Model{answer: func(int, llm.Request) any { return answer }}
}

// Requests lists what has been asked so far.
func (m *Model) Requests() []llm.Request {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return slices.Clone(m.requests)
}

// Complete gives the next answer.
func (m *Model) Complete(ctx context.Context, request llm.Request) (llm.Reply, error) {
	if err := ctx.Err(); err != nil {
		return llm.Reply{}, err
	}
	m.mutex.Lock()
	call := len(m.requests)
	m.requests = append(m.requests, request)
	m.mutex.Unlock()

	answer := m.answer(call, request)
	if compute, ok := answer.(func(llm.Request) any); ok {
		answer = compute(request)
	}
	switch answer := answer.(type) {
	case string:
		return llm.Reply{Text: answer}, nil
	case llm.Reply:
		return answer, nil
	case error:
		return llm.Reply{}, answer
	}
	text, err := json.Marshal(answer)
	return llm.Reply{Text: string(text)}, err
}
