package parquetfile

// arrowSchemaKey is the footer's entry for a schema of Arrow: a message of its IPC format, in base64.
const arrowSchemaKey = "ARROW:schema"

// arrowField is a field of such a schema. That of a dictionary has the type of its values.
type arrowField struct {
	name string
	id   arrowType
	// bits is the width of a number, a time or binary values of one size.
	bits     int
	isSigned bool
	// scale counts the digits after the point, of a decimal or of a second.
	scale, precision int
	zone             string
	// extension names a type that is stored as this one.
	extension, extensionMetadata string
	isRequired                   bool
	children                     []arrowField
}

// arrowType numbers the members of the union Type in Arrow's Schema.fbs.
type arrowType byte

const (
	arrowNull arrowType = iota + 1
	arrowInt
	arrowFloat
	arrowBinary
	arrowString
	arrowBool
	arrowDecimal
	arrowDate
	arrowTime
	arrowTimestamp
	arrowInterval
	arrowList
	arrowStruct
	arrowUnion
	arrowFixedBinary
	arrowFixedList
	arrowMap
	arrowDuration
	arrowLargeBinary
	arrowLargeString
	arrowLargeList
	arrowRunEnds
	arrowBinaryView
	arrowStringView
	arrowListView
	arrowLargeListView
)

// unitScales has the digits of a second for each TimeUnit.
var unitScales = [...]int{0, 3, 6, 9}

// The ids of the fields in the tables Message, Schema, Field and KeyValue.
const (
	messageVersion    = 0
	messageHeaderType = 1
	messageHeader     = 2

	schemaFields = 1

	fieldName     = 0
	fieldNullable = 1
	fieldTypeID   = 2
	fieldType     = 3
	fieldChildren = 5
	fieldMetadata = 6

	entryKey   = 0
	entryValue = 1
)

const (
	// continuationMark stands before the size of a message, since Arrow 0.15.
	continuationMark = 0xffffffff
	schemaHeader     = 1

	extensionNameKey     = "ARROW:extension:name"
	extensionMetadataKey = "ARROW:extension:metadata"

	periodExtension = "pandas.period"
	uuidExtension   = "arrow.uuid"
	jsonExtension   = "arrow.json"
)
