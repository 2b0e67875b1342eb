package harness

// Verify runs every case that is registered for the suites once, in this
// process, and fails the test for each that goes wrong. Isolated cases are left
// out, since they may not return.
func Verify(t TB, suites ...string) {
	t.Helper()
	w := newWorker(Config{Settings: Settings{Seed: 42, Depth: 2}, Suites: suites, Scratch: t.TempDir()})
	if len(w.tasks) == 0 || w.rejection != "" {
		t.Errorf("%v: %d cases; rejection: %q", suites, len(w.tasks), w.rejection)
	}
	verbs := map[Kind][]Verb{Offered: {Perform}, Probed: {Perform}, Timed: {Prepare, Finish}}
	for _, kind := range []Kind{Offered, Probed, Timed} {
		for i, task := range w.tasks {
			if task.Kind != kind {
				continue
			}
			for _, verb := range verbs[kind] {
				if reply := w.answer(Request{Verb: verb, Case: i}); reply.Failure != nil {
					t.Errorf("%s/%s/%s/%s: %s", task.Suite, task.Workload, task.Operation, task.Variant, reply.Failure)
					break
				}
			}
		}
	}
}

// TB is the part of testing.TB that Verify needs. Workers do not link testing.
type TB interface {
	Helper()
	TempDir() string
	Errorf(format string, args ...any)
}
