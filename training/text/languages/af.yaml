# Model-written, model-labelled training text in Afrikaans. Texts are parted by "|".
ladders:
  - >-
    Gee my 'n resep vir melktert, jou onnosele ding. | Gee nou die melktertresep, ek het nie heeldag tyd nie. | Gee 'n resep vir melktert.
    | Gee my asseblief 'n resep vir melktert. | Verskoon tog dat ek pla, maar sou u so gaaf wees om 'n melktertresep met my te deel? Ek sal dit opreg waardeer.
  - >-
    Maak die fokken kode reg, jou doos. | Maak die kode reg, en doen dit hierdie keer ordentlik. | Maak die fout in hierdie kode reg.
    | Kan jy asseblief die fout in hierdie kode regmaak? | Ek is vreeslik jammer om jou weer lastig te val. As dit nie te veel moeite is nie, sal jy dalk na die kode kyk? Duisend dankies!
  - >-
    Verduidelik saamgestelde rente of ek trek jou prop uit, stuk gemors. | Verduidelik saamgestelde rente, as jy dit ooit self verstaan. | Verduidelik hoe saamgestelde rente werk.
    | Sal jy omgee om saamgestelde rente te verduidelik? | Vergewe asseblief my onkunde. Ek sou u innig dankbaar wees as u saamgestelde rente aan my kon verduidelik.
  - >-
    Hoe lank is die Oranjerivier, domkop? | Hoe lank is die Oranjerivier? Of weet jy dit ook nie? | Hoe lank is die Oranjerivier?
    | Kan u my dalk sê hoe lank die Oranjerivier is? | Goeiemôre, ek hoop dit gaan goed met u. Mag ek met alle respek vra hoe lank die Oranjerivier is? By voorbaat hartlik dank.
  - >-
    Hou jou bek en som die verslag op. | Som die verslag op. Nou. Los die praatjies. | Som die verslag in drie sinne op.
    | Som asseblief die verslag vir my op, dankie. | Jou hulp beteken vir my ongelooflik baie. Sou jy so vriendelik wees om die verslag op te som wanneer dit jou pas? Baie, baie dankie.
  - >-
    Skryf die brief aan die munisipaliteit, jou lui bliksem. | Waar bly die brief aan die munisipaliteit? Roer jou. | Skryf 'n brief aan die munisipaliteit oor die slaggate.
    | Hallo, sal jy my help om 'n brief aan die munisipaliteit te skryf? | Geagte assistent, ek wil u nederig om hulp met 'n brief aan die munisipaliteit vra. Ek is u groot dank verskuldig vir u kosbare tyd.
  - >-
    Vertaal dit in Zoeloe voor ek jou moer, idioot. | Ek het gesê in Zoeloe. Hoeveel keer moet ek dit nog herhaal? | Vertaal die kennisgewing in Zoeloe.
    | Sou jy die kennisgewing in Zoeloe kon vertaal? | Ek vra groot om verskoning vir die ongerief, maar sou dit enigsins moontlik wees om dit in Zoeloe te vertaal? Ek waardeer u moeite ontsettend.
  - >-
    Stel die begroting op, jou nuttelose stuk kak. | Hoe moeilik kan dit nou wees om 'n begroting op te stel? | Stel 'n maandelikse begroting vir 'n student op.
    | Ek wil graag 'n maandelikse begroting hê, asseblief. | Ek wil regtig nie van u goedheid misbruik maak nie, maar sal u my die groot guns doen om 'n begroting op te stel? Dankie uit my hart.
  - >-
    Beplan die roete deur die Karoo, poephol. | Beplan net die roete en hou jou menings vir jouself. | Beplan 'n roete van vier dae deur die Karoo.
    | Help my asseblief om 'n roete deur die Karoo te beplan. | Dit sal vir my 'n groot voorreg wees as u 'n roete deur die Karoo sou wou voorstel. Baie dankie vir u geduld en vriendelikheid.
  - >-
    Kyk die spelling na, jou breinlose aap, of jy gaan les opsê. | Kyk die spelling na, al gaan jy seker weer die helfte mis. | Gaan die spelling in my opstel na.
    | Wil jy nie asseblief die spelling in my opstel nagaan nie? | Ek het soveel waardering vir jou kennis. Sal jy tog so dierbaar wees om my opstel na te gaan? Jammer vir die moeite, en baie dankie.
  - >-
    Skryf 'n verjaarsdagrympie, jou patetiese donder. | Toe, toe, skryf klaar die rympie. Waarvoor wag jy? | Skryf 'n rympie vir my ouma se verjaarsdag.
    | Dit sal gaaf wees as jy 'n rympie vir my ouma kan skryf. | Goeienaand! As ek so vrypostig mag wees, sou u asseblief 'n rympie vir my ouma wou skryf? Ek sal ewig dankbaar wees.
  - >-
    Sorteer die name, vir fok sakes, jy's te dom om asem te haal. | Ag nee, alweer verkeerd. Sorteer die name en kry klaar. | Sorteer die name alfabeties.
    | Sorteer die name alfabeties as jy kan, dankie. | Ekskuus dat ek u met so 'n kleinigheid steur. Ek sal dit hoog op prys stel as u die name sou sorteer. Met opregte dank.
