package report

// Rate is the share of a step's left rows that would find a partner on some key.
type Rate struct {
	// Share is from 0 to 1, or -1 if it cannot be told without running the steps before.
	Share float64
	// Exact says that every left row was looked at, and not a sample.
	Exact bool
}
