package language

import "testing"

func TestDetect(t *testing.T) {
	for code, texts := range map[string][]string{
		"en": {
			"", "42", "How deep is Lake Baikal?", "WHEN WAS THE LOUVRE BUILT", "Compare Lua and Tcl", "height of el capitan",
			"who sang non je ne regrette rien", "what does que sera sera mean", "What does 木漏れ日 mean?", "Les Misérables author",
			"was die hard a christmas film", "was die hard good", "die hard cast", "war in vietnam", "man in black", "la la land soundtrack",
			"rio de janeiro population", "cinco de mayo date", "los angeles to las vegas distance", "são paulo metro map", "el niño effects",
			"tour de france winner 1998", "leonardo da vinci inventions", "vincent van gogh ear", "mies van der rohe chair", "como italy hotels",
			"wat pho opening hours", "cosa nostra origin", "come as you are chords", "crème brûlée recipe", "cirque du soleil founder",
			"notre dame de paris fire", "des moines iowa weather", "der spiegel circulation", "dia de los muertos traditions", "se7en ending",
			"is la paz higher than quito", "o'hare airport code", "l'oreal founder", "chi square test", "son of sam", "due date calculator",
			"pico de gallo vs salsa", "ciudad de la paz capital", "est time zone", "plus size models", "comment syntax in lua", "hay fever remedies",
			"van der waals forces", "al di meola albums", "für elise sheet music", "quo vadis film", "dove soap ingredients", "per diem rates",
		},
		"de": {"Wie hoch ist die Zugspitze?", "wer hat das telefon erfunden", "Was ist ein Quasar?", "Was geschah am 9. November 1989?", "Rezept für Linsensuppe", "Wer schrieb The Lord of the Rings?"},
		"es": {"¿Quién pintó el Guernica?", "¿Vuelan los pingüinos?", "como hacer pan", "que es un agujero negro", "como funciona un motor", "Compara Lua y Tcl"},
		"fr": {"Qui a peint la Joconde ?", "qu'est-ce qu'un trou noir", "comment faire du pain", "Compare Lua et Tcl", "la hauteur de l'arc de triomphe"},
		"it": {"Chi ha dipinto la Gioconda?", "cos'è un buco nero", "come fare il pane", "Dove si trova Matera?", "Confronta Lua e Tcl", "quanti abitanti ha Milano"},
		"nl": {"Wie schilderde de Nachtwacht?", "Wat is DNA?", "wat is een zwart gat", "hoe bak ik brood", "Vergelijk Lua en Tcl", "Wie is de koning van Spanje?"},
		"pt": {"Quem pintou a Mona Lisa?", "o que é um buraco negro", "como fazer pão", "Onde fica o Pantanal?", "qual a capital de Angola"},
		"und": {
			"Jaka jest stolica Australii?", "Vad är Sveriges högsta berg?", "Какая самая длинная река?", "富士山の高さは？",
			"Mikä on Suomen pisin joki?", "Türkiye'nin başkenti nedir?",
		},
	} {
		for _, text := range texts {
			if got := Detect(text).Code; got != code {
				t.Errorf("%q is taken for %s, want %s", text, got, code)
			}
		}
	}
}

func BenchmarkDetect(b *testing.B) {
	for b.Loop() {
		Detect("Welcher Fluss ist länger, der Rhein oder die Elbe?")
	}
}
