package report

import "reflect"

// Rewrite returns a deep copy of a result with change applied to every string, except statuses and other fixed
// words. It uses reflection so that a new field cannot escape redaction. Fields that JSON leaves out are cleared.
func Rewrite[T any](report T, change func(string) string) T {
	rewriteValue(reflect.ValueOf(&report).Elem(), change)
	return report
}

var fixedWords = map[string]bool{"Agent": true, "OverallStatus": true, "Blame": true, "Kind": true}

func rewriteValue(value reflect.Value, change func(string) string) {
	switch kind := value.Kind(); {
	case value.IsZero():
	case value.Type() == reflect.TypeFor[string]():
		value.SetString(change(value.String()))
	case kind == reflect.Pointer:
		copied := reflect.New(value.Type().Elem())
		copied.Elem().Set(value.Elem())
		value.Set(copied)
		rewriteValue(copied.Elem(), change)
	case kind == reflect.Slice:
		value.Set(reflect.AppendSlice(reflect.MakeSlice(value.Type(), 0, value.Len()), value))
		for i := range value.Len() {
			rewriteValue(value.Index(i), change)
		}
	case kind == reflect.Struct:
		for i := range value.NumField() {
			switch field := value.Type().Field(i); {
			case !field.IsExported() || fixedWords[field.Name]:
			case field.Tag.Get("json") == "-":
				value.Field(i).SetZero()
			default:
				rewriteValue(value.Field(i), change)
			}
		}
	}
}
