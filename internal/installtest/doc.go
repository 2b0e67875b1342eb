// Package installtest installs the taut command as users do, and runs it outside
// the checkout. It is slow, so it runs only when TAUT_TEST_INSTALL is set.
package installtest
