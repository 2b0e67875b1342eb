//go:build !linux

package harness

// moveToCore leaves the choice of a core to the system.
func moveToCore(int) {}
