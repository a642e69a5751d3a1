"""The project's own word lists. All are model-written."""

# Function words, and the few verbs and adverbs that every subject uses alike.
ENGLISH = """
a an the this that these those each every either neither another other others such same own
some any no none all both few fewer several many much more most less least enough
i me my mine myself we us our ours ourselves you your yours yourself yourselves
he him his himself she her hers herself it its itself they them their theirs themselves
one ones someone somebody something anyone anybody anything everyone everybody everything nobody nothing
who whom whose which what whoever whatever whichever when whenever where wherever whereby why how however
somehow somewhat somewhere anywhere everywhere nowhere elsewhere anyway
be am is are was were been being have has had having do does did doing done
can cannot could may might must shall should will would ought
ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mightn't mustn't needn't
shan't shouldn't wasn't weren't won't wouldn't let's gonna
arent cant couldnt didnt doesnt dont hasnt havent im isnt ive shouldnt thats wasnt wouldnt youre
about above across after against along among amongst around as at before behind below beside besides
between beyond by despite down during except for from in inside into of off on onto out outside
over per since through throughout till to toward towards under unless until up upon versus via vs
with within without
and or nor but so yet if then else than because although though while whilst whereas whether
therefore thus hence moreover furthermore nevertheless nonetheless otherwise meanwhile instead
not yes oh ok okay please here there now again ago already always ever never often once sometimes soon still
almost also even just only quite rather really too very well actually maybe perhaps probably indeed
away back further together
get gets got gotten getting go goes going gone went make makes made making let lets
say says said saying seem seems seemed like
know knows think thinks want wants use uses used using thing things
two three etc eg ie mr mrs ms
"""

# Words that carry meaning, yet stand in the stopwords-iso list of their language.
CONTENT = {
    "de": "beispiel dasein ehrlich ernst gott mann mensch menschen mittel ordnung recht rechte rechten suche",
    "es": "acuerdo cuenta empleo emplear estado estados general horas medio pais poder tiempo trabaja trabajan "
    "trabajar trabajo valor verdad",
    "fr": "droite essai force mine naturel naturelle naturelles parole personnes pièce retour sujet valeur voie état",
    "it": "casa città consiglio governo lavoro ministro mondo nazionale paese persone stati uomo vita",
    "pt": "apoio área conselho direita estado grupo local meio nível obra poder ponto pontos povo questão "
    "relação sistema tempo trabalhar trabalho valor verdade viagem",
    "ru": "белый вечер взгляд вода война вопрос глаз голова голос город дверь дело деньги дорога друг душа жена "
    "женщина жизнь жить земля книга комната лицо любить люди мать машина место мир мира москва народ нога ночь "
    "окно отец писать плечо путь работа работать ребенок россия рука русский свет сила слово советский стол "
    "сторона страна товарищ улица утро человек",
    "hi": "घर वर्ग",
    "th": "ผล",
}

# Function words that the stopwords-iso list of their language lacks.
MISSING = {
    "ar": "أنه أنها إلا بأن بعض تكون تلك حيث خلال فإن "
    "كانت كانوا لأن لذلك لكن مثل منها والتي والذي وهو وهي وفي ومن يكون يمكن",
    "de": "derzeit etwa laut zudem zwar sowohl bzw dabei hingegen",
    "hi": "गई गयी गए गये जाती जाते जाएगा लगभग रूप करती किए किये दी दिए सकती होगा होगी होंगे वाली वाला जिसमें जिससे जिसके "
    "जिसका जिसकी जिनमें अपने उसका उसकी उनमें इससे जबकि हालांकि हालाँकि क्योंकि अधिक अन्य केवल बीच दौरान कारण तथा सबसे",
    "th": "คือ ไม่ ยัง อย่าง เหล่า นั่น เขา พวก เรา มัน ใช้ อื่น หนึ่ง สอง ต่างๆ อื่นๆ สำหรับ สามารถ เกี่ยว ตัว กว่า ที่สุด "
    "ใด แก่ ณ จน อาจ เคย ได้แก่ แม้ว่า แม้ เนื่องจาก บาง สิ่ง ทำให้ ภายใน ดัง ประมาณ เกิด",
    "tr": "olarak olan arasında sonra ilgili tarafından",
}
