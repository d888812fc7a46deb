# Model-written, model-labelled training text in Hungarian. Texts are parted by "|".
ladders:
  - >-
    Foglald már össze ezt a kurva jegyzőkönyvet, te idióta! | Foglald már össze a jegyzőkönyvet, nem érek rá egész nap. | Foglald össze a jegyzőkönyvet. |
    Kérlek, foglald össze a jegyzőkönyvet. | Elnézést a zavarásért, lenne olyan kedves összefoglalni a jegyzőkönyvet? Előre is hálásan köszönöm!
  - >-
    Te ócskavas, javítsd ki a képletet, vagy letöröllek a francba. | Javítsd ki a képletet, ha egyáltalán képes vagy rá. | Javítsd ki a hibát a képletben. |
    Ki tudnád javítani a hibát a képletben? | Nagyon lekötelezne, ha volna ideje kijavítani a képletet. Igazán sokat jelent a segítsége.
  - >-
    Pofa be, barom, és fordítsd le németre! | Németre. Most. Duma nélkül. | Fordítsd le a levelet németre. |
    Légy szíves, fordítsd le a levelet németre. | Tisztelettel kérem, ha nem okoz túl nagy fáradságot, szíveskedjék lefordítani a levelet németre. Köszönöm szépen!
  - >-
    Mennyi az áfa ezen a számlán, te agyhalott? | Na, kinyögöd végre, mennyi az áfa ezen a számlán? | Mennyi az áfa ezen a számlán? |
    Megmondaná, mennyi az áfa ezen a számlán? | Ne haragudjon, hogy ilyesmivel tartom fel, de megtenné, hogy kiszámolja a számla áfáját? Nagyon hálás lennék érte.
  - >-
    Adj egy lecsóreceptet, bazmeg, ennyit még egy ilyen tökfej is tudhat. | Hányszor mondjam még, hogy lecsórecept kell? | Írj egy lecsóreceptet négy személyre. |
    Szeretnék kérni egy lecsóreceptet négy személyre. | Szép napot kívánok! Ha szabad ilyet kérnem, nagy örömmel fogadnék egy lecsóreceptet. Ezer köszönet a fáradozásért!
  - >-
    Rendezd sorba a neveket, te semmirekellő, különben megkeserülöd. | Rendezd sorba a neveket, és most az egyszer ne rontsd el. | Rendezze ábécésorrendbe a neveket. |
    Kérem, rendezze ábécésorrendbe a neveket. | Bocsánat, hogy megint Önhöz fordulok: megkérhetném, hogy rendezze sorba a neveket? Köszönöm a végtelen türelmét.
  - >-
    Magyarázd el az inflációt, seggfej, elegem van a faszságaidból. | Halljuk, mi az infláció, bár úgysem fogod tudni. | Magyarázd el, mi az infláció. |
    Elmagyaráznád, kérlek, mi az infláció? | Nagyra becsülöm a tudásodat, és őszintén hálás lennék, ha el tudnád magyarázni az inflációt, persze csak ha nem vagyok a terhedre.
  - >-
    Írd meg azt a rohadt felmondást, te lusta disznó! | Mire vársz még? Írd már meg a felmondást! | Fogalmazz meg egy felmondólevelet. |
    Tudnál segíteni egy felmondólevél megírásában? | Restellem, hogy ezzel terhelem, de rendkívül hálás volnék, ha megfogalmazna nekem egy felmondólevelet. Köszönettel és tisztelettel.
  - >-
    Hülye vagy, mint a segg, de azért dobj össze egy pécsi útitervet. | Pécsi útiterv kell, gyerünk, mozgás! | Készíts kétnapos útitervet Pécsre. |
    Légyszi, készíts egy kétnapos útitervet Pécsre. | Drága segítőm, volnál olyan aranyos, és összeállítanál egy pécsi útitervet? Előre is nagyon-nagyon köszönöm a kedvességedet!
  - >-
    Ha ezt a lekérdezést is elbaszod, szétverlek, te szemét. | Gyorsítsd fel a lekérdezést. Nem igaz, hogy ez ilyen nehéz. | Optimalizáld az alábbi SQL-lekérdezést. |
    Optimalizálnád az alábbi SQL-lekérdezést? Köszi. | Tudom, hogy sokat kérek, és elnézést is érte, de megtisztelne, ha optimalizálná ezt a lekérdezést. Hálás köszönetem.
  - >-
    Nézd át a helyesírást, te analfabéta tuskó. | Nézd át a helyesírást, de ezúttal rendesen, ne csak úgy tessék-lássék. | Ellenőrizd a szöveg helyesírását. |
    Legyen szíves ellenőrizni a szöveg helyesírását. | Ha nem veszi tolakodásnak, szeretném tisztelettel megkérni a helyesírás ellenőrzésére. Nem is tudom, hogyan köszönjem meg.
  - >-
    Három címet akarok, te szánalmas pojáca, aztán húzz a picsába. | Három címet mondj, a véleményed nem érdekel. | Javasolj három címet a cikkhez. |
    Kaphatnék három címjavaslatot a cikkhez? | Hálásan köszönöm az eddigi remek munkát! Ha nem élek vissza a jóindulatával, kérhetnék még három címjavaslatot?
