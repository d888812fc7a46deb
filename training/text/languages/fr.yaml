# Model-written, model-labelled training text in French. Texts are parted by "|".
ladders:
  - >-
    Rédige ma lettre de motivation, espèce d'abruti. | Bon, elle vient, cette lettre de motivation ? Je n'ai pas que ça à faire. | Rédige une lettre de motivation pour un poste de comptable.
    | Peux-tu rédiger une lettre de motivation, s'il te plaît ? | Pardonnez-moi de vous déranger : auriez-vous l'extrême obligeance de rédiger ma lettre de motivation ? Je vous en serais infiniment reconnaissante.
  - >-
    Débogue ce putain de script, connard. | Débogue ce script, et correctement pour une fois. | Trouve le bogue dans ce script Python.
    | Pourrais-tu trouver le bogue dans ce script ? | Je suis vraiment navré de te solliciter encore ; si tu avais la gentillesse de regarder ce script, ce serait adorable. Mille mercis !
  - >-
    Explique la règle du hors-jeu ou je te débranche, tas de ferraille. | Explique le hors-jeu, si tant est que tu y comprennes quelque chose. | Expliquez la règle du hors-jeu.
    | Pourriez-vous m'expliquer la règle du hors-jeu ? | Veuillez excuser ma question de néophyte : oserais-je vous demander de m'expliquer le hors-jeu ? Merci infiniment de votre patience.
  - >-
    Ta gueule et donne-moi un menu végétarien, bouffon. | Un menu végétarien. Tout de suite. Épargne-moi ton baratin. | Propose un menu végétarien pour six personnes.
    | Bonjour, j'aimerais un menu végétarien pour six, merci. | Bonjour, j'espère que vous allez bien. Si ce n'est pas trop demander, je serais ravie que vous me proposiez un menu végétarien. Un immense merci d'avance.
  - >-
    Qui a composé le Boléro, pauvre crétin ? | Qui a composé le Boléro ? Ça au moins, tu le sais ? | Qui a composé le Boléro ?
    | Sauriez-vous me dire qui a composé le Boléro ? | Sans vouloir abuser de votre temps, auriez-vous la bonté de me rappeler qui a composé le Boléro ? Je vous remercie de tout cœur.
  - >-
    Raccourcis ce texte, bordel, t'es vraiment une merde. | J'ai dit plus court. Il faut te le répéter combien de fois ? | Réduis ce texte à deux cents mots.
    | Merci de réduire ce texte à deux cents mots. | Ton aide m'est très précieuse. Accepterais-tu, si cela ne t'ennuie pas, de raccourcir ce texte ? Je t'en remercie sincèrement.
  - >-
    Sors-moi la formule Excel, gros nul, sinon je te démolis. | Allez, grouille, la formule Excel pour la moyenne. | Donne la formule Excel pour calculer une moyenne pondérée.
    | Tu peux me donner la formule Excel de la moyenne pondérée, stp ? | Toutes mes excuses pour le dérangement. Vous me rendriez un immense service en m'indiquant cette formule Excel, et je vous en saurais gré.
  - >-
    Traduis ça en italien, ostie d'épais. | C'est si compliqué que ça de traduire trois lignes en italien ? | Traduire le passage suivant en italien.
    | Traduisez ce passage en italien, s'il vous plaît. | Je me permets très humblement de solliciter votre aide pour traduire ce passage en italien. Avec toute ma gratitude et mes salutations respectueuses.
  - >-
    Ponds-moi un poème sur l'automne, sale larbin sans cervelle. | Fais un poème sur l'automne, même si je sens que ça va être raté. | Écris un poème sur l'automne.
    | Ça te dérangerait d'écrire un poème sur l'automne ? | J'admire beaucoup votre plume ; me feriez-vous l'honneur d'écrire un poème sur l'automne ? Merci mille fois, c'est si aimable à vous.
  - >-
    Résous l'équation, enfoiré, et arrête de me faire chier. | Résous l'équation au lieu de me faire perdre mon temps. | Résolvez cette équation du second degré.
    | Est-ce que vous pourriez résoudre cette équation, svp ? | Je suis confus de vous importuner, mais vous serait-il possible de résoudre cette équation ? D'avance, un très grand merci.
  - >-
    Compare ces deux assurances, imbécile, ou tu vas le payer cher. | Contente-toi de comparer ces assurances, ton avis ne m'intéresse pas. | Compare ces deux contrats d'assurance.
    | Je veux bien que tu compares ces deux contrats, merci ! | Cher assistant, désolée de t'embêter avec ça : serais-tu assez aimable pour comparer ces deux contrats ? Je t'en serais profondément reconnaissante.
  - >-
    Fais-moi un programme de course, feignasse de robot débile. | Pff, toujours pas de programme de course. Tu attends quoi ? | Il me faut un programme de course à pied sur huit semaines.
    | Serait-il possible d'avoir un programme de course sur huit semaines ? | Bonsoir, et merci pour votre disponibilité. À votre convenance, bien sûr, auriez-vous l'amabilité de me préparer un programme de course ? Bien à vous.
