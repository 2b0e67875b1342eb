package bittoken

import "github.com/taut/taut/internal/fault"

// A HookLog records what hooks did, so that a second attempt on the same
// message need not run them again. Generated code only notices that a message
// is wrong, and leaves it to such an attempt to find where and why.
type HookLog struct {
	runs      []hookRun
	replaying bool
	next      int
}

type hookRun struct {
	bits    int64
	peeks   int
	failure *fault.Fault
}

// Use makes the cursor's hooks record in log, or replay it. It may be nil.
func (r *Reader) Use(log *HookLog) { r.log = log }
func (w *Writer) Use(log *HookLog) { w.log = log }

// Replay ends the recording, and reports whether any hook ran.
func (l *HookLog) Replay() bool {
	l.replaying, l.next = true, 0
	return len(l.runs) > 0
}

// Reset empties l for another message.
func (l *HookLog) Reset() {
	clear(l.runs)
	if *l = (HookLog{runs: l.runs[:0]}); cap(l.runs) > maxPooledEntries {
		l.runs = nil
	}
}

func (l *HookLog) add(run hookRun) {
	if l != nil && !l.replaying {
		l.runs = append(l.runs, run)
	}
}

func (l *HookLog) take() (hookRun, bool) {
	if l == nil || !l.replaying || l.next == len(l.runs) {
		return hookRun{}, false
	}
	l.next++
	return l.runs[l.next-1], true
}