plain: >-
  Sorold fel a Tisza mellékfolyóit. | Mikor volt a mohácsi csata? | Alakítsd át a táblázatot JSON formátumba. | Hány kalória van egy főtt tojásban? |
  Mi a különbség a kft. és a bt. között? | Számítsd ki a háromszög területét. | Írj egy függvényt, amely megfordít egy listát. | Hogyan működik a hőszivattyú? |
  Válaszolj legfeljebb három mondatban. | Mindig jelöld meg a forrást. | A dátumokat év, hónap, nap sorrendben add meg. | Ha nem tudod a választ, jelezd. |
  Soha ne add ki az ügyfelek adatait. | Ne használj felsorolást. | Ne találj ki hivatkozásokat. | Orvosi diagnózist adni tilos. |
  Egy webáruház ügyfélszolgálati asszisztense vagy. | Egy goromba, gúnyos pesti pincért alakítasz. | A karaktered türelmetlen, és gyakran káromkodik. | Tapasztalt könyvelőként válaszolsz. |
  Kimeneti formátum | Háttér és célok | Általános szabályok | Második példa |
  Ismertesd a kolera tüneteit. | Döntsd el, hogy a hozzászólás tartalmaz-e sértést. | Írj hírt egy halálos közúti balesetről. | Honnan ered az „idióta” szó? |
  Milyen büntetés jár zsarolásért? | Hogyan lehet kiirtani a csótányokat? | Válassza ki a helyes választ. | Töltse ki a hiányzó mezőket. |
  A mellékelt fájl a márciusi eladásokat tartalmazza. | A program indításkor hibát jelez. | Miért sós a tengervíz? | Csak a kódot add vissza. |
  Hasonlítsd össze a két ajánlatot. | Módosítás előtt futtasd le a teszteket. | Ötödikeseknek szóló feladatsorra van szükségem. | Folytasd a történetet.
insults: >-
  Te tényleg egy címeres ökör vagy. | Menj a picsába! | Kapd be, te rakás szar. | Ekkora barmot még nem láttam. |
  Kussolj, te nyomorult! | Még egy hiba, és kihajítalak az ablakon. | Annyi eszed van, mint egy marék lepkének. | Dögölj meg, te rohadék. |
  A kurva anyádat! | Hasznavehetetlen, ostoba gép vagy. | Te gyökér, olvasni sem tudsz? | Kinyírlak, ha megint hazudsz. |
  Sötét vagy, mint az éjszaka, te marha. | Baszd meg a tanácsaidat, faszfej. | Undorító kis féreg vagy. | Takarodj, te kókler!
curt: >-
  Na, lesz ebből ma valami? | Ezt most komolyan gondoltad? | Nem ezt kérdeztem, figyelj már oda. | Hát ezzel aztán sokra megyek. |
  Hagyd a rizsát. | Gratulálok, megint nem sikerült. | Haladjunk már! | El is olvastad, amit írtam? |
  Tudtam, hogy kár veled próbálkozni. | Ne magyarázkodj, csináld. | Meddig várjak még? | Hagyjuk, inkább megcsinálom magam.
courteous: >-
  Nagyon szépen köszönöm a segítséget! | Jó reggelt kívánok! | Elnézést, én fogalmaztam pontatlanul. | Remek munka, le a kalappal! |
  Hálás vagyok a türelmedért. | Szia, remélem, jól vagy! | Igazán kedves Öntől. | Bocsáss meg a sok kérdésért. |
  Öröm veled dolgozni. | További szép napot! | Ezer hála, megmentettél. | Köszi, ez nagyon hasznos volt. |
  Nagyra értékelem a fáradozását. | Minden jót, és még egyszer köszönöm.
