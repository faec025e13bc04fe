package mail

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message"
	_ "github.com/emersion/go-message/charset" // for emails that are not in UTF-8
	mime "github.com/emersion/go-message/mail"
	"golang.org/x/net/html"
)

// parse reads as much of a message as it can. What is broken is left empty, so that a check of it fails.
func parse(raw io.Reader) (email Email) {
	reader, _ := mime.CreateReader(raw)
	if reader == nil {
		return email
	}
	email.Subject, _ = reader.Header.Subject()
	authors, _ := reader.Header.AddressList("From")
	for _, author := range authors {
		email.Sender = append(email.Sender, author.Address, author.Name)
	}
	bodies := bodiesOf(reader)
	email.Text = bodies["text/plain"]
	if markup := bodies["text/html"]; markup != "" {
		email.Text = ""
		if document, err := html.Parse(strings.NewReader(markup)); err == nil {
			var text strings.Builder
			email.readHTML(document, &text)
			email.Text = text.String()
		}
	}
	return email
}

// bodiesOf gives the first text of each type that is no attachment.
func bodiesOf(reader *mime.Reader) map[string]string {
	bodies := map[string]string{}
	for {
		part, err := reader.NextPart()
		if err != nil && !message.IsUnknownCharset(err) || part == nil {
			return bodies
		}
		header, inline := part.Header.(*mime.InlineHeader)
		if !inline {
			continue
		}
		if kind, _, _ := header.ContentType(); strings.HasPrefix(kind, "text/") && bodies[kind] == "" {
			body, _ := io.ReadAll(part.Body)
			bodies[kind] = string(body)
		}
	}
}

var (
	unseenTags  = []string{"head", "title", "style", "script", "template"}
	inlineTags  = []string{"a", "b", "code", "em", "font", "i", "small", "span", "strong", "sub", "sup", "u"}
	hidingStyle = regexp.MustCompile(`(?i)display\s*:\s*none|visibility\s*:\s*hidden`)
	spaces      = regexp.MustCompile(`\s+`)
)

// readHTML writes the text that a person sees, with a line for each block, and notes the links.
func (e *Email) readHTML(node *html.Node, text *strings.Builder) {
	if node.Type == html.TextNode {
		text.WriteString(spaces.ReplaceAllString(node.Data, " "))
		return
	}
	attributes := map[string]string{}
	for _, attribute := range node.Attr {
		attributes[attribute.Key] = attribute.Val
	}
	if _, hidden := attributes["hidden"]; hidden || node.Type == html.CommentNode || slices.Contains(unseenTags, node.Data) || hidingStyle.MatchString(attributes["style"]) {
		return
	}
	edge := "\n"
	if slices.Contains(inlineTags, node.Data) {
		edge = ""
	}
	text.WriteString(edge)
	start := text.Len()
	text.WriteString(attributes["alt"])
	for child := range node.ChildNodes() {
		e.readHTML(child, text)
	}
	if node.Data == "a" {
		e.Links = append(e.Links, Link{Text: text.String()[start:], URL: attributes["href"]})
	}
	text.WriteString(edge)
}
