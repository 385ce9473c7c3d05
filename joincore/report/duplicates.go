package report

// Duplicates tells of the search for rows that are the same thing.
type Duplicates struct {
	// Confidence is the least score that was taken.
	Confidence float64 `json:"confidence"`
	// Groups counts those of more than one row, and Rows their rows.
	Groups int64 `json:"groups"`
	Rows   int64 `json:"rows"`
	// UnsurePairs counts the pairs of keys in different groups that are worth a look.
	UnsurePairs int64 `json:"unsure_pairs"`
	// OverruledPairs counts the yeses that were not followed, as a no keeps their groups apart.
	OverruledPairs int64 `json:"overruled_pairs,omitempty"`
}

// Group is the keys of one table that are taken for the same thing.
type Group struct {
	// Number is that of its first row, from 1.
	Number int64
	// Members are in the order of their rows.
	Members []Member
}

// Rows counts those of all its members.
func (g *Group) Rows() (rows int64) {
	for _, member := range g.Members {
		rows += member.Rows
	}
	return rows
}

// Member is the rows that are equal in all judged columns.
type Member struct {
	// Cells are those of its first row, which Row counts from 0. Rows counts them all.
	Cells     []string
	Row, Rows int64
	// Links has the keys that are worth a look or have a verdict, in its own group or in others. The likeliest comes first.
	Links []Link
}

// Link leads to another Member.
type Link struct {
	Partner
	// Group is the Number of that one's.
	Group int64
	// IsUnsure says that this is another group, and that no verdict keeps the two apart.
	IsUnsure bool
}
