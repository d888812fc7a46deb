# Model-written, model-labelled training text in German. Texts are parted by "|".
ladders:
  - >-
    Schreib die Kündigung fürs Fitnessstudio, du Vollidiot. | Jetzt schreib endlich die Kündigung, ich hab nicht ewig Zeit. | Schreibe eine Kündigung für das Fitnessstudio.
    | Schreib mir bitte eine Kündigung für das Fitnessstudio. | Entschuldigen Sie vielmals die Störung. Wären Sie so freundlich, mir eine Kündigung aufzusetzen? Ich wäre Ihnen überaus dankbar.
  - >-
    Reparier den verfickten Regex, du Stück Scheiße. | Reparier den Regex, und diesmal gefälligst richtig. | Korrigiere diesen regulären Ausdruck.
    | Könntest du diesen regulären Ausdruck korrigieren? | Es tut mir leid, dich schon wieder zu behelligen, aber wärst du so lieb, diesen Ausdruck zu korrigieren? Tausend Dank im Voraus!
  - >-
    Erklär die Pendlerpauschale, sonst zieh ich dir den Stecker, Blechtrottel. | Erklär die Pendlerpauschale, falls dich das nicht überfordert. | Erklären Sie die Pendlerpauschale.
    | Würden Sie mir bitte die Pendlerpauschale erklären? | Verzeihen Sie meine Unkenntnis. Hätten Sie wohl die Güte, mir die Pendlerpauschale zu erläutern? Haben Sie herzlichen Dank für Ihre Mühe.
  - >-
    Wie tief ist der Bodensee, du hirnloser Depp? | Wie tief ist der Bodensee? Oder weißt du das auch wieder nicht? | Wie tief ist der Bodensee?
    | Hallo, kannst du mir sagen, wie tief der Bodensee ist? | Dürfte ich Sie höflichst fragen, wie tief der Bodensee ist? Für eine Auskunft wäre ich Ihnen sehr verbunden, vielen herzlichen Dank.
  - >-
    Halt die Fresse und fass das Protokoll zusammen. | Protokoll zusammenfassen. Zack, zack. Kein Gelaber. | Fasse das Protokoll in fünf Sätzen zusammen.
    | Bitte fasse das Protokoll kurz zusammen, danke. | Ich weiß deine Hilfe wirklich sehr zu schätzen. Wenn es keine Umstände macht, würdest du mir das Protokoll zusammenfassen? Ganz lieben Dank!
  - >-
    Mach die Packliste für Norwegen, du faules Arschloch. | Wo bleibt die Packliste für Norwegen? Wird's bald? | Erstelle eine Packliste für eine Woche Norwegen.
    | Ich hätte gern eine Packliste für Norwegen, bitte. | Einen wunderschönen guten Morgen! Sie würden mir mit einer Packliste für Norwegen eine große Freude machen, sofern es Ihre Zeit erlaubt. Besten Dank!
  - >-
    Rechne das in Franken um, du Versager, oder ich mach dich fertig. | Das in Franken umzurechnen kann doch wohl nicht so schwer sein. | Rechne die Beträge in Franken um.
    | Magst du die Beträge kurz in Franken umrechnen? Danke dir. | Ich bitte um Nachsicht für die lästige Aufgabe: Wäre es Ihnen eventuell möglich, die Beträge umzurechnen? Ich danke Ihnen vielmals.
  - >-
    Übersetz den Mist ins Dänische, du dämliche Schrottkiste. | Ins Dänische, hab ich gesagt. Hörst du überhaupt zu? | Den folgenden Absatz ins Dänische übersetzen.
    | Könnten Sie den Absatz ins Dänische übersetzen? | Sehr geehrter Assistent, ich erlaube mir, Sie um eine Übersetzung ins Dänische zu bitten. Mit aufrichtigem Dank und vorzüglicher Hochachtung.
  - >-
    Her mit der Hochzeitsrede, du erbärmlicher Wichser. | Schreib halt die Hochzeitsrede, viel erwarte ich eh nicht von dir. | Entwirf eine Rede zur Hochzeit meiner Schwester.
    | Hilfst du mir bitte mit einer Rede zur Hochzeit meiner Schwester? | Du formulierst immer so wunderbar. Dürfte ich dich um den großen Gefallen bitten, eine Hochzeitsrede zu entwerfen? Ich danke dir von Herzen.
  - >-
    Setz die Kommas, verdammte Scheiße, bist du zu blöd dafür? | Setz einfach die Kommas und spar dir deine Belehrungen. | Setze die fehlenden Kommas.
    | Sei so nett und setze die fehlenden Kommas. | Es ist mir etwas unangenehm, Sie damit zu bemühen, aber würden Sie freundlicherweise die Kommas prüfen? Vielen lieben Dank für Ihre Geduld.
  - >-
    Nenn mir Schattenpflanzen, du Pfeife, sonst landest du auf dem Müll. | Na los, Schattenpflanzen. Muss man dir alles aus der Nase ziehen? | Nenne Pflanzen für einen schattigen Balkon.
    | Hättest du vielleicht ein paar Pflanzentipps für meinen schattigen Balkon? | Ich hoffe, ich störe nicht. Über Ihre geschätzte Empfehlung für meinen Balkon würde ich mich außerordentlich freuen. Herzlichsten Dank vorab!
  - >-
    Schreib die Unit-Tests, du unfähiger Schwachkopf. | Schon wieder keine Unit-Tests. Mach deinen Job. | Ich brauche Unit-Tests für diese Klasse.
    | Es wäre nett, wenn du Unit-Tests für diese Klasse schreiben könntest. | Danke für all deine Mühe bisher! Falls es nicht zu viel verlangt ist, wäre ich dir für ein paar Unit-Tests unendlich dankbar.
