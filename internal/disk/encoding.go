package disk

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\ufeff"

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
)

// encodingOf returns a file's encoding: UTF-16, Windows-1252 if plainlyWindows allows, or else UTF-8. Detection
// libraries guess more freely, and a wrong guess would garble an expected text.
func encodingOf(data []byte) encoding.Encoding {
	// Without a byte order mark, UTF-16 is recognised by the zero byte that it adds to each ASCII character.
	little, big, some := 0, 0, max(1, len(data)/40)
	for i := 0; i+1 < len(data); i += 2 {
		switch first, second := data[i], data[i+1]; {
		case second == 0 && first >= '\t' && first < utf8.RuneSelf:
			little++
		case first == 0 && second >= '\t' && second < utf8.RuneSelf:
			big++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return utf16BE
	case bytes.HasPrefix(data, []byte("\xff\xfe")), little > max(some, big):
		return utf16LE
	case big > some:
		return utf16BE
	case !utf8.Valid(data) && plainlyWindows(data):
		return charmap.Windows1252
	}
	return unicode.UTF8
}

// plainlyWindows reports whether data can be read as Windows-1252 with little doubt. Each byte must mean the same
// in Windows-1250, and there may be no UTF-8 and no long run of non-ASCII bytes, as Cyrillic or Chinese would
// have. It is strict because a check that garbled text is absent always passes.
func plainlyWindows(data []byte) bool {
	run := 0
	for i, b := range data {
		if b < utf8.RuneSelf {
			run = 0
			continue
		}
		run++
		r := charmap.Windows1252.DecodeByte(b)
		_, width := utf8.DecodeRune(data[i:])
		punctuation := strings.ContainsRune("€…„‘’“”•–—™", r)
		if run > 3 || width > 1 || r != charmap.Windows1250.DecodeByte(b) || b < 0xa0 && !punctuation {
			return false
		}
	}
	return true
}

// decode returns the text up to the first invalid byte, and what is wrong there. The decoders silently replace
// such a byte, so the text is encoded again and compared with the data.
func decode(data []byte, with encoding.Encoding) (text, cause string) {
	if bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")) {
		return "", "the file is in UTF-32"
	}
	decoded, _ := with.NewDecoder().Bytes(data)
	again, _ := with.NewEncoder().Bytes(decoded)
	if bytes.Equal(again, data) {
		return string(decoded), ""
	}
	at := 0
	for at < len(data)-1 && at < len(again) && data[at] == again[at] {
		at++
	}
	before, _ := with.NewDecoder().Bytes(data[:at])
	switch {
	case with == unicode.UTF8:
		return string(before), fmt.Sprintf("the byte 0x%02X is not UTF-8, and stands for different characters in different encodings", data[at])
	case at >= len(data)-2:
		return string(before), "the UTF-16 text ends in the middle of a character"
	}
	return string(before), "the UTF-16 text is damaged"
}

func encode(text string, with encoding.Encoding) ([]byte, error) {
	if with == nil || with == unicode.UTF8 {
		return []byte(text), nil
	}
	data, err := with.NewEncoder().Bytes([]byte(text))
	if with == charmap.Windows1252 && (err != nil || !plainlyWindows(data)) {
		return nil, errors.New("the file is in Windows-1252, which cannot safely hold the new text; save it as UTF-8")
	}
	return data, err
}
