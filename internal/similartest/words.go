package similartest

import "strings"

var (
	givenNames = list(`James Mary John Anna Robert Maria Michael Linda David Sarah Thomas Laura Daniel Emma Peter Julia Paul Sofia Mark Elena
		José Chloé André Zoë Jürgen Inès Ahmed Fatima Wei Mei Hiroshi Yuki Ivan Olga Carlos Lucía Pierre Camille Lars Ingrid Ravi Priya
		Kwame Amara Omar Leila George Helen Edward Alice Henry Grace Samuel Nora Victor Irene Martin Clara Simon Hannah Oliver Rachel
		Benjamin Katherine Alexander Elizabeth Christopher Margaret Nicholas Patricia Stefan Agnieszka Mehmet Ayşe Diego Valentina`)
	surnames = list(`Smith Johnson Brown Garcia Miller Davis Wilson Taylor Müller Schmidt Martínez López Nguyen Kim Lee Wang Chen Patel Singh
		Khan Rossi Dubois Novák Kowalski Ivanov Tanaka Silva Santos Andersen O'Brien Murphy Walker Wright Clark Lewis Young Hall Green
		Baker Adams Nelson Carter Mitchell Turner Parker Evans Collins Stewart Morris Rogers Cooper Fischer Weber Moreau Yılmaz Okafor`)
	brands = list(`Global United National Pacific Atlantic Royal Golden Silver Summit Pioneer Apex Crown Eagle Falcon Harbour Valley River
		Maple Oak Willow Granite Sterling Horizon Meridian Orion Phoenix Liberty Premier Alpine Coastal Metro Union Star Blue Red Bright`)
	trades = list(`Services Trading Systems Engineering International Manufacturing Logistics Foods Consulting Construction Technologies
		Motors Electric Textiles Brothers Associates Insurance Properties Chemicals Media Energy Transport Software Medical Furniture
		Printing Packaging Marine Steel Plastics Bakery Brewery Dental Security Travel Farms Laboratories Management Development Supplies`)
	branches        = list("North South East West Central Europe Asia Retail Wholesale")
	legalForms      = list("Limited Ltd Inc Incorporated LLC GmbH Corporation Company PLC S.A. AG")
	shortLegalForms = list("Ltd. Inc. Corp Co. SA")
	extras          = list("Group Holdings (UK) (closed) Office Headquarters Enterprises")
	roads           = list("Street Road Avenue Lane Drive Court Place Boulevard")
	townEnds        = list("ton ville burg field ford port bury ham dale")

	shortForms = map[string]string{"Limited": "Ltd.", "Ltd": "Limited", "Inc": "Incorporated", "Incorporated": "Inc.", "Corporation": "Corp",
		"Company": "Co.", "S.A.": "SA", "&": "and", "and": "&", "International": "Intl", "Manufacturing": "Mfg", "Services": "Svcs",
		"Engineering": "Eng.", "Technologies": "Tech", "Brothers": "Bros", "Associates": "Assoc.", "Laboratories": "Labs",
		"Management": "Mgmt", "Development": "Dev", "National": "Natl", "Systems": "Sys", "Construction": "Constr.", "Street": "St",
		"Road": "Rd", "Avenue": "Ave", "Lane": "Ln", "Drive": "Dr", "Court": "Ct", "Place": "Pl", "Boulevard": "Blvd"}

	onsets = list("b m k l r s t d n h p g v f w c j z br st ch tr gr sh kl th fl dr")
	vowels = list("a e o i u a e o i ar en el or an in ou ei é ö")
	codas  = list("n s r l x son man ker ley ton ski berg t ra no ez ini")

	chineseCities = list("北京 上海 深圳 广州 杭州 成都 南京 武汉 天津 重庆 苏州 青岛 西安 厦门")
	chineseBrands = strings.Split("华中天金海龙新东大宏盛达兴通安泰恒瑞丰源永信德美光明祥利和嘉博创联凯鑫宇航康福隆昌顺飞腾蓝云森美诚", "")
	chineseTrades = list("科技 贸易 物流 电子 食品 建筑 机械 医药 纺织 能源 传媒 投资 化工 信息技术")
)

// coin makes up a word.
func (d dice) coin() string {
	word := d.favour(onsets) + d.favour(vowels)
	for range d.IntN(2) + d.IntN(2) {
		word += d.favour(onsets) + d.favour(vowels)
	}
	word += d.favour(codas)
	return strings.ToUpper(word[:1]) + word[1:]
}

func (d dice) surname() string {
	if d.chance(0.3) {
		return d.favour(surnames)
	}
	return d.coin()
}