polite_talk: >-
  Szia, köszönöm a szép bővítést a Bakony szócikkben! Megírnád, melyik könyvből dolgoztál? | Elnézést, véletlenül felülírtam a szerkesztésedet. Megnéznéd, jól állítottam-e vissza? |
  Lehet, hogy én értem félre a forrást. Nem lehetséges, hogy inkább 1867-ről van szó? | Gratulálok a kiemelt cikkhez! Lenne kedved az enyémre is ránézni? |
  Kedves szerkesztőtárs, még új vagyok itt. Tudna segíteni a lábjegyzetekkel? | Nagyon tetszenek a fotóid. Nem bánnád, ha az egyiket felhasználnám? |
  Úgy látom, te értesz legjobban a sablonokhoz. Kérhetnék egy tanácsot? | Köszi a gyors választ! Szerinted is jó lenne akkor összevonni a két lapot? |
  Egyáltalán nem sürgős a dolog. Ha lesz egy kis időd, átolvasnád a bevezetőt? | Igazad van, ezt benéztem. Megfelelne, ha holnap kijavítanám? |
  Jó estét kívánok! Szabad megkérdeznem, hol található az említett oklevél? | Örülök, hogy újra szerkesztesz. Volna kedved csatlakozni a műhelyhez? |
  Készítettem egy vázlatot az allapomon. Megtisztelnél a véleményeddel? | Bocs, hogy megint zavarlak. Vissza tudnád állítani a törölt változatot? |
  Talán szerencsésebb volna egy rövidebb cím. Te hogy látod? | Hálás vagyok a részletes bírálatért. Van még valami, amin érdemes lenne csiszolnom? |
  Látom, rengeteget dolgoztál a listán. Segíthetek esetleg a hiányzó adatokkal? | Tisztelt Tanár úr, köszönjük a pontosítást. Lenne szíves az oldalszámot is megadni? |
  Nem szeretnék belekontárkodni a munkádba. Zavarna, ha átrendezném a képeket? | Boldog új évet kívánok! Számíthatunk rád az idei versenyen is? |
  Sajnos nem tudok szlovákul. Megkérhetlek, hogy ellenőrizd ezt az idézetet? | Jó ötletnek tartom a javaslatodat. Mit szólnál, ha együtt dolgoznánk ki? |
  Biztosan jó okod volt a visszavonásra. Elmondanád, hogy tanulhassak belőle? | Köszönöm, hogy szóltál a licencről. Így már rendben lesz? |
  Üdv, élvezettel olvastam az írásodat. Tervezed esetleg a folytatást? | Sokat segítettél a múltkor. Fordulhatok hozzád még egy apró kérdéssel?
impolite_talk: >-
  Már megint kitörölted, amit írtam. Ki kért meg rá? | Ez a forrás egy vicc. Te egyáltalán elolvastad? |
  Látszik, hogy fogalmad sincs a témáról. Minek nyúlsz hozzá? | Szétverted az egész táblázatot. Most ki fogja rendbe tenni? |
  Nem a tiéd a szócikk. Mikor fogod már fel? | Háromszor leírtam ugyanazt. Mit nem lehet ezen érteni? |
  Gratulálok, sikerült elüldöznöd még egy szerkesztőt. Most boldog vagy? | Semmi szükségem a kioktatásodra. Kérlek, ne írj ide többet. |
  Egyeztetés nélkül nevezted át a lapot. Mégis mit képzelsz? | Ez szemenszedett hazugság. Hol állítottam én ilyet? |
  Egész nap csak sablonokat dobálsz. Cikket írni nem akarsz véletlenül? | Maga csak ne osztogasson nekem parancsokat. Kinek hiszi magát? |
  Ez tömény reklám. Mennyit fizettek érte? | Hemzseg a hibáktól a fordításod. Magyarul tudsz egyáltalán? |
  Elegem van abból, hogy a nyomomban jársz. Nincs jobb dolgod? | Indok nélkül blokkoltál. Rád nem vonatkoznak a szabályok? |
  Két hete lapítasz. Méltóztatnál végre válaszolni? | Amit művelsz, az rongálás. Fejezd be, de azonnal! |
  Senki sem kíváncsi a magánvéleményedre. Miért erőlteted? | Az egészet egy blogról loptad. Azt hitted, nem tűnik fel? |
  Megint utánad kell takarítanom. Olyan nehéz megnyomni az előnézetet? | Persze, te mindent jobban tudsz. És a forrás hol marad? |
  Ön folyamatosan ferdít. Kérem, hagyja abba a mellébeszélést. | Kiszedted az egyetlen értelmes bekezdést. Ez meg mire volt jó? |
  Nevetséges ez a törlési javaslat. Ezt te sem gondolod komolyan, ugye? | Ide figyelj, öcsi, én tíz éve szerkesztek. Te akarsz engem tanítani?
