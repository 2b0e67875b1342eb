// Package stdjsonv2 enters encoding/json/v2, with the settings of package jsonv2.
//
//lab:library encoding/json/v2
//lab:since go1.27
package stdjsonv2
