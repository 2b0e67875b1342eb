package main

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"syscall"
)

// untilStopped returns a context that ends at any signal that would end the
// program, so that the command can remove its files first. A signal that was
// ignored, as nohup does with SIGHUP, stays so.
func untilStopped(ctx context.Context) (context.Context, context.CancelFunc) {
	stops := []os.Signal{os.Interrupt, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGABRT}
	return signal.NotifyContext(ctx, append(slices.DeleteFunc(stops, signal.Ignored), syscall.SIGTERM)...)
}
