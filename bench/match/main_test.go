package main

import (
	"strings"
	"testing"
)

func TestServeAnswersEachLine(t *testing.T) {
	const (
		submit = `{"tag": "button", "text": "Submit", "x": 10, "y": 10, "w": 80, "h": 20}`
		send   = `{"tag": "button", "text": "Send", "x": 10, "y": 10, "w": 80, "h": 20}`
	)
	ask := func(old, candidates string) string {
		return `{"target": ` + submit + `, "old": [` + old + `], "candidates": [` + candidates + "]}\n"
	}
	sendBeside := strings.Replace(send, `"x": 10`, `"x": 100`, 1)
	var out strings.Builder
	err := serve(strings.NewReader(ask("", sendBeside+","+submit)+ask(sendBeside, send)+ask("", "")), &out)
	want := `{"accept":true,"best":1}` + "\n" + `{"accept":false,"best":0}` + "\n" + `{"accept":false,"best":-1}` + "\n"
	if err != nil || out.String() != want {
		t.Errorf("got %q, %v; want %q", out.String(), err, want)
	}
}

func TestServeNamesABadQuestion(t *testing.T) {
	err := serve(strings.NewReader("{}\nnonsense\n"), &strings.Builder{})
	if err == nil || !strings.Contains(err.Error(), "question 2") {
		t.Errorf("want an error about question 2, got %v", err)
	}
}
