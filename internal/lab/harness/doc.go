// Package harness is what the lab's suites and adapters are written against,
// and the main loop of a worker. It imports nothing heavy.
//
// # Libraries
//
// Each directory of internal/lab/peers is one library and becomes one worker
// program. It joins a suite by holding a file named for it, such as
// bitfields.go or bitfields_portable.go, which calls [Register] from init,
// usually through the suite's own package under internal/lab/suite.
//
// The driver reads these comments from a library's files:
//
//	//lab:library icza/bitio
//
// names it in the results. The default is the directory's name, and several
// directories may share one.
//
//	//lab:variant msgpack generated
//
// follows that name where the driver speaks of the directory as a whole.
//
//	//lab:entries standard, nocopy
//
// lists the variants that its cases have, so that --only can tell whether to
// build it. A run stops at a variant that is missing here.
//
//	//lab:guide
//
// takes the place of that list in a library that joins every job of its suites.
// It is always built, and the driver learns the names of the jobs from it.
//
//	//lab:since go1.27
//
// leaves the library out under an older toolchain.
//
//	//lab:generate github.com/tinylib/msgp -file $FILE -o msgp_gen.go
//
// names a command's package and its arguments: see below.
//
//	//lab:tags purego
//
// gives its worker these build tags.
//
//	//lab:require github.com/ugorji/go/codec@v1.2.12
//
// gives this library alone a version other than that of peers.mod.
//
// # Subjects
//
// A subject is a Go type that every library of a suite is asked to take. A
// suite marks its own with a comment, which gives the suites and a name:
//
//	//lab:subject codecs,codegen small
//	type Small struct{ ... }
//
// These live in internal/lab/workload. The type given to "taut bench --type"
// takes the place of all whose comment does not end in the word "always".
//
// A library receives subjects by declaring a generic function that is named for
// the suite, which the worker calls once for each before it starts:
//
//	func Codecs[T any](s harness.Subject)
//
// A subject whose comment ends in "compact" also comes as a copy with other tags,
// once for each [Subject.Form] that the library asks for:
//
//	//lab:forms toarray keyasint
//
// For a library with a generator, T is a copy of the subject. The driver
// writes a suite's subjects and all that they refer to into one file of a new
// package, runs the generator there, and caches what it wrote. In the arguments,
// $FILE is that file, $ROOTS the subjects' names in it and $TYPES all its struct
// types, joined by commas. The adapter reaches the generated methods through an
// interface, so it compiles without them.
package harness
