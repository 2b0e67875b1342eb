package options

// SuitsGenerated reports whether code from taut gen follows every option of s in the
// named format. It names those that such code supports or can ignore, so that any
// other, and any that is added later, means reflection.
func (s Set) SuitsGenerated(format string) bool {
	if s.Like(format) != nil || s.LikeGo126 && format == "json" {
		return false
	}
	return s == Set{
		Borrow: s.Borrow, Strict: s.Strict, maxDepth: s.maxDepth, maxBytes: s.maxBytes,
		KeepSums: s.KeepSums, LikeGo126: s.LikeGo126, likes: s.likes,
	}
}
