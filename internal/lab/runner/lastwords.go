package runner

import "sync"

// lastWords keeps the start of what a worker has printed since it was last
// asked something. The runtime names a fatal error before its long traceback.
type lastWords struct {
	mu   sync.Mutex
	text []byte
}

const maxLastWords = 64 << 10

func (w *lastWords) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.text = append(w.text, p[:min(len(p), maxLastWords-len(w.text))]...)
	return len(p), nil
}

func (w *lastWords) reset() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.text = w.text[:0]
}

func (w *lastWords) String() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return string(w.text)
}
