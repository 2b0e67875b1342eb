// Package usercode brings a user's type and adapters into the lab.
//
// A worker is not part of the user's module, so it could import neither an
// internal package nor package main, and it knows nothing of the module's
// workspace, replacements or vendor directory. So the go command is asked where
// each package really is, and the packages are copied into a module of the
// lab's, under paths that anyone may import. The user's tree is only read.
package usercode
