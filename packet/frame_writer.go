package packet

import "io"

// flushSize is how many bytes a FrameWriter gathers before it writes them with no call
// of Flush.
const flushSize = 64 << 10

// A FrameWriter puts a length before each frame. It gathers frames into few
// writes: call [FrameWriter.Flush] to send them.
//
// After an error from the stream, which may then end inside a frame, every call
// returns that error.
type FrameWriter struct {
	dst     io.Writer
	framing Framing
	buf     []byte
	err     error
}

// NewFrameWriter returns a FrameWriter of frames to w.
func NewFrameWriter(w io.Writer, f Framing) *FrameWriter {
	return &FrameWriter{dst: w, framing: f, err: f.validate()}
}

// WriteFrame writes one frame, which the caller may reuse as soon as it
// returns. A frame too long for the prefix is [taut.ErrFieldOverflow], and one
// past Max is [taut.ErrLimit]: nothing of it is written, and w stays usable.
func (w *FrameWriter) WriteFrame(frame []byte) error {
	if w.err != nil {
		return w.err
	}
	buf, err := w.framing.appendPrefix(w.buf, len(frame))
	if err != nil {
		return err
	}
	if len(frame) > flushSize {
		// A second write costs less than a copy of this size, and keeps buf small.
		w.buf = buf[:0]
		w.send(buf)
		w.send(frame)
		return w.err
	}
	if w.buf = append(buf, frame...); len(w.buf) >= flushSize {
		return w.Flush()
	}
	return nil
}

// Flush writes out the frames that have been gathered.
func (w *FrameWriter) Flush() error {
	w.send(w.buf)
	w.buf = w.buf[:0]
	return w.err
}

func (w *FrameWriter) send(b []byte) {
	if w.err != nil || len(b) == 0 {
		return
	}
	n, err := w.dst.Write(b)
	if err == nil && n < len(b) {
		err = io.ErrShortWrite
	}
	w.err = err
}
