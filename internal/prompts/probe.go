package prompts

// ProbeCase is a question that tests how well a model picks. Its facts are invented, so that memory cannot help.
type ProbeCase struct {
	Question, Answer string
	// Decoys are about the same subject, and do not answer the question.
	Decoys []string
}

// ProbeCases are the questions of a probe.
func ProbeCases() []ProbeCase {
	return []ProbeCase{
		{"When did the Orvel tunnel open", "Traffic first ran through the Orvel tunnel in 1931.", []string{
			"Digging of the Orvel tunnel began in 1924.", "The Orvel tunnel is open day and night.",
			"The Sarn tunnel opened in 1952.", "The Orvel tunnel closed for repairs in 1988.", "The Orvel tunnel has two lanes."}},
		{"Who designed the Maddow library", "The Maddow library was built to plans by Ines Harrow.", []string{
			"Tom Bellin paid for the Maddow library.", "The design of the Maddow library won a prize.",
			"Ada Crewe designed the Maddow station.", "Lev Oster runs the Maddow library.", "The Maddow library lends maps."}},
		{"How much does a tarn beetle weigh", "An adult tarn beetle comes to about 3 grams.", []string{
			"A tarn beetle is 14 millimetres long.", "A tarn beetle can drag 40 grams.",
			"A fen beetle weighs 5 grams.", "Tarn beetles lose weight in winter.", "A tarn beetle lives for 2 years."}},
		{"Why did the Pell mill close", "The Pell mill shut because its river ran dry.", []string{
			"The Pell mill closed in 1907.", "The Pell mill grew because wool was cheap.",
			"A fire closed the Dunn mill.", "The Pell mill stands close to a church.", "The Pell mill had 60 workers."}},
		{"Where is Brisk cheese made", "All Brisk cheese comes from dairies in the Ulm valley.", []string{
			"Brisk cheese is made from goat's milk.", "Brisk cheese sells best in Corran.",
			"Harl cheese is made in Tessick.", "Brisk cheese is made in spring.", "Brisk cheese has a grey rind."}},
		{"What does a Norda ticket cost for a child", "Children ride the Norda ferry for 4 crowns.", []string{
			"A Norda ticket costs 9 crowns for an adult.", "A child needs a ticket on the Norda ferry.",
			"A Selby ticket costs 2 crowns for a child.", "The Norda ferry takes 25 minutes.", "Norda tickets are sold on board."}},
		{"Which language is Quill written in", "The authors of Quill wrote all of it in Pascal.", []string{
			"The manual of Quill is written in French.", "Quill can check programs in Fortran.",
			"Inkpot is written in Ada.", "Quill was written in two years.", "Quill runs on small computers."}},
		{"How often does the sable fern need water", "Give the sable fern a drink every ten days.", []string{
			"The sable fern needs feeding once a month.", "The sable fern prefers soft water.",
			"The marsh fern needs water daily.", "The sable fern often grows on walls.", "The sable fern needs shade."}},
		{"Who won the Kestle Cup in 2004", "Rowan Town lifted the Kestle Cup in 2004.", []string{
			"Ashby won the Kestle Cup in 2003.", "Fenwick lost the Kestle Cup final in 2004.",
			"Dray won the Moor Shield in 2004.", "The 2004 Kestle Cup drew big crowds.", "The Kestle Cup is made of tin."}},
		{"What is the roof of Garth Hall made of", "Garth Hall is covered with green slate.", []string{
			"The walls of Garth Hall are made of brick.", "The roof of Garth Hall leaks.",
			"The roof of Lorn Hall is made of copper.", "Garth Hall has an oak floor.", "Garth Hall has nine chimneys."}},
	}
}
