package page_test

import (
	"strings"
	"testing"

	"golang.org/x/net/html/charset"

	"github.com/localbrowse/localbrowse/internal/page"
)

func TestOldEncodingsAreRecognised(t *testing.T) {
	for _, c := range []struct{ encoding, text string }{
		{"windows-1250", "Knihovna je otevřena každý všední den. Členský příspěvek činí dvě stě korun."},
		{"windows-1250", "Średnia składka wynosi pięćdziesiąt złotych i jest płacona przez członków na początku roku."},
		{"windows-1251", "Библиотека закрывается в четыре часа. Взнос составляет пятьсот рублей."},
		{"windows-1252", "name,city\nJosé,Málaga\nZoë,Köln\nSøren,Århus\nIñaki,Logroño\n"},
		{"windows-1252", "Datum;Empfänger;Betrag\n02.01.2026;Müller;5,20 €\n"},
		{"shift_jis", "図書館は土曜日の午後四時に閉まります。"},
		{"gbk", "游泳池每天早上七点开门，节假日不开放。"},
		{"utf-8", "The deposit is held by the agent and it is £900 for the year."},
	} {
		saved, _ := charset.Lookup(c.encoding)
		for _, before := range []int{0, 1 << 18} {
			text := strings.Repeat("1,2\n", before) + c.text
			data, err := saved.NewEncoder().Bytes([]byte(text))
			must(t, err)
			got, err := page.UTF8(data, "")
			if must(t, err); string(got) != text {
				t.Errorf("%s after %d rows: ends %q", c.encoding, before, got[4*before:])
			}
		}
	}
}
