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

# Dropped in every language: the English of quoted titles, and entities that have lost their ampersand.
STRAY = "the of and for with to in on quot nbsp"

# The characters in which Chinese spells foreign names.
NAME_SYLLABLES = (
    "阿埃艾安奥巴贝比波伯布达戴丹德迪蒂多厄恩尔法菲费芬弗福夫盖戈格古哈海汉赫亨胡霍基吉加贾杰卡凯坎科克肯库拉莱兰"
    "朗劳勒雷里利莉林隆卢鲁伦罗洛马玛迈曼梅蒙米莫姆穆纳娜奈内尼纽诺欧帕派佩皮普奇齐乔切萨塞桑瑟森沙什舒斯苏索塔"
    "泰坦特提廷图托瓦威韦维温沃乌西希谢辛休逊雅亚耶伊因尤泽扎兹佐"
)

# Words that carry meaning, yet stand in the stopwords-iso list of their language.
CONTENT = {
    "da": "and",
    "no": "and arbeid folk makt navn part punkt rett start tilstand verdi",
    "bg": "автентичен време глас година години екип живот месец новина смях юмрук евтин",
    "mr": "पाटील मुबी माहिती निर्ण्य",
    "sl": "april avgust datum december februar januar julij junij marec november oktober september stran stvar",
    "sw": "sauti watu",
    "sv": "and",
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
    "сторона страна товарищ улица утро человек дом",
    "hi": "घर वर्ग",
    "th": "ผล",
}

# The stopwords-iso lists that are not used: one is garbled, and the other is the commonest words of a newspaper.
REPLACED = ("ur", "ms")

# Chinese characters that are nearly always words of their own, and so are never joined to a neighbour.
HAN_PARTICLES = "的了是在和很也都不我你他她它就还又太真吗呢啊吧着把被给与这那個這還"
