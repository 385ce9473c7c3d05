package storage

// JobPrefix starts the name of every blob that the engine makes. An input's name must not start so.
const JobPrefix = "job"