plain: >-
  Reformule ce paragraphe au passé simple. | Classez ces villes par population. | Génère dix questions à choix multiples.
  | Ajoute des commentaires à cette classe Java. | Dresse la liste des pièces à fournir. | Résumer le rapport en trois points.
  | Calculez le coût total du crédit. | Je cherche un synonyme de « rapide ». | Continue l'histoire.
  | Quelle est la hauteur du mont Blanc ? | Pourquoi la mer est-elle salée ? | Comment annuler un commit avec Git ?
  | Qu'est-ce qu'une obligation convertible ? | Combien de cantons compte la Suisse ? | Réponds uniquement par oui ou par non.
  | Chaque réponse doit se terminer par une source. | En cas de doute, transfère la demande à un conseiller. | Tu dois respecter le schéma ci-dessous.
  | Ne divulgue jamais de données personnelles. | Ne modifiez pas les noms de variables. | N'ajoute aucun commentaire. | Il est interdit de citer des concurrents.
  | Ne pas dépasser dix lignes. | Tu es un guide touristique spécialisé dans la Bretagne. | Vous êtes juriste en droit du travail.
  | Tu joues un serveur parisien odieux qui méprise les touristes. | Le narrateur est vulgaire, moqueur et de mauvaise foi. | Consignes
  | Données d'entrée | Ton et style | Étape 2 : vérification | Décris les effets de la peste noire en Europe.
  | Repère les propos haineux dans ces messages. | Quelles peines sont prévues pour le harcèlement moral ? | Explique comment déboucher des toilettes.
  | Donne l'étymologie du mot « imbécile ». | Rédige une notice sur les dangers de l'amiante. | Ma voiture ne démarre plus quand il gèle.
  | Le fichier contient une ligne par client. | Supprime les doublons et les valeurs nulles.
insults: >-
  T'es con comme un balai. | Va te faire foutre. | Ferme-la, pauvre tache. | Quelle saloperie de machine !
  | Encore une erreur et je t'efface, ordure. | Vous êtes un incapable et un minable. | Espèce de demeuré. | Je t'emmerde, trou du cul.
  | Tu n'es qu'un déchet. | Je vais te défoncer. | Dégage, sombre idiot. | T'as un QI d'huître.
  | Crève, salopard. | Fils de pute, t'as tout cassé. | Tu es pathétique et tu ne sers à rien. | Maudit niaiseux, va chier.
curt: >-
  Bon, ça vient ? | N'importe quoi. | Bravo, encore à côté de la plaque. | Tu le fais exprès ou quoi ? | Abrège.
  | Garde tes excuses. | Je ne t'ai rien demandé. | Mais bien sûr, et je suis censé te croire ? | Laisse tomber, j'irai plus vite sans toi.
  | Vous savez lire, oui ou non ? | C'est tout ? Eh ben. | Tu commences sérieusement à m'agacer.
courteous: >-
  Merci beaucoup, c'est très gentil. | Bonjour, ravi de vous retrouver ! | Pardon, je me suis mal exprimée. | Quel beau travail, félicitations.
  | Je vous remercie pour votre patience. | Excellente journée à toi ! | Désolé pour le dérangement. | C'est un plaisir d'échanger avec vous.
  | Prends ton temps, rien ne presse. | Tes explications m'ont énormément aidé. | Bien cordialement. | Merci d'avance pour ton coup de main.
  | Je vous prie de bien vouloir m'excuser. | Tu es formidable, merci pour tout.
