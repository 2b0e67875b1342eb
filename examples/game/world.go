package main

import "math"

// stride is how many metres an avatar walks in a tick.
const stride = 2

// walk moves a one tick towards goal.
func (a *avatar) walk(goal point) {
	dx, dy := float64(goal.X-a.At.X), float64(goal.Y-a.At.Y)
	distance := math.Hypot(dx, dy)
	if distance > 0 {
		a.Heading = float32(math.Atan2(dy, dx) / math.Pi * 180)
	}
	if a.Moving = distance > stride; !a.Moving {
		a.At = goal
		return
	}
	a.At.X += float32(dx / distance * stride)
	a.At.Y += float32(dy / distance * stride)
}

// near reports whether p and q are one place, as far as the wire can tell.
func (p point) near(q point) bool { return math.Hypot(float64(p.X-q.X), float64(p.Y-q.Y)) < 0.01 }