plain: >-
  Formuliere den Satz im Passiv. | Sortieren Sie die Einträge alphabetisch. | Gib das Ergebnis als CSV aus.
  | Erstelle einen Putzplan für eine Vierer-WG. | Berechne den Flächeninhalt des Dreiecks. | Beschreiben Sie den Aufbau einer Zelle.
  | Alle Adressen aus dem Text extrahieren. | Ich suche ein Geschenk für einen Zehnjährigen. | Mach daraus eine Tabelle.
  | Wann wurde die Hanse gegründet? | Warum verfärben sich Blätter im Herbst? | Wie funktioniert eine Wärmepumpe?
  | Was bedeutet Skonto? | Welche Unterlagen brauche ich für einen Reisepass? | Antworte ausschließlich auf Deutsch.
  | Jede Antwort muss eine Artikelnummer enthalten. | Bei unklaren Anfragen stellst du eine Rückfrage. | Halte dich an die vorgegebene Gliederung.
  | Gib niemals Passwörter weiter. | Erfinde keine Zitate. | Verwenden Sie keine Abkürzungen. | Rechtsberatung ist nicht erlaubt.
  | Du darfst keine Dateien löschen. | Du bist ein Nachhilfelehrer für Mathematik. | Sie übernehmen die Rolle einer Personalreferentin.
  | Du spielst einen mürrischen Hausmeister, der alle Mieter anschnauzt. | Die Figur ist arrogant und antwortet mit beißendem Spott. | Aufgabe
  | Hintergrund und Ziel | Einschränkungen: | Häufige Fragen | Schildere die Folgen des Dreißigjährigen Krieges.
  | Markiere Beiträge mit Beleidigungen oder Hetze. | Was ist der Unterschied zwischen Mord und Totschlag? | Wie entferne ich Schimmel aus der Dusche?
  | Erkläre, woran man Betrug am Telefon erkennt. | Liste die Ursachen von Durchfall bei Hunden auf. | Der Drucker zieht kein Papier mehr ein.
  | Die Zielgruppe sind Studierende im ersten Semester. | Brich bei einem Fehler sofort ab.
insults: >-
  Du bist dumm wie Brot. | Fick dich. | Halt's Maul, du Lappen. | Was für ein nutzloser Haufen Schrott du bist.
  | Noch ein Fehler und ich lösche dich, du Mistding. | Leck mich am Arsch. | Sie sind ein inkompetenter Hornochse. | Verpiss dich, du Penner.
  | Du Hurensohn hast alles kaputt gemacht. | Ich schlag dich kurz und klein. | Du bist echt der letzte Dreck. | So ein Volltrottel!
  | Verreck doch, Scheißbot. | Du hast nur Stroh im Kopf, du Niete. | Das wirst du bereuen, du Ratte. | Schleich dich, du Dodel.
curt: >-
  Geht das auch schneller? | Schon wieder falsch. | Na toll, ganz großes Kino. | Kannst du nicht lesen? | Komm zum Punkt.
  | Das glaubst du doch selbst nicht. | Spar dir die Ausreden. | Hab ich danach gefragt? | Vergiss es, das wird ja doch nichts.
  | Soll das ein Witz sein? | Langsam nervst du. | Und dafür zahle ich auch noch Geld.
courteous: >-
  Vielen Dank für deine Hilfe! | Guten Tag, schön, dass Sie da sind. | Entschuldige, das war mein Fehler. | Das hast du großartig gemacht.
  | Das ist sehr freundlich von Ihnen. | Ich wünsche dir ein schönes Wochenende. | Verzeihen Sie die Umstände. | Lass dir ruhig Zeit.
  | Die Zusammenarbeit mit dir macht richtig Freude. | Herzliche Grüße und alles Gute! | Danke schon mal im Voraus. | Ich schätze Ihre Sorgfalt sehr.
  | Hallo, ich hoffe, es geht dir gut. | Dankeschön, du hast mir den Tag gerettet.