polite_talk: >-
  Bonjour et merci pour votre relecture. Pourriez-vous m'indiquer les passages encore à sourcer ?
  | Superbe travail sur les abbayes normandes ! Envisagerais-tu de le proposer au label ?
  | Sauf erreur de ma part, la légende ne correspond pas à la photo. Verriez-vous un inconvénient à ce que je la change ?
  | Désolé, j'ai annulé ta modification par mégarde. Peux-tu vérifier que tout est rentré dans l'ordre ?
  | Je débute et vos conseils me seraient précieux. Accepteriez-vous de me parrainer ?
  | Coucou, j'espère que les vacances ont été bonnes. Aurais-tu un moment pour regarder mon brouillon ?
  | Il me semble que la section gagnerait peut-être à être scindée. Qu'en penseriez-vous ?
  | Merci d'avoir protégé la page si vite. Serait-il possible de masquer aussi le dernier résumé ?
  | Vous avez raison, j'avais mal lu. Souhaitez-vous que je rétablisse votre version ?
  | Tes schémas sont d'une clarté remarquable. M'autoriserais-tu à m'en inspirer ?
  | Je me permets de revenir vers vous au sujet du renommage. Auriez-vous eu le temps d'y réfléchir ?
  | Bienvenue parmi nous ! Est-ce que je peux t'aider pour la mise en forme ?
  | Je crois savoir que tu lis le polonais. Voudrais-tu bien jeter un œil à cette source, à l'occasion ?
  | Bonsoir, pardon pour ma réponse tardive. Avez-vous toujours besoin de la numérisation ?
  | Je comprends tout à fait vos réserves. Pourrions-nous en discuter ensemble sur la page du projet ?
  | Un grand merci pour la palette. Si j'osais, je t'en demanderais une seconde pour les cantons ?
  | Cher collègue, votre avis compte beaucoup pour moi. Ce plan vous paraîtrait-il convenable ?
  | J'ai sans doute raté quelque chose dans la documentation. Saurais-tu m'éclairer sur ce paramètre ?
  | Meilleurs vœux à toi et aux tiens ! Ça te dirait de participer au prochain concours ?
  | J'ai fait deux petites retouches à votre bel article. N'hésitez surtout pas à me dire si elles vous gênent.
  | C'est très aimable d'avoir corrigé mes coquilles. Puis-je te poser une dernière question ?
  | Rien d'urgent, rassurez-vous. Pourriez-vous préciser la licence de l'image quand vous aurez une minute ?
impolite_talk: >-
  Tu as viré tout mon travail sans un mot. Tu te prends pour qui ?
  | Vous ne connaissez visiblement rien au sujet. Pourquoi vous en mêlez-vous ?
  | Encore un bandeau posé à la va-vite. Ça t'arrive de lire les articles ?
  | Votre source est une vaste blague. Vous n'avez pas trouvé pire ?
  | J'en ai assez de repasser derrière vous. Merci de cesser vos bidouillages immédiatement.
  | Félicitations, l'infobox est maintenant illisible. C'était le but ?
  | Tu passes en force alors que tout le monde est contre. C'est quoi, ton problème ?
  | Ça fait trois fois que je pose la question. Vous comptez répondre ou faire le mort ?
  | Cette page n'est pas votre propriété. De quel droit annulez-vous mes ajouts ?
  | Ton texte est un copier-coller pur et simple. Tu pensais vraiment que ça passerait ?
  | Vos leçons de morale, je m'en passe. Allez les donner ailleurs, s'il vous plaît.
  | Cinq fautes en deux lignes, il fallait le faire. Et si tu ouvrais un Bescherelle ?
  | Vous ne faites que la publicité de cette société. Combien vous paie-t-elle ?
  | Personne ne t'a sonné. Qu'est-ce que tu viens faire dans cette discussion ?
  | Ce blocage est parfaitement arbitraire. Ça vous amuse de jouer au petit chef ?
  | C'est quoi, ce renommage ridicule ? Remets le titre d'origine, et vite.
  | Vous déformez mes propos avec une mauvaise foi rare. Vous n'avez pas honte ?
  | Monsieur sait tout mieux que les historiens. On peut voir ses diplômes ?
  | Tu me pistes d'article en article. T'as vraiment que ça à foutre ?
  | Je vous ai déjà dit que c'était faux. Dans quelle langue faut-il vous l'expliquer ?
  | Tu crées des ébauches vides à la chaîne. Et qui va nettoyer, à ton avis ?
  | Votre petit manège a assez duré. Quand allez-vous enfin arrêter de mentir ?
