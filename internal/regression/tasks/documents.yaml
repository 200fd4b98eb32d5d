# Fifty invented notes in ten wordings, each with other numbers beside the one that is asked for.

- id: repairs
  kind: each_document
  objective: For each document in this folder, give the cost of the repair.
  minutes: 60
  files:
    note01.txt: "Dear customer,\n\nYour bicycle is ready. The repair cost 206 euros, of which 14 euros was for parts.\n\nWe are open until 6 pm.\n\nAlder Works"
    note02.txt: "Alder Works\nJob 1037\nItem: lawnmower\nParts: 36 euros\nCost of repair: 78 euros"
    note03.txt: "We had estimated 363 euros. In the end, repairing the piano came to 339 euros.\n\nThe work is guaranteed for 7 months."
    note04.txt: "Job 1111, Alder Works.\n\nThe clock took 6 hours to mend. Please pay €85 for the repair when you collect it."
    note05.txt: "Your violin was bought in 2019 and is out of warranty. We have therefore charged 87 euros for repairing it. A new one would be 266 euros."
    note06.txt: "Thank you for choosing Alder Works.\n\nWe replaced 8 worn parts of your boiler.\n\nAmount due: 104 EUR"
    note07.txt: "Note to file 1222: the printer went to Alder Works on 7 May. Their bill for the repair was 72 euros, paid in cash."
    note08.txt: "The repair of the kettle is finished, at a price of 154 euros. Storage after 7 days is charged at 2 euros a day."
    note09.txt: "Alder Works collected the camera on 7 June and returned it a week later. Collection was free. The repair itself cost €255."
    note10.txt: "Receipt 1333\n\nReceived with thanks: 198 euros for repairs to one sewing machine.\n\nCall us on extension 27 with any question."
    note11.txt: "Dear customer,\n\nYour kettle is ready. The repair cost 93 euros, of which 28 euros was for parts.\n\nWe are open until 7 pm.\n\nBirchgate Repairs"
    note12.txt: "Birchgate Repairs\nJob 1407\nItem: camera\nParts: 13 euros\nCost of repair: 231 euros"
    note13.txt: "We had estimated 353 euros. In the end, repairing the sewing machine came to 329 euros.\n\nThe work is guaranteed for 7 months."
    note14.txt: "Job 1481, Birchgate Repairs.\n\nThe bicycle took 6 hours to mend. Please pay €389 for the repair when you collect it."
    note15.txt: "Your lawnmower was bought in 2014 and is out of warranty. We have therefore charged 279 euros for repairing it. A new one would be 842 euros."
    note16.txt: "Thank you for choosing Birchgate Repairs.\n\nWe replaced 4 worn parts of your piano.\n\nAmount due: 168 EUR"
    note17.txt: "Note to file 1592: the clock went to Birchgate Repairs on 5 May. Their bill for the repair was 82 euros, paid in cash."
    note18.txt: "The repair of the violin is finished, at a price of 216 euros. Storage after 6 days is charged at 2 euros a day."
    note19.txt: "Birchgate Repairs collected the boiler on 7 June and returned it a week later. Collection was free. The repair itself cost €78."
    note20.txt: "Receipt 1703\n\nReceived with thanks: 428 euros for repairs to one printer.\n\nCall us on extension 20 with any question."
    note21.txt: "Dear customer,\n\nYour violin is ready. The repair cost 61 euros, of which 31 euros was for parts.\n\nWe are open until 3 pm.\n\nCobb and Sons"
    note22.txt: "Cobb and Sons\nJob 1777\nItem: boiler\nParts: 35 euros\nCost of repair: 334 euros"
    note23.txt: "We had estimated 438 euros. In the end, repairing the printer came to 396 euros.\n\nThe work is guaranteed for 7 months."
    note24.txt: "Job 1851, Cobb and Sons.\n\nThe kettle took 3 hours to mend. Please pay €449 for the repair when you collect it."
    note25.txt: "Your camera was bought in 2010 and is out of warranty. We have therefore charged 283 euros for repairing it. A new one would be 854 euros."
    note26.txt: "Thank you for choosing Cobb and Sons.\n\nWe replaced 5 worn parts of your sewing machine.\n\nAmount due: 415 EUR"
    note27.txt: "Note to file 1962: the bicycle went to Cobb and Sons on 6 May. Their bill for the repair was 389 euros, paid in cash."
    note28.txt: "The repair of the lawnmower is finished, at a price of 383 euros. Storage after 3 days is charged at 2 euros a day."
    note29.txt: "Cobb and Sons collected the piano on 3 June and returned it a week later. Collection was free. The repair itself cost €127."
    note30.txt: "Receipt 2073\n\nReceived with thanks: 152 euros for repairs to one clock.\n\nCall us on extension 34 with any question."
    note31.txt: "Dear customer,\n\nYour lawnmower is ready. The repair cost 244 euros, of which 22 euros was for parts.\n\nWe are open until 9 pm.\n\nDell Street Workshop"
    note32.txt: "Dell Street Workshop\nJob 2147\nItem: piano\nParts: 24 euros\nCost of repair: 126 euros"
    note33.txt: "We had estimated 157 euros. In the end, repairing the clock came to 111 euros.\n\nThe work is guaranteed for 6 months."
    note34.txt: "Job 2221, Dell Street Workshop.\n\nThe violin took 5 hours to mend. Please pay €402 for the repair when you collect it."
    note35.txt: "Your boiler was bought in 2012 and is out of warranty. We have therefore charged 159 euros for repairing it. A new one would be 482 euros."
    note36.txt: "Thank you for choosing Dell Street Workshop.\n\nWe replaced 4 worn parts of your printer.\n\nAmount due: 159 EUR"
    note37.txt: "Note to file 2332: the kettle went to Dell Street Workshop on 4 May. Their bill for the repair was 466 euros, paid in cash."
    note38.txt: "The repair of the camera is finished, at a price of 43 euros. Storage after 6 days is charged at 2 euros a day."
    note39.txt: "Dell Street Workshop collected the sewing machine on 5 June and returned it a week later. Collection was free. The repair itself cost €353."
    note40.txt: "Receipt 2443\n\nReceived with thanks: 357 euros for repairs to one bicycle.\n\nCall us on extension 30 with any question."
    note41.txt: "Dear customer,\n\nYour camera is ready. The repair cost 274 euros, of which 38 euros was for parts.\n\nWe are open until 9 pm.\n\nEastmoor Service"
    note42.txt: "Eastmoor Service\nJob 2517\nItem: sewing machine\nParts: 22 euros\nCost of repair: 241 euros"
    note43.txt: "We had estimated 301 euros. In the end, repairing the bicycle came to 287 euros.\n\nThe work is guaranteed for 6 months."
    note44.txt: "Job 2591, Eastmoor Service.\n\nThe lawnmower took 6 hours to mend. Please pay €75 for the repair when you collect it."
    note45.txt: "Your piano was bought in 2010 and is out of warranty. We have therefore charged 215 euros for repairing it. A new one would be 650 euros."
    note46.txt: "Thank you for choosing Eastmoor Service.\n\nWe replaced 7 worn parts of your clock.\n\nAmount due: 331 EUR"
    note47.txt: "Note to file 2702: the violin went to Eastmoor Service on 3 May. Their bill for the repair was 355 euros, paid in cash."
    note48.txt: "The repair of the boiler is finished, at a price of 233 euros. Storage after 8 days is charged at 2 euros a day."
    note49.txt: "Eastmoor Service collected the printer on 6 June and returned it a week later. Collection was free. The repair itself cost €349."
    note50.txt: "Receipt 2813\n\nReceived with thanks: 475 euros for repairs to one kettle.\n\nCall us on extension 25 with any question."
  expect:
    about:
      - {subject: note01.txt, says: 206}
      - {subject: note02.txt, says: 78}
      - {subject: note03.txt, says: 339}
      - {subject: note04.txt, says: 85}
      - {subject: note05.txt, says: 87}
      - {subject: note06.txt, says: 104}
      - {subject: note07.txt, says: 72}
      - {subject: note08.txt, says: 154}
      - {subject: note09.txt, says: 255}
      - {subject: note10.txt, says: 198}
      - {subject: note11.txt, says: 93}
      - {subject: note12.txt, says: 231}
      - {subject: note13.txt, says: 329}
      - {subject: note14.txt, says: 389}
      - {subject: note15.txt, says: 279}
      - {subject: note16.txt, says: 168}
      - {subject: note17.txt, says: 82}
      - {subject: note18.txt, says: 216}
      - {subject: note19.txt, says: 78}
      - {subject: note20.txt, says: 428}
      - {subject: note21.txt, says: 61}
      - {subject: note22.txt, says: 334}
      - {subject: note23.txt, says: 396}
      - {subject: note24.txt, says: 449}
      - {subject: note25.txt, says: 283}
      - {subject: note26.txt, says: 415}
      - {subject: note27.txt, says: 389}
      - {subject: note28.txt, says: 383}
      - {subject: note29.txt, says: 127}
      - {subject: note30.txt, says: 152}
      - {subject: note31.txt, says: 244}
      - {subject: note32.txt, says: 126}
      - {subject: note33.txt, says: 111}
      - {subject: note34.txt, says: 402}
      - {subject: note35.txt, says: 159}
      - {subject: note36.txt, says: 159}
      - {subject: note37.txt, says: 466}
      - {subject: note38.txt, says: 43}
      - {subject: note39.txt, says: 353}
      - {subject: note40.txt, says: 357}
      - {subject: note41.txt, says: 274}
      - {subject: note42.txt, says: 241}
      - {subject: note43.txt, says: 287}
      - {subject: note44.txt, says: 75}
      - {subject: note45.txt, says: 215}
      - {subject: note46.txt, says: 331}
      - {subject: note47.txt, says: 355}
      - {subject: note48.txt, says: 233}
      - {subject: note49.txt, says: 349}
      - {subject: note50.txt, says: 475}
