package plan

import (
	"bytes"
	"encoding/json"
	"strings"
)

// onePerLine names the arrays whose items take one line each.
var onePerLine = map[string]bool{"actions": true, "fields": true, "via": true, "locators": true, "look_alikes": true}

// layOut writes a plan so that one change makes one changed line in a diff.
func (f *file) layOut() (string, error) {
	var compact bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(f); err != nil {
		return "", err
	}
	var out strings.Builder
	err := writeBlock(&out, bytes.TrimSpace(compact.Bytes()), "", "")
	return out.String() + "\n", err
}

// writeBlock writes compact JSON with each member on its own line. key is the name of the value in its parent.
func writeBlock(out *strings.Builder, value []byte, key, indent string) error {
	object := value[0] == '{' && len(value) > 2
	if !object && !bytes.HasPrefix(value, []byte("[{")) {
		writeLine(out, value)
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(value))
	if _, err := decoder.Token(); err != nil {
		return err
	}
	out.WriteByte(value[0])
	for separator := "\n"; decoder.More(); separator = ",\n" {
		out.WriteString(separator + indent + "  ")
		name := ""
		if object {
			start := decoder.InputOffset()
			token, err := decoder.Token()
			if err != nil {
				return err
			}
			name, _ = token.(string)
			out.Write(bytes.Trim(value[start:decoder.InputOffset()], ",:"))
			out.WriteString(": ")
		}
		var member json.RawMessage
		if err := decoder.Decode(&member); err != nil {
			return err
		}
		if name == "markup" && key == "fingerprint" || !object && onePerLine[key] && !bytes.Contains(member, []byte(`"fields":[`)) {
			writeLine(out, member)
		} else if err := writeBlock(out, member, name, indent+"  "); err != nil {
			return err
		}
	}
	out.WriteString("\n" + indent)
	out.WriteByte(value[len(value)-1])
	return nil
}

// writeLine writes compact JSON with a space after each comma and colon.
func writeLine(out *strings.Builder, value []byte) {
	quoted, escaped := false, false
	for _, b := range value {
		out.WriteByte(b)
		switch {
		case escaped:
			escaped = false
		case b == '\\':
			escaped = true
		case b == '"':
			quoted = !quoted
		case !quoted && (b == ',' || b == ':'):
			out.WriteByte(' ')
		}
	}
}
