package cdp

import (
	"bufio"
	"bytes"
	"errors"
	"os"
)

// transport carries whole protocol messages. One goroutine reads and one writes.
type transport interface {
	Read() ([]byte, error)
	Write(messages [][]byte) error
	// Close makes a blocked Read or Write return.
	Close() error
}

// pipeTransport speaks --remote-debugging-pipe, where a zero byte ends each message.
type pipeTransport struct {
	in, out *os.File
	reader  *bufio.Reader
}

func newPipeTransport(in, out *os.File) *pipeTransport {
	return &pipeTransport{in: in, out: out, reader: bufio.NewReaderSize(in, 64<<10)}
}

func (p *pipeTransport) Read() ([]byte, error) {
	message, err := p.reader.ReadBytes(0)
	if err != nil {
		return nil, err
	}
	return message[:len(message)-1], nil
}

func (p *pipeTransport) Write(messages [][]byte) error {
	_, err := p.out.Write(append(bytes.Join(messages, []byte{0}), 0))
	return err
}

func (p *pipeTransport) Close() error {
	return errors.Join(p.out.Close(), p.in.Close())
}
