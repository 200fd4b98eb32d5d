package site

import (
	"html/template"
	"slices"
	"strconv"
	"strings"
)

// catalogue gives the pages their longer lists.
var catalogue = template.FuncMap{
	"list":     func(items ...string) []string { return items },
	"holding":  holding,
	"streets":  streets,
	"jackets":  jackets,
	"savedKey": func() string { return savedKey },
	"notices":  func(page string) []string { return pageOf(streets(), page, 12) },
	"branches": func(page string) []string { return pageOf(places, page, len(places)/2) },
}

var (
	places = strings.Fields(`Alder Ash Aspen Barley Beacon Birch Bracken Bramble Brook Cedar Chalk Clover Copper Dove Elder
		Elm Fern Flint Foxglove Gorse Hawthorn Hazel Heather Holly Ivy Juniper Kestrel Larch Laurel Linden Maple Meadow Nettle
		Oak Orchard Poplar Primrose Quarry Reed Rowan Sorrel Spruce Teasel Thistle Vetch Walnut Willow Wren Yarrow Yew`)
	stations  = []string{"Ashby Central", "Ashby Parkway", "Ashcombe", "Larkfield", "Larkfield North", "Quayside", "Westby Parkway"}
	materials = []string{"Paint tins", "Paper", "Pans", "Pizza boxes", "Plant pots", "Polystyrene", "Batteries", "Light bulbs"}
)

// streets are 2,000 names.
func streets() (names []string) {
	for _, place := range places {
		for _, kind := range strings.Fields("Avenue Close Court Drive Gardens Lane Road Row Street Way") {
			for _, part := range []string{"", "Lower ", "Old ", "Upper "} {
				names = append(names, part+place+" "+kind)
			}
		}
	}
	return names
}

// holding keeps the names that hold the text, in any case.
func holding(names []string, text string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return text == "" || !strings.Contains(strings.ToLower(name), strings.ToLower(text))
	})
}

// pageOf counts pages from 1.
func pageOf(all []string, page string, size int) []string {
	number, err := strconv.Atoi(page)
	if err != nil || number < 1 || number > len(all)/size {
		return nil
	}
	return all[(number-1)*size : number*size]
}

type jacket struct {
	Name, Price string
	sizes       []string
	waterproof  bool
}

// jackets lists those that pass the filters. An empty filter passes all.
func jackets(size, waterproof string) []jacket {
	return slices.DeleteFunc([]jacket{
		{"Moorland jacket", "£64", []string{"Medium", "Large"}, true},
		{"Harbour jacket", "£48", []string{"Small", "Medium"}, false},
		{"Ridgeway jacket", "£82", []string{"Large"}, true},
		{"Fellside jacket", "£71", []string{"Small", "Large"}, true},
		{"Towpath jacket", "£39", []string{"Small", "Large"}, false},
	}, func(j jacket) bool {
		return size != "" && !slices.Contains(j.sizes, size) || waterproof != "" && !j.waterproof
	})
}
