package mapfile

import (
	"bytes"
	"encoding/json"
	"errors"
)

// DecodeJSON fills a value from a file's text. Its error gives the line of the mistake.
func DecodeJSON(path string, text []byte, into any) error {
	const remedy = "save it again from its editor"
	err := json.Unmarshal(text, into)
	lineAt := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return Errorf(path, lineAt(syntax.Offset), "this is not valid JSON (%v); %s", err, remedy)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return Errorf(path, 0, "it holds a JSON %s, where a map is an object; name a file that Tiled or LDtk saved", mismatch.Value)
		}
		return Errorf(path, 0, "%s cannot be a JSON %s; %s", mismatch.Field, mismatch.Value, remedy)
	}
	if err != nil {
		return Errorf(path, 0, "%v; %s", err, remedy)
	}
	return nil
}

// Value is a property's value as text, whichever JSON type it has. That of null is empty.
type Value string

// UnmarshalJSON takes a string's contents, and anything else as it is written.
func (v *Value) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || data[0] == 'n' {
		return json.Unmarshal(data, (*string)(v))
	}
	*v = Value(data)
	return nil
}
