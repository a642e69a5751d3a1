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
    "no": "and",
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

# Function words that the stopwords-iso list of their language lacks. For scripts without spaces, also the
# affixes and the syllables of foreign names that the segmenter leaves standing alone.
MISSING = {
    "ar": """
    أنه أنها إلا بأن بعض تكون تلك حيث خلال فإن كانت كانوا لأن لذلك لكن مثل منها
    والتي والذي وهو وهي وفي ومن يكون يمكن يتم تتم تحت عبر ولكن العديد أيضاً أيضًا عادةً عادة
    آخر أخرى أكثر سبيل بشكل عندما بينما وقد وكان وكانت لدى ضمن نحو دون هؤلاء الذين لذا ذات عليها إلى
    """,
    "de": """
    lassen derzeit etwa laut zudem zwar sowohl bzw dabei hingegen obwohl pro beispielsweise mehrere mehreren meisten
    insgesamt mindestens lässt ließ innen sowie dennoch allerdings bereits innerhalb außerhalb aufgrund sodass
    """,
    "el": """
    ότι όπως ήταν είναι έχει έχουν είχε είχαν μπορεί μπορούν πρέπει μεταξύ επίσης δύο αλλά ενώ καθώς όταν όμως ωστόσο
    οποία οποίο οποίος οποίες οποίοι οποίου οποίας οποίων οποίους αυτό αυτή αυτά αυτός αυτές αυτοί αυτού αυτής αυτών
    αυτόν αυτήν αυτούς ένα ένας έναν ενός μια μία μιας από κατά μετά μέχρι έως προς πριν χωρίς μέσα μέσω πάνω κάτω
    περίπου πολύ πολλά πολλές πολλοί πιο μόνο ακόμα ακόμη ήδη εδώ εκεί τότε τώρα όπου πώς πού γιατί επειδή ώστε εάν
    είτε ούτε όχι ναι κάθε όλα όλο όλη όλοι όλες όλους όλων άλλο άλλη άλλα άλλοι άλλες άλλων άλλους κάτι κάποια κάποιο
    κάποιος μου σου μας σας τους της τις τη στη στην στις στους στα εγώ εσύ εμείς εσείς είμαι είσαι είμαστε έχω έχουμε
    έγινε γίνει γίνεται υπάρχει υπάρχουν έτσι όσο σαν λόγω συνήθως συχνά οποίον δηλαδή παρά υπό επί αντί
    περισσότερο περισσότερα διάρκεια έκανε κάνει αργότερα
    """,
    "es": "aunque según través sido están había puede pueden además",
    "fr": "déjà ainsi alors après avant chez depuis encore entre lors parmi pendant puis selon toujours très vers",
    "hi": """
    गई गयी गए गये जाता जाती जाते जाएगा लगभग रूप करती किए किये दी दिए सकती होगा होगी होंगे वाली वाला जिसमें जिससे जिसके
    जिसका जिसकी जिनमें अपने उसका उसकी उनमें इससे जबकि हालांकि हालाँकि क्योंकि अधिक अन्य केवल बीच दौरान कारण तथा सबसे
    उन्होंने उसने जिन्होंने जिसने पास बार तहत कम शामिल हम हमारे हमें आपके आपको मैं मेरे मुझे तुम क्या क्यों कैसे अगर अब
    रहीं रही जाने होना होनी हों दोनों बजाय अलावा बिना खिलाफ अनुसार बारे ओर प्रति यहां वहां जहां वहाँ देता देते देने जाना वीं ऑफ
    """,
    "ja": """
    的 者 中 方 年 月 日 本 作 新 氏 約 通 加 気 性 化 用 上 下 内 前 後 時 等 他 各 全 同 第 感 系 型 版 回 分 目 点
    言 思 見 行 出 入 来 使 持 知 考 言う 思う 見る 行う 使う 出来る 自分 場合 今回 今 際 為 事 様 達
    僕 俺 聞 代 位 万 一 二 三 的な
    """,
    "ru": """
    является являются являлся являлась являлось например среди либо таких таким такого такими котором которым которую
    которыми некоторые некоторых многие многих других другим другими своих своим своими свои всех этих согласно
    поскольку поэтому включая стали стала стало имеют имеет нескольких благодаря вместо помимо течение внутри де
    образом примерно качестве соответствии
    """,
    "th": """
    คือ ไม่ ยัง อย่าง เหล่า นั่น เขา พวก เรา มัน ใช้ อื่น หนึ่ง สอง ต่างๆ อื่นๆ สำหรับ สามารถ เกี่ยว ตัว กว่า ที่สุด
    ใด แก่ ณ จน อาจ เคย ได้แก่ แม้ว่า แม้ เนื่องจาก บาง สิ่ง ทำให้ ภายใน ดัง ประมาณ เกิด ผู้ เท่า บน ที ข้อ ใต้ เพียง แค่
    นอก สู่ กำลัง ควร ทั้งหมด แต่ละ ดังนั้น อย่างไร ก็ตาม เท่านั้น ตน เธอ ฉัน ผม คุณ ครับ ค่ะ นะ ไหม เป็นต้น ตลอด อัน
    ในปี ภาย เอ โอ อู เก เม มู บี ซี โน โร ริ วิ อา เต เท ไซ สต สต์ อร์ ลล์ อรา นด์ ร์ ส์ น์ ต์ ค์ ด์ ล์
    """,
    "tr": """
    olarak olan arasında sonra ilgili tarafından şekilde vardır aynı içinde üzerine genellikle adlı fazla eder başka
    karşı örneğin rağmen nedeniyle sırasında boyunca
    """,
    "zh": """
    他的 她的 它的 我的 你的 他们的 我们的 两 性 员 体 者 机 质 品 系 理 数 化 式 型 名 种 次 年 中 时 认为 使用 进行
    前 间 学 包括 可能
    一个 一种 一些 这些 這些 這個 我們 他們 沒有 因為 對 與 為 於 這 個 們 來 說 會 從 還 將 後 並
    德 诺 斯 特 格 曼 拉 纳 克 里 罗 尼 卡 恩 纽 逊 维 杰 尔 姆 兹 洛 伊 奥 蒂 弗 莱 利 亚 普 巴 贝 科 塔 萨 伦 埃 托 迪
    """,
}
