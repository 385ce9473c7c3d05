def json_string(text: Column) -> Column:
    listed = F.to_json(F.array(text))
    quoted = F.when(text.rlike(r'["\\\x00-\x1f]'), listed.substr(F.lit(2), F.length(listed) - 2))
    return quoted.otherwise(F.concat(F.lit('"'), text, F.lit('"')))