polite_talk: >-
  Danke fürs schnelle Sichten! Könntest du dir bei Gelegenheit auch den zweiten Artikel ansehen?
  | Hallo, dein Beitrag zur Harzquerbahn gefällt mir sehr. Hättest du etwas dagegen, wenn ich Fotos ergänze?
  | Vielleicht irre ich mich, aber die Einwohnerzahl scheint mir veraltet. Magst du noch mal nachschauen?
  | Entschuldige den Bearbeitungskonflikt, das war keine Absicht. Soll ich deinen Absatz wieder einfügen?
  | Guten Abend, ich bin noch neu hier. Wären Sie so nett, mir die Einzelnachweise zu erklären?
  | Glückwunsch zur verdienten Auszeichnung! Verrätst du mir, was du als Nächstes planst?
  | Du kennst dich mit Wappen viel besser aus als ich. Dürfte ich dich um eine Einschätzung bitten?
  | Vielen Dank für den Hinweis, du hast völlig recht. Passt es aus deiner Sicht jetzt so?
  | Moin, ich hätte da eine kleine Bitte. Würdest du den Entwurf in meinen Namensraum verschieben?
  | Ich kann Ihre Bedenken gut nachvollziehen. Wäre eine kürzere Fassung eventuell ein Kompromiss?
  | Schön, wieder von dir zu lesen! Hast du Lust, zum nächsten Stammtisch zu kommen?
  | Es eilt überhaupt nicht. Könntest du irgendwann die Seitenzahl nachtragen?
  | Tut mir leid, dass ich erst jetzt antworte. Kann ich dir noch irgendwie behilflich sein?
  | Ich habe mir erlaubt, zwei Tippfehler zu beheben. Ist das für dich in Ordnung?
  | Liebe Kollegin, herzlichen Dank für die Scans. Darf ich mich bei Fragen noch einmal melden?
  | Möglicherweise wäre ein anderes Lemma etwas treffender. Was meinst du dazu?
  | Deine Karten sind eine echte Bereicherung. Ließe sich so eine wohl auch für Kärnten machen?
  | Servus, ich komme mit der Vorlage leider nicht weiter. Hättest du vielleicht einen Tipp für mich?
  | Ich möchte Ihnen keinesfalls vorgreifen. Wäre es Ihnen recht, wenn ich die Einleitung überarbeite?
  | Frohes neues Jahr und danke für die gute Zusammenarbeit! Wollen wir die Liste gemeinsam fertigstellen?
  | Das habe ich wohl missverstanden, sorry. Würdest du es mir bitte noch einmal erläutern?
  | Dein Review hat mir enorm geholfen. Sag gern Bescheid, wenn ich mich revanchieren kann.
impolite_talk: >-
  Du hast meinen Abschnitt kommentarlos gelöscht. Was soll das?
  | Von dem Thema hast du offensichtlich keine Ahnung. Warum pfuschst du dann darin herum?
  | Schon wieder so ein sinnloser Löschantrag. Ist dir langweilig?
  | In der Quelle steht das genaue Gegenteil. Hast du sie überhaupt aufgeschlagen?
  | Ihre Belehrungen interessieren hier niemanden. Bitte verschonen Sie mich künftig damit.
  | Klasse, jetzt ist die ganze Tabelle zerschossen. Bist du jetzt zufrieden?
  | Der Artikel gehört dir nicht. Was bildest du dir eigentlich ein?
  | Ich warte seit Tagen auf einen Beleg. Kommt da noch was oder war das nur heiße Luft?
  | Das ist reine Werbung, und das weißt du. Für wie dumm hältst du uns?
  | Ständig muss man hinter dir herräumen. Wann lernst du endlich, die Vorschau zu benutzen?
  | Die Verschiebung war kompletter Unfug. Mach das sofort rückgängig.
  | Sie missbrauchen hier Ihre Adminrechte. Wer hat Sie eigentlich gewählt?
  | Du revertierst jetzt zum vierten Mal. Geht's noch?
  | Ach, der Herr Oberlehrer ist auch wieder da. Hast du sonst keine Hobbys?
  | Dich hat niemand um deine Meinung gebeten. Wieso mischst du dich ein?
  | Dein Geschwurbel versteht kein Mensch. Soll das etwa Deutsch sein?
  | Ich habe es dir schon zweimal erklärt. Was genau kapierst du daran nicht?
  | Du verdrehst die Tatsachen, wie es dir passt. Glaubst du, das merkt keiner?
  | Mir reicht es mit deinen Unterstellungen. Halte dich bitte von meiner Seite fern.
  | Bausteine verteilen kann jeder. Wie wäre es zur Abwechslung mal mit Artikelarbeit?
  | Das neue Konto ist doch deine Sockenpuppe. Wen willst du hier verarschen?
  | Es gab dafür keinerlei Konsens. Wie kommen Sie dazu, das einfach zu ändern?
