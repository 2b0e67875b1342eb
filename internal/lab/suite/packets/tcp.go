package packets

import (
	"bufio"
	"encoding/binary"
	"errors"
	"net"
	"sync"
)

const prefixSize = 4

// A link is both ends of one TCP connection on loopback.
type link struct {
	near, far *net.TCPConn
	FrameWriter
	FrameReader
}

// connect makes n links, whose buffers hold about size bytes where the entry
// does no framing of its own.
func connect(e *Entry, n, size int) (links []*link, err error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	defer listener.Close()

	for range n {
		l := new(link)
		links = append(links, l)
		if l.near, err = net.DialTCP("tcp", nil, listener.Addr().(*net.TCPAddr)); err == nil {
			l.far, err = listener.AcceptTCP()
		}
		if err == nil && l.far.RemoteAddr().String() != l.near.LocalAddr().String() {
			err = errors.New("another program connected to the lab's port")
		}
		if err != nil {
			disconnect(links...)
			return nil, err
		}
		if e.Frame != nil {
			l.FrameWriter, l.FrameReader = e.Frame(l.near, l.far)
		} else {
			l.FrameWriter = bufioWriter{bufio.NewWriterSize(l.near, size)}
			l.FrameReader = bufioReader{bufio.NewReaderSize(l.far, 2*size)}
		}
	}
	return links, nil
}

func disconnect(links ...*link) {
	for _, l := range links {
		for _, conn := range []*net.TCPConn{l.near, l.far} {
			if conn != nil {
				_ = conn.SetLinger(0) // or thousands of ports would sit in TIME_WAIT
				_ = conn.Close()
			}
		}
	}
}

// stream sends n messages while another goroutine receives them. An end that
// fails hangs up, so that the other does not wait for ever.
func stream[T any](l *link, sender, receiver *flow[T], n int) {
	var receiving sync.WaitGroup
	receiving.Go(func() {
		if receiver.receive(l, n); receiver.err != nil {
			disconnect(l)
		}
	})
	if sender.send(l, n); sender.err != nil {
		disconnect(l)
	}
	receiving.Wait()
}

// exchange sends and receives n messages, each on its own.
func exchange[T any](l *link, sender, receiver *flow[T], n int) {
	for ; n > 0 && receiver.err == nil; n-- {
		if sender.send(l, 1); sender.err != nil {
			return
		}
		receiver.receive(l, 1)
	}
}

type bufioWriter struct{ *bufio.Writer }

func (w bufioWriter) WriteFrame(packet []byte) error {
	// An error sticks, and the second write returns it.
	_, _ = w.Write(binary.LittleEndian.AppendUint32(w.AvailableBuffer(), uint32(len(packet))))
	_, err := w.Write(packet)
	return err
}

// A bufioReader returns packets from inside its buffer, which must hold them.
type bufioReader struct{ *bufio.Reader }

func (r bufioReader) Next() ([]byte, error) {
	prefix, err := r.Peek(prefixSize)
	if err != nil {
		return nil, err
	}
	frame, err := r.Peek(prefixSize + int(binary.LittleEndian.Uint32(prefix)))
	if err != nil {
		return nil, err
	}
	_, err = r.Discard(len(frame))
	return frame[prefixSize:], err
}