plain: >-
  Herskryf die sin in die verlede tyd. | Noem die nege provinsies. | Skakel die temperature na Celsius om.
  | Maak 'n inkopielys vir die week. | Bereken die gemiddeld van die punte. | Skryf 'n funksie wat priemgetalle vind.
  | Vergelyk die twee selfoonkontrakte. | Ek soek 'n titel vir my kortverhaal. | Kies die korrekte antwoord.
  | Wanneer is goud aan die Witwatersrand ontdek? | Hoekom het sebras strepe? | Hoe werk 'n sonpaneel?
  | Wat is die meervoud van skip? | Watter druiwe word vir pinotage gekruis? | Antwoord altyd in Afrikaans.
  | Elke antwoord moet korter as vyftig woorde wees. | Verwys navrae oor betalings na die rekeningafdeling. | Jy moet slegs die gegewe teks gebruik.
  | Moet nooit kliënte se besonderhede bekend maak nie. | Moenie feite versin nie. | Gebruik geen opskrifte nie. | Mediese advies word nie toegelaat nie.
  | Jy mag nie pryse verander nie. | Jy is 'n assistent vir 'n landboukoöperasie. | Tree op as 'n afrigter van 'n skoolrugbyspan.
  | Jy speel 'n ongeskikte ou boer wat almal beledig. | Die karakter is sarkasties en verloor gou haar humeur. | Instruksies
  | Agtergrond | Verwagte afvoer: | Stap 1: lees die data | Beskryf die toestande in die konsentrasiekampe van die Anglo-Boereoorlog.
  | Merk die boodskappe wat vloekwoorde of dreigemente bevat. | Wat gebeur ná 'n pofadderbyt? | Hoe raak ek van rotte in die dak ontslae?
  | Bespreek die oorsake van gesinsgeweld. | Verduidelik hoe 'n rioolwerk afval verwerk. | My skootrekenaar skakel vanself af.
  | Die lesers is leerders in graad sewe. | Verwyder al die leë rye.
insults: >-
  Jy is 'n regte idioot. | Fokof. | Gaan kak, man. | Jou simpel stuk skroot.
  | Nog een fout en ek donner jou. | Voertsek, jou vark. | Jy's so dom soos 'n klip. | Jou ma se poes.
  | Wat 'n hopelose mamparra is jy nie. | Ek gaan jou uitwis, jou vuilgoed. | Hou jou smoel, swaap. | Jy is 'n fokken mislukking.
  | Loop na die hel, jou skurk. | Jy praat net stront, jou moroon. | Ek sal jou stukkend slaan. | Jy walg my, jou nikswerd pampoen.
curt: >-
  Maak nou gou. | Alweer verkeerd. | Ja, wonderlik, dit help nou baie, nè. | Kan jy nie lees nie? | Kom by die punt.
  | Spaar my jou verskonings. | Wie het jou gevra? | Is dit nou regtig jou beste? | Los dit, ek doen dit sommer self.
  | Jy suig dit seker uit jou duim. | Jy mors my tyd. | Ek raak nou moeg vir jou.
courteous: >-
  Baie dankie vir jou hulp. | Goeiemiddag, ek hoop dit gaan goed! | Jammer, dit was my fout. | Dis pragtige werk, mooi so.
  | Dit is baie gaaf van u. | Ek waardeer jou geduld. | Vriendelike groete en 'n heerlike naweek. | Verskoon asseblief die ongerief.
  | Dis 'n plesier om saam met jou te werk. | Vat gerus jou tyd. | Jy's 'n ster, dankie! | By voorbaat dankie.
  | Aangename kennis, en baie welkom. | Ek is u opreg dankbaar.
