# Two tasks of each kind beyond a plain question. The expectations are model-labelled. The files are invented.

- id: publishing
  kind: overview
  objective: Tell me about Scribus
  expect:
    facts: [desktop publishing, PDF, GNU General Public License | GPL | open source, Windows | Linux]

- id: landlocked
  kind: overview
  objective: what should I know before travelling to Bolivia
  expect:
    facts: [landlocked, La Paz | Sucre, Andes | Andean | Altiplano, Spanish]

- id: borders
  kind: open_list
  objective: Which countries border Bolivia?
  expect:
    facts: [whole list]
    members: {count: 5, of: [Brazil, Paraguay, Argentina, Chile, Peru], not: [Colombia, Ecuador, Uruguay]}

- id: release
  kind: open_list
  objective: What changed in Python 3.11?
  expect:
    facts: [Exception Groups, tomllib, fine grained error locations | faster | Variadic generics, not list them all]
    sites: [python.org, python.test]

- id: tents
  kind: bounds
  objective: Which tents weigh under 2 kg and cost less than 300 euros?
  files:
    ridge.md: "# Ridge Two\n\nA tent for two that packs small. It weighs 1,850 g with its pegs.\n\nThe price is 279 euros."
    fell.md: "# Fell Dome\n\nThis roomy tent weighs 2.6 kg and costs 189 euros."
    wisp.md: "# Wisp Solo\n\nA tent for fast walkers.\n\nWeight: 0.9 kg\n\nPrice: €420"
    tarn.md: "# Tarn Light\n\nThe Tarn Light tent sells for 245 euros.\n\nPacked, it weighs 4.1 lb."
    heath.md: "# Heath Tunnel\n\nA new tent that weighs 1.7 kg. Its price has not been announced."
  expect:
    members: {count: 2, of: [Ridge Two, Tarn Light], not: [Fell Dome, Wisp Solo, Heath Tunnel]}

- id: vans
  kind: bounds
  objective: name two vans shorter than 5 m that carry at least 1,000 kg
  files:
    vans.csv: |
      Van,Length (mm),Payload (kg),Seats
      Courier,4400,650,2
      Porter,4950,1100,3
      Hauler,5900,1500,3
      Mule,4800,1000,2
      Sprite,4100,980,2
  expect:
    members: {count: 2, of: [Porter, Mule], not: [Courier, Hauler, Sprite]}

- id: lifespan
  kind: derived
  objective: How old was Charles Dickens when he died?
  expect:
    facts: [58 years, 1812, 1870]
    computed: ["58"]

- id: orders
  kind: derived
  objective: What is the total amount of the orders from Larkfield? How many orders are over 100 euros?
  files:
    orders.csv: |
      Order,Customer,Amount (EUR)
      A-17,Larkfield,120.50
      A-18,Oxbow,80.00
      A-19,Larkfield,310.25
      A-20,Quill,100.00
      A-21,Larkfield,45.00
      A-22,Oxbow,215.00
  expect:
    facts: [475.75, 3 & A 17 & A 19 & A 22]
    computed: ["475.75", "3"]

- id: invoices
  kind: each_document
  objective: For each invoice in this folder, give the supplier and the total.
  files:
    a.txt: "Invoice 1041\nSupplier: Brindle Paper\nSubtotal: 100.00 EUR\nVAT: 19.00 EUR\nTotal: 119.00 EUR"
    b.md: "# Corrow Timber\n\nInvoice 77\n\n| Item | Amount |\n|---|---|\n| Planks | $340.00 |\n| Delivery | $25.00 |\n| Total due | $365.00 |"
    c.txt: "Invoice 5\n\nThis invoice was issued by Dunmere Glass for two windows.\n\nPlease pay £812.40 within thirty days."
    d.txt: "Invoice 88\nSupplier: Elm Row Bakery\nThe amount will follow by post."
  expect:
    about:
      - {subject: a.txt & supplier, says: Brindle Paper}
      - {subject: a.txt & total, says: 119.00}
      - {subject: b.md & supplier, says: Corrow Timber}
      - {subject: b.md & total, says: 365.00}
      - {subject: c.txt & supplier, says: Dunmere Glass}
      - {subject: c.txt & total, says: 812.40}
      - {subject: d.txt & supplier, says: Elm Row Bakery}
    gaps: [d.txt & total]

- id: leases
  kind: each_document
  objective: Give the monthly rent of each lease in my folder
  files:
    mill.txt: "The flat at 4 Mill Lane is let from 1 March 2024. The tenant pays a rent of 850 euros each month, and a deposit of 1,700 euros."
    quay.txt: "A deposit of 2,000 euros is held for the shop on the quay. Rent is due monthly and comes to 1,240 euros."
    yard.txt: "The yard is let for five years. Either side may give three months' notice."
  expect:
    about:
      - {subject: mill.txt, says: 850}
      - {subject: quay.txt, says: 1240}
    gaps: [yard.txt]
