package disk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

type encoding int

const (
	utf8Encoding encoding = iota
	utf16LE
	utf16BE
	utf32Encoding
	windows1252
)

var marks = []struct {
	bom      string
	encoding encoding
}{
	{"\xff\xfe\x00\x00", utf32Encoding},
	{"\x00\x00\xfe\xff", utf32Encoding},
	{"\xef\xbb\xbf", utf8Encoding},
	{"\xff\xfe", utf16LE},
	{"\xfe\xff", utf16BE},
}

func detect(data []byte) (found encoding, bom []byte) {
	for _, mark := range marks {
		if bytes.HasPrefix(data, []byte(mark.bom)) {
			return mark.encoding, []byte(mark.bom)
		}
	}
	// Without a mark, UTF-16 shows in the zero halves of its ASCII characters.
	little, big := 0, 0
	for i := 0; i+1 < len(data); i += 2 {
		switch first, second := data[i], data[i+1]; {
		case second == 0 && first >= '\t' && first < utf8.RuneSelf:
			little++
		case first == 0 && second >= '\t' && second < utf8.RuneSelf:
			big++
		}
	}
	switch some := max(1, len(data)/40); {
	case little > max(some, big):
		return utf16LE, nil
	case big > some:
		return utf16BE, nil
	case !utf8.Valid(data) && plainlyWindows(data):
		return windows1252, nil
	}
	return utf8Encoding, nil
}

// plainlyWindows reports whether data reads the same in the Western and Central
// European code pages, and looks like no other. A wrong guess would garble an
// expected text, and a check that garbled text is absent always passes.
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

// decode returns the text up to the first fault, and what that fault is.
func (e encoding) decode(data []byte) (text, cause string) {
	switch e {
	case utf16LE, utf16BE:
		return decodeUTF16(data, e.order())
	case utf32Encoding:
		return "", "the file is in UTF-32"
	case windows1252:
		decoded, _ := charmap.Windows1252.NewDecoder().Bytes(data) // every byte has a reading
		return string(decoded), ""
	}
	for at := 0; at < len(data); {
		r, width := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && width == 1 {
			return string(data[:at]), fmt.Sprintf("the byte 0x%02X is not UTF-8, and stands for different characters in different encodings", data[at])
		}
		at += width
	}
	return string(data), ""
}

func decodeUTF16(data []byte, order binary.ByteOrder) (text, cause string) {
	var out strings.Builder
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) {
			if len(data) < 4 {
				break
			}
			data = data[2:]
			if r = utf16.DecodeRune(r, rune(order.Uint16(data))); r == utf8.RuneError {
				return out.String(), "the UTF-16 text is damaged"
			}
		}
		out.WriteRune(r)
	}
	if len(data) > 0 {
		return out.String(), "the UTF-16 text ends in the middle of a character"
	}
	return out.String(), ""
}

func (e encoding) encode(text string) ([]byte, error) {
	switch e {
	case utf16LE, utf16BE:
		units := utf16.Encode([]rune(text))
		data := make([]byte, 2*len(units))
		for i, unit := range units {
			e.order().PutUint16(data[2*i:], unit)
		}
		return data, nil
	case windows1252:
		data, err := charmap.Windows1252.NewEncoder().Bytes([]byte(text))
		if err != nil || !plainlyWindows(data) {
			return nil, errors.New("the file is in Windows-1252, which cannot safely hold the new text; save it as UTF-8")
		}
		return data, nil
	}
	return []byte(text), nil
}

func (e encoding) order() binary.ByteOrder {
	if e == utf16BE {
		return binary.BigEndian
	}
	return binary.LittleEndian
}
