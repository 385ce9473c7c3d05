package spec

// FileReading says how one file of a table is read, in place of the table's Reading.
type FileReading struct {
	// File is its path below the table's folder, with slashes.
	File    string  `json:"file"`
	Reading Reading `json:"reading,omitzero"`
}

// FileReadings returns LeftFiles or RightFiles.
func (o *Options) FileReadings(side Side) *[]FileReading {
	return [2]*[]FileReading{&o.LeftFiles, &o.RightFiles}[side]
}
