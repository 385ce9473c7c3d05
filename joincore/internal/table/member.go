package table

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// Member is a file's place in its table. It decides whether advice on reading is for the file or for the table.
type Member struct {
	// Name is how spec.FileReading names the file.
	Name string `json:",omitempty"`
	// HasSiblings says that the table has other files, and HasOwnReading that the table's Reading does not hold for this one.
	HasSiblings, HasOwnReading bool `json:",omitempty"`
	// IsTable says that the file was named as the table, and not found in a folder.
	IsTable bool `json:",omitempty"`
}

// Aim makes a remedy on reading hold for this file alone, unless the table's Reading is just that.
func (m Member) Aim(remedy fault.Remedy) fault.Remedy {
	if (m.HasSiblings || m.HasOwnReading) && spec.IsForReading(remedy) {
		remedy.File = m.Name
	}
	return remedy
}

// AimAtAll is Aim for trouble that all the table's files share.
func (m Member) AimAtAll(remedy fault.Remedy) fault.Remedy {
	m.HasSiblings = false
	return m.Aim(remedy)
}

// Blame says that a fault lies in this file.
func (m Member) Blame(err *fault.Error) *fault.Error {
	if m.HasSiblings {
		err.Member = m.Name
	}
	for i, remedy := range err.Remedies {
		err.Remedies[i] = m.Aim(remedy)
	}
	return err
}