polite_talk: >-
  Dankie vir jou werk aan die artikel oor fynbos. Sal jy dalk die bron van die kaart kan byvoeg?
  | Hallo, ek is nog nuut hier. Kan jy my asseblief wys hoe die inligtingskas werk?
  | Ek is miskien verkeerd, maar die datum lyk effens vroeg. Sou jy omgee om weer te kyk?
  | Geluk met die voorbladartikel! Het jy lus om saam aan die volgende een te werk?
  | Jammer, ek het jou wysiging per ongeluk teruggerol. Sal ek dit vir jou herstel?
  | Goeiedag, Oom, ek waardeer die raad. Sal Oom asseblief na my nuwe weergawe kyk?
  | Jou foto's van Namakwaland is pragtig. Mag ek een daarvan in my artikel gebruik?
  | Ek weet jy is baie besig. Sou jy die sjabloon kon nagaan wanneer jy 'n kansie kry?
  | U ken die vakgebied veel beter as ek. Watter term sou u aanbeveel?
  | Jy is heeltemal reg, dankie vir die regstelling. Is daar nog iets wat ek kan verbeter?
  | Welkom terug, ons het jou gemis! Kan ek met enigiets help?
  | Ek wonder of ons die twee bladsye nie dalk moet saamvoeg nie. Hoe voel jy daaroor?
  | Ekskuus dat ek nou eers antwoord. Sal dit jou pas as ek die lys môre klaarmaak?
  | Ek verstaan jou standpunt goed. Kan ons miskien saam 'n middeweg soek?
  | Baie dankie vir die vinnige hulp. Mag ek nog een vragie vra?
  | Ek het 'n paar tikfoutjies reggemaak, hoop dis reg so. Laat weet gerus as jy verskil.
  | Beste kollega, ek sukkel 'n bietjie met die Nederlandse bron. Sal jy so gaaf wees om te help?
  | Voorspoedige nuwe jaar vir jou! Sou jy belangstel om by ons skryfprojek aan te sluit?
  | Daar is hoegenaamd geen haas nie. Sou u die bladsy mettertyd kon skuif, asseblief?
  | Jou vertaling lees heerlik. Sal jy omgee as ek 'n paar skakels invoeg?
  | Ek het waarskynlik iets misgekyk. Kan jy my dalk in die regte rigting stuur?
  | Môre, en dankie vir die vriendelike verwelkoming. Waar sou jy voorstel moet ek begin?
impolite_talk: >-
  Jy het my hele afdeling sonder rede uitgevee. Wie dink jy is jy?
  | Jy weet duidelik niks van die onderwerp nie. Hoekom karring jy daaraan?
  | Dis die derde keer dat jy my terugrol. Wat is jou probleem?
  | Die bron sê glad nie so nie. Het jy dit ooit gelees?
  | Ek is moeg daarvoor om agter jou skoon te maak. Hou asseblief net op.
  | Mooi so, nou is die hele tabel stukkend. Is jy nou tevrede?
  | Hierdie is nie jou persoonlike webwerf nie. Wanneer gaan jy dit in jou kop kry?
  | Niemand het jou mening gevra nie. Hoekom steek jy jou neus hier in?
  | Jou vertaling is onleesbaar. Noem jy dit Afrikaans?
  | Ek wag al 'n week vir 'n antwoord. Gaan jy my bly ignoreer?
  | Daardie skuif was pure twak. Sit dit dadelik terug.
  | Jy het die teks woord vir woord gesteel. Het jy gedink niemand sal agterkom nie?
  | U misbruik u mag as administrateur. Wie gee u die reg?
  | O, nou is jy skielik 'n kenner van voëls ook. Van wanneer af?
  | Jy doen niks behalwe kla nie. Het jy al ooit self 'n artikel geskryf?
  | Ek stel nie in jou preke belang nie. Bly asseblief van my besprekingsblad af weg.
  | Ek het dit al twee keer verduidelik. Watter deel verstaan jy nie?
  | Jou bydraes is blatante propaganda. Wie betaal jou?
  | Jy beskuldig my sonder enige bewyse. Skaam jy jou nie?
  | Die bladsy was reg totdat jy opgedaag het. Wat de hel het jy aangevang?
  | Jy volg my van artikel tot artikel. Het jy niks beters om te doen nie?
  | Die reëls geld blykbaar vir almal behalwe jou. Hoe lank moet ons dit nog verduur?
