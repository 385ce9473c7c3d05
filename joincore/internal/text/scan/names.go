package scan

// LooksLikeData reports whether a header that was not found in text would get the warning that one in text does.
func LooksLikeData(names []string) bool { return looksLikeData(names) }
