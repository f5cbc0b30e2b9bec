package meshfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// numbers is a list that refuses null, which is how JavaScript writes NaN and which would read as 0.
type numbers []float64

var errNumbers = errors.New("is not a list of numbers; check the object's transform and colour, and " + exportAgain)

func (n *numbers) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, (*[]float64)(n)) != nil || len(*n) > 0 && bytes.Contains(text, []byte("null")) {
		return fmt.Errorf("%s %w", clipped(strings.Join(strings.Fields(string(text)), " ")), errNumbers)
	}
	return nil
}

// plainIntegers rewrites 100.0 and 1e2 as 100 in valid JSON. glTF allows them where Go's decoder does not.
func plainIntegers(text []byte) []byte {
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); {
		end := i + 1
		switch c := text[i]; {
		case c == '"':
			for ; end < len(text) && text[end] != '"'; end++ {
				if text[end] == '\\' {
					end++
				}
			}
			end = min(end+1, len(text))
		case c >= '0' && c <= '9':
			for end < len(text) && strings.IndexByte("0123456789.eE+-", text[end]) >= 0 {
				end++
			}
			if x, err := strconv.ParseFloat(string(text[i:end]), 64); err == nil && x == math.Floor(x) && x < 1<<53 {
				out = strconv.AppendInt(out, int64(x), 10)
				i = end
			}
		}
		out = append(out, text[i:end]...)
		i = end
	}
	return out
}
