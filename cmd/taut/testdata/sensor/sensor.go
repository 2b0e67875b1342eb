// Package sensor has the mistakes that the manual shows.
package sensor

type Sensor struct {
	Kind  uint8  `bits:"9"`
	Level uint8  `bits:"4"`
	Data  []byte `bits:"size=Count"`
}
