"""Additions to the stop lists of stopwords-iso, and lists for languages that it lacks. All are model-written."""

# Function words that the stopwords-iso list of their language lacks. For scripts without spaces, also the
# affixes and the syllables of foreign names that the segmenter leaves standing alone.
MISSING = {
    "af": """
    moet word wees dié geen deur ten meer twee dalk mag omdat slegs soos vir ook nog net hierdie daardie hulle
    julle ons tot oor onder tussen teen sonder waar wanneer hoe wie watter alle elke enige ander reeds want dan
    dus egter kon sou wil geword gewees hier daar hom hul self
    """,
    "ar": """
    أنه أنها إلا بأن بعض تكون تلك حيث خلال فإن كانت كانوا لأن لذلك لكن مثل منها والتي والذي وهو وهي وفي ومن يكون
    يمكن يتم تتم تحت عبر ولكن العديد أيضاً أيضًا عادةً عادة آخر أخرى أكثر سبيل بشكل عندما بينما وقد وكان وكانت لدى
    ضمن نحو دون هؤلاء الذين لذا ذات عليها إلى يجب تم تمت لديك قد لقد ليس أو إذا عن مع كل هذا هذه ذلك التي الذي كما
    بين عند حتى غير
    """,
    "bg": "вашия вашата вашето вашите своя своята своите които",
    "bn": "করুন আছেন থাকতে সকল নি আপনার হয়েছে হয় থেকে এবং",
    "br": "n'eus n'eo n'o endeo",
    "ca": """
    cap té pot poden han ha hi ho són està estan ser sigui havia també però perquè aquest aquesta aquests aquestes
    això molt més seva seus seves fins sense sobre entre quan com on ja només tot tots totes
    """,
    "cs": "žádné žádná žádný nyní nelze buď níže znovu lze též která které kterou kterých jejich však",
    "da": "igen enten endnu både også bliver være været uden mellem hvilket derfor",
    "de": """
    lassen derzeit etwa laut zudem zwar sowohl bzw dabei hingegen obwohl pro beispielsweise mehrere mehreren
    meisten insgesamt mindestens lässt ließ innen sowie dennoch allerdings bereits innerhalb außerhalb aufgrund
    sodass bitte falls unten
    """,
    "el": """
    ότι όπως ήταν είναι έχει έχουν είχε είχαν μπορεί μπορούν πρέπει μεταξύ επίσης δύο αλλά ενώ καθώς όταν όμως
    ωστόσο οποία οποίο οποίος οποίες οποίοι οποίου οποίας οποίων οποίους αυτό αυτή αυτά αυτός αυτές αυτοί αυτού
    αυτής αυτών αυτόν αυτήν αυτούς ένα ένας έναν ενός μια μία μιας από κατά μετά μέχρι έως προς πριν χωρίς μέσα
    μέσω πάνω κάτω περίπου πολύ πολλά πολλές πολλοί πιο μόνο ακόμα ακόμη ήδη εδώ εκεί τότε τώρα όπου πώς πού γιατί
    επειδή ώστε εάν είτε ούτε όχι ναι κάθε όλα όλο όλη όλοι όλες όλους όλων άλλο άλλη άλλα άλλοι άλλες άλλων
    άλλους κάτι κάποια κάποιο κάποιος μου σου μας σας τους της τις τη στη στην στις στους στα εγώ εσύ εμείς εσείς
    είμαι είσαι είμαστε έχω έχουμε έγινε γίνει γίνεται υπάρχει υπάρχουν έτσι όσο σαν λόγω συνήθως συχνά οποίον
    δηλαδή παρά υπό επί αντί περισσότερο περισσότερα διάρκεια έκανε κάνει αργότερα έχετε είστε καμία ίδια
    """,
    "eo": """
    devas esti povas el kun ol per ĉar ĉiuj ĉiu ĉi tro pro kiel viaj kiu kiuj kiun kiam kie tiu tiuj tio sed aŭ
    ankaŭ estas estis estos havas pri sur inter post antaŭ laŭ sen nur jam tre pli plej
    """,
    "es": "aunque según través sido están había puede pueden además",
    "et": """
    või peab olema ole olete olla olnud olid oleks on teie meie nende tema selle seda sellest need neid üks kaks
    mitte kogu saate saab saa miks tõttu juba jaoks ka üles välja ükski liiga kes kus kas kuid ning ega sest siis
    nii nagu kuidas veel ainult väga kõik oma seal pole poolt üle vahel pärast enne koos ilma kohta mille vaid
    """,
    "eu": """
    zure nire gure bere behar baino ezin dauka bi zaude duzu dela den duela duzun duen nahi orain baina ere ez bai
    zen ziren izan dago daude ditu dute dira egin beste guztiak arte buruz baita oso bakarrik
    """,
    "fi": "voitu saa pitää pois esim",
    "fr": "déjà ainsi alors après avant chez depuis encore entre lors parmi pendant puis selon toujours très vers",
    "ga": """
    seo sin tá níl bhí raibh beidh bhfuil níos mó agat agam aige aici acu againn shin amach má leat eile san sa
    ann féin nach gur atá freisin anois mar gach aon siad sé sí
    """,
    "gl": """
    como máis agora xa desta deste nesta neste menos estas estes esta este tamén pero porque cando onde sen sobre
    entre ata desde moi todo todos todas pode poden son foi ten teñen seu súa seus súas só
    """,
    "ha": """
    shi ita su mu ku kuma amma don domin cikin daga zuwa kan game wanda wadda waɗanda wani wata wasu akwai babu ko
    idan har yayin yake suke suka ake aka zai za sosai duk kawai haka nan can
    """,
    "he": """
    אינו אינה ניתן יותר זו חייב לכל עבור כדי שאין היותר שני אשר כי גם אך אלא לאחר לפני כמו אם או עם על את של לא
    היה היו הייתה הוא היא הם הן זה זאת אלה כך רק עוד כבר מאוד
    """,
    "hi": """
    गई गयी गए गये जाता जाती जाते जाएगा लगभग रूप करती किए किये दी दिए सकती होगा होगी होंगे वाली वाला जिसमें जिससे
    जिसके जिसका जिसकी जिनमें अपने उसका उसकी उनमें इससे जबकि हालांकि हालाँकि क्योंकि अधिक अन्य केवल बीच दौरान कारण
    तथा सबसे उन्होंने उसने जिन्होंने जिसने पास बार तहत कम शामिल हम हमारे हमें आपके आपको मैं मेरे मुझे तुम क्या
    क्यों कैसे अगर अब रहीं रही जाने होना होनी हों दोनों बजाय अलावा बिना खिलाफ अनुसार बारे ओर प्रति यहां वहां जहां
    वहाँ देता देते देने जाना वीं ऑफ चाहिए जाएगी करे कृपया
    """,
    "hr": """
    ima imaju više ovo ovaj ova ove ovu ovog ovom ovdje mora može mogu dva jedan jedna jedno ispod iznad između
    bez prema prije poslije nakon tijekom zbog kroz također vrlo samo još već gdje kada tko što kojih kojima kojem
    kojeg svi svih svaki bio bila bilo bili biti bit nije nisu treba međutim
    """,
    "hu": "fog felül",
    "hy": """
    ձեր մեր իր նրա նրանց կարող չէ պետք չի չեն չեք ից ոչ երկու բայց ունի չունի բոլոր արդեն շատ եթե միայն սա դա
    լինել քանի կամ եւ և որը որի որոնք էր էին մասին համար հետ մեջ վրա նաեւ իսկ երբ ինչ այն
    """,
    "it": "puoi vuoi voler alcun",
    "ja": """
    的 者 中 方 年 月 日 本 作 新 氏 約 通 加 気 性 化 用 上 下 内 前 後 時 等
    他 各 全 同 第 感 系 型 版 回 分 目 点 言 思 見 行 出 入 来 使 持 知 考 言う
    思う 見る 行う 使う 出来る 自分 場合 今回 今 際 為 事 様 達 僕 俺 聞 代 位 万 一
    二 三 的な
    """,
    "ko": """
    있다 없다 하다 되다 않다 같다 이다 아니다 그렇다 이렇다 어떻다 위하다 대하다 통하다 따르다 관하다
    의하다 인하다 밝히다 보다 주다 받다 가다 오다 말 때 경우 정도 이번 지난 관련 이후 가운데
    """,
    "ku": """
    û di de ji bi li ku ev ew em ez tu hûn wî wê wan ya yê yên jî ne lê bo re ra ser nav heye bû dibe hat dike و
    لەگەڵ ئەم ئەو بۆ بە کە هەر یان بوو نییە هەیە
    """,
    "la": """
    ab ac at atque autem cum dum e enim eo eius eorum esse est etiam ex hic hoc iam id igitur illa ille illud
    inter ipse is ita me nam ne neque nisi nobis non nos nunc ob post pro qua quae qui quia quibus quid quo quod
    quoque se sed si sine sit sub sunt super tam tamen te tu tum ubi ut vero vos
    """,
    "lt": """
    iš už aš į ir yra buvo bus būti būtų gali galima turi taip tai kaip kai kad kuris kuri kurie kurios kurių kurį
    jų jį ją šis ši šie šio šios šį šią šių čia dėl prieš tačiau todėl jau dar tik labai daug daugiau mūsų jūsų
    nėra nebuvo metu visi visų vis net kas nes dabar jokie jokių šiuo visus jo jos tą tuo kitą kiti kitų vieno
    viena vienas
    """,
    "lv": """
    nav jābūt šī šo šis šie šajā šai šim tajā tas tā tās tie to tam kas kur kā kad kurš kura kuru kuri lūdzu pārāk
    nevar var jūsu jūs mēs mūsu es tu viņš viņa viņi viņu savu sava savas tavs visi visu vēl jau ļoti arī tikai
    """,
    "mr": """
    करा किंवा कृपया असू तुमचा तुमचे तुम्ही करू गेले शकत नाहीत शकता शकतात आम्ही आपला कारण फक्त आणि मध्ये साठी पण तर
    जे जो ती तो ते हे ही
    """,
    "ms": """
    yang dan di ke dari daripada pada kepada untuk bagi dengan dalam oleh ini itu ia dia mereka kami kita saya aku
    anda awak kamu beliau adalah ialah merupakan ada tiada akan telah sudah sedang masih belum pernah tidak tak
    bukan jangan juga pun lah sahaja saja hanya atau tetapi namun kerana sebab jika kalau apabila bila ketika
    semasa selepas sebelum sejak hingga sehingga supaya agar bahawa sebagai seperti antara atas bawah tentang
    mengenai terhadap melalui tanpa setiap semua segala beberapa banyak lebih paling sangat amat lagi boleh dapat
    perlu mesti harus mungkin apa siapa mana bagaimana mengapa sini sana situ tersebut satu sebuah seorang para
    serta iaitu maka pula lain sila secara menjadi turut sama
    """,
    "ne": """
    र को का की मा ले लाई बाट देखि सम्म छ छन् छु छौं छैन हो होइन हुन् थियो थिए हुन्छ हुने हुन भएको भएका भए भयो
    गरेको गरेका गर्ने गर्न गरी गरे गर्दा गर्छ गरिएको गर्नुहोस् यो त्यो यी ती यस त्यस यसको उक्त सो म हामी तिमी
    तपाईं तपाईंको उनी उनले उनको उसको मेरो हाम्रो आफ्नो पनि नै त तर वा अथवा तथा एवं अनि भने भन्ने भनेर कि के किन
    कसरी कुनै केही सबै धेरै एक एउटा लागि साथै पछि अघि भित्र माथि बीच अनुसार रहेको रहेका अब अहिले यहाँ त्यहाँ जुन
    जस्तो मात्र भन्दा अन्य होस कृपया गर्नु हुनु नभएको यसमा पर्दछ गरियो दुई
    """,
    "nl": "wilt ter één",
    "no": "igjen flere færre også",
    "pl": "masz mógł",
    "ro": """
    și în să că pentru după până fără între când cât câte către dacă decât încă însă își îi îl îmi îți într
    într-un într-o într-adevăr dintr-un dintr-o printr-un s-a s-au s-ar l-a i-a și-a și-au a-și nu-i așa această
    aceasta acești aceștia același aceeași toți toată două trebuie sunt sunteți ați aș fiind fost avut asupra
    împotriva înainte lângă deși totuși niște căreia cărui căror său săi ăsta dvs nicio niciun
    """,
    "ru": """
    является являются являлся являлась являлось например среди либо таких таким такого такими котором которым
    которую которыми некоторые некоторых многие многих других другим другими своих своим своими свои всех этих
    согласно поскольку поэтому включая стали стала стало имеют имеет нескольких благодаря вместо помимо течение
    внутри де образом примерно качестве соответствии
    """,
    "sk": "aspoň nemal nemá nebol menej",
    "sl": "ima imajo imeti teh tem tej še vseh niso niste noben",
    "so": """
    iyo oo ee ah ay uu ku u la in ka soo aan waa waxaa waxay wuxuu ama laakiin sida ugu kale mid ahaa ayey inay
    loo lagu kala
    """,
    "sr": """
    а ако али би бих бисмо био била било били биле бити биће без већ ваш вам вас ви врло где га да до док дакле за
    зашто због зато и иако из изнад између или им има имају их ја је један једна једно једног јер јесте још ју ка
    кад када као како кроз код ко кога који која које којег којем коју којих којима ли ме мене мени ми мој може
    могу мора на над након нам нас наш не него нека неки неко нешто ни није нису нисам ништа но њега његов његова
    његове њему њен њих њихов њој о од око он она они оне оно ова овај ове овим ово овог овом ову овде осим па по
    под после пре пред према преко при са сам само сада сва сваки све свих сви свој своје своју се себе си смо сте
    су та тај тако такође тамо те тек ти тим то тог тога том томе ту током треба у уз увек ће ћу ћемо што шта више
    веома чак чији међутим a ako ali bi bih bismo bio bila bilo bili bile biti biće bez već vaš vam vas vi vrlo
    gde ga da do dok dakle za zašto zbog zato i iako iz iznad između ili im ima imaju ih ja je jedan jedna jedno
    jednog jer jeste još ju ka kad kada kao kako kroz kod ko koga koji koja koje kojeg kojem koju kojih kojima li
    me mene meni mi moj može mogu mora na nad nakon nam nas naš ne nego neka neki neko nešto ni nije nisu nisam
    ništa no njega njegov njegova njegove njemu njen njih njihov njoj o od oko on ona oni one ono ova ovaj ove
    ovim ovo ovog ovom ovu ovde osim pa po pod posle pre pred prema preko pri sa sam samo sada sva svaki sve svih
    svi svoj svoje svoju se sebe si smo ste su ta taj tako takođe tamo te tek ti tim to tog toga tom tome tu tokom
    treba u uz uvek će ću ćemo što šta više veoma čak čiji međutim нема бисте два буде можда моћи испод ваша nema
    biste dva bude možda ispod vaša
    """,
    "sw": """
    yako lako hii huu hizi au kati hapa ikiwa si uko aidha vyote zote vya kuna cha la kwenye ambao ambayo ambaye
    pia hiyo kuhusu kabla bado
    """,
    "ta": """
    ஒரு மற்றும் இந்த அந்த இது அது இவை அவை என்று என என்ற என்பது என்ன எந்த ஏன் எப்படி நான் நாம் நாங்கள் நீ நீங்கள்
    அவன் அவள் அவர் அவர்கள் இவர் என் எனது உங்கள் தன் தனது அதன் இதன் அவரது அதை இதை அதில் இதில் அதற்கு இதற்கு ஆனால்
    அல்லது மேலும் எனவே ஆகவே உள்ள உள்ளது உள்ளன இல்லை இருந்து இருந்தது இருக்கும் இருக்கிறது இருக்க ஆகும் ஆகிய
    வேண்டும் முடியும் முடியாது போது பின்னர் பிறகு முன் வரை மூலம் பற்றி போன்ற போல கொண்டு கொண்ட பல சில மிக மிகவும்
    எல்லா அனைத்து மட்டும் தான் கூட இங்கு அங்கு இப்போது வரும் வந்து செய்து செய்ய விட மீது இடையே உடன்
    """,
    "th": """
    คือ ไม่ ยัง อย่าง เหล่า นั่น เขา พวก เรา มัน ใช้ อื่น หนึ่ง สอง ต่างๆ อื่นๆ สำหรับ สามารถ เกี่ยว ตัว กว่า
    ที่สุด ใด แก่ ณ จน อาจ เคย ได้แก่ แม้ว่า แม้ เนื่องจาก บาง สิ่ง ทำให้ ภายใน ดัง ประมาณ เกิด ผู้ เท่า บน ที ข้อ
    ใต้ เพียง แค่ นอก สู่ กำลัง ควร ทั้งหมด แต่ละ ดังนั้น อย่างไร ก็ตาม เท่านั้น ตน เธอ ฉัน ผม คุณ ครับ ค่ะ นะ ไหม
    เป็นต้น ตลอด อัน ในปี ภาย เอ โอ อู เก เม มู บี ซี โน โร ริ วิ อา เต เท ไซ สต สต์ อร์ ลล์ อรา นด์ ร์ ส์ น์ ต์
    ค์ ด์ ล์
    """,
    "tl": "ang ng sa na at ay si ni mo ba rin din lang po naman kasi yung ito iyan mas",
    "tr": """
    olarak olan arasında sonra ilgili tarafından şekilde vardır aynı içinde üzerine genellikle adlı fazla eder
    başka karşı örneğin rağmen nedeniyle sırasında boyunca
    """,
    "uk": """
    на не за і й у в з із зі до по від для про при над під перед після через між без біля серед щодо а але або чи
    що щоб якщо коли бо тому ні ж же б би лише тільки вже ще також теж навіть дуже так тут там тоді тепер зараз я
    ти він вона вони мене мені тебе тобі його йому її їй їх їм нас нам вас вам ним нею них ними нього неї себе
    собі мій моя моє мої твій наш наша наше наші ваш ваша ваше ваші вашого свій своя своє свої свою свого своїх
    цей ця ці цю цього цієї цьому цій цим цих той та те ті того тим тих який яка яке які якого якої яких якому яку
    хто весь вся все всі всіх усі усе є бути була було були буде будуть може можна можуть має мають треба немає
    один одна такий така таке такі більше однак проте хоча адже саме ось ніж інші будь чому маєте нижче певні
    """,
    "ur": """
    میں سے کا کی کے کو نے پر اور ہے ہیں ہوں ہو تھا تھی تھے تھیں یہ وہ اس ان اسے انہیں انہوں انھوں جو جس جن جب تب
    اب کہ کر کرنے کرتے کرتا کرتی کریں کرے کیا کیے کئے گیا گئی گئے گا گی گے ہوا ہوئی ہوئے ہونے ہوتا ہوتی ہوتے رہا
    رہی رہے نہیں نہ بھی ہی تو تک یا لیکن مگر اگر کیونکہ لیے لئے ساتھ بعد پہلے بہت کچھ کوئی کسی سب ہر ایک دو اپنے
    اپنی اپنا آپ ہم تم مجھے ہمیں میرا میری میرے ہمارے ہماری ہمارا والے والا والی جا جاتا جاتی جاتے جائے جانے سکتا
    سکتی سکتے دیا دی دیں دے لیا طرف طرح وہاں یہاں کہاں کیوں کیسے پھر صرف زیادہ بارے درمیان دوران بغیر جبکہ تاہم
    ایسا ایسے ایسی اسی کہا مطابق تمام ذریعے چاہیے ھے ھیں ھو نھیں ھونا لیں جائیں شدہ ھوں
    """,
    "vi": "hãy của và là các những được cho trong không có với này một đã để khi",
    "yi": """
    און די דער דאָס דעם אַ אַן אין פֿון צו מיט אויף פֿאַר בײַ נאָך איבער אונטער אָן ביז דורך וועגן איז זענען
    זײַנען בין געווען זײַן האָט האָבן האָב געהאַט וועט וועלן ווערט ווערן געוואָרן זאָל קען איך דו ער זי עס מיר איר
    זיי זיך מען מיך אים אונדז מײַן דײַן זייער ניט נישט יאָ אָבער אָדער אַז אויב ווײַל ווען ווי וווּ וואָס ווער
    אויך נאָר שוין דאָ דאָרט אַזוי אַלע אַלץ קיין צום
    """,
    "yo": "ni ti ó àti kò ní fún pé wà rẹ̀ yìí máa ṣe bá",
    "zh": """
    他的 她的 它的 我的 你的 他们的 我们的 两 性 员 体 者 机 质 品 系 理 数 化 式 型
    名 种 次 年 中 时 认为 使用 进行 前 间 学 包括 可能 一个 一种 一些 这些 這些 這個
    我們 他們 沒有 因為 對 與 為 於 這 個 們 來 說 會 從 還 將 後 並 德 诺 斯 特
    格 曼 拉 纳 克 里 罗 尼 卡 恩 纽 逊 维 杰 尔 姆 兹 洛 伊 奥 蒂 弗 莱 利 亚
    普 巴 贝 科 塔 萨 伦 埃 托 迪
    """,
    "zu": "uma kodwa noma ukuba ngoba lokhu kanye nje ke manje lapha yena mina wena thina bona kuphela",
}
