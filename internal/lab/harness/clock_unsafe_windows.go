package harness

import (
	"syscall"
	"time"
	"unsafe"
)

var (
	kernel32  = syscall.NewLazyDLL("kernel32.dll")
	counter   = kernel32.NewProc("QueryPerformanceCounter")
	frequency = query(kernel32.NewProc("QueryPerformanceFrequency"))
)

// now reads the performance counter: time.Now moves in steps that are a good
// part of a slice.
func now() time.Duration {
	ticks := query(counter)
	return time.Duration(ticks/frequency*1e9 + ticks%frequency*1e9/frequency)
}

func query(proc *syscall.LazyProc) (value int64) {
	_, _, _ = proc.Call(uintptr(unsafe.Pointer(&value))) // documented never to fail
	return value
}
