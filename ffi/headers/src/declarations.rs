//! Reads back what cbindgen wrote. Anything of a form that it does not know is an error.

/// A name and its type, as in `const char *name` or `float at[2]`.
pub struct TypedName {
    pub name: String,
    /// The type without `const`, `struct` and stars.
    pub base: String,
    pub stars: usize,
    pub length: Option<usize>,
}

/// A function, or a pointer to one. `result` holds its name.
pub struct Signature {
    pub result: TypedName,
    pub arguments: Vec<TypedName>,
}

pub enum StructMember {
    Data(TypedName),
    Callback(Signature),
}

pub enum Declaration {
    Constant(String, String),
    Opaque(String),
    Struct(String, Vec<Commented<StructMember>>),
    Callback(Signature),
    Function(Signature),
}

pub type Commented<T> = (Vec<String>, T);

fn variable(text: &str) -> Result<TypedName, String> {
    let unknown = || format!("cannot read the declaration `{text}`");
    let (head, length) = match text
        .trim()
        .strip_suffix(']')
        .and_then(|t| t.split_once('['))
    {
        Some((head, length)) => (head, Some(length.parse().map_err(|_| unknown())?)),
        None => (text, None),
    };
    let words = head.split([' ', '*']);
    let words = words.filter(|word| !["", "const", "struct"].contains(word));
    let [base, name] = words.collect::<Vec<_>>()[..] else {
        return Err(unknown());
    };
    Ok(TypedName {
        name: name.into(),
        base: base.into(),
        stars: head.matches('*').count(),
        length,
    })
}

fn signature(text: &str) -> Result<Signature, String> {
    let parts = text.strip_suffix(')').and_then(|t| t.rsplit_once('('));
    let (head, arguments) = parts.ok_or(format!("cannot read the function `{text}`"))?;
    let arguments = arguments.split(',').filter(|argument| *argument != "void");
    Ok(Signature {
        result: variable(&head.replace("(*", "").replace(')', ""))?,
        arguments: arguments.map(variable).collect::<Result<_, _>>()?,
    })
}

/// Each `#define` that has a value, each statement, and each line that opens a struct.
fn statements(header: &str) -> Vec<Commented<String>> {
    let (mut all, mut comment, mut text) = (Vec::new(), Vec::new(), String::new());
    for line in header.lines().map(str::trim) {
        let is_constant = line.starts_with("#define") && line.split(' ').count() > 2;
        if let Some(words) = line.strip_prefix("//") {
            comment.push(words.trim().to_owned());
        } else if line.is_empty() || line.contains("extern \"C\"") {
            comment.clear();
        } else if is_constant || !line.starts_with('#') {
            text = format!("{text} {line}");
            if is_constant || line.ends_with([';', '{']) {
                let statement = text.trim().trim_end_matches(';').to_owned();
                all.push((std::mem::take(&mut comment), statement));
                text.clear();
            }
        }
    }
    all
}

/// All that a header declares, less `LudoStatus` and the function that a host defines.
pub fn read(header: &str) -> Result<Vec<Commented<Declaration>>, String> {
    let (mut items, mut statements) = (Vec::new(), statements(header).into_iter());
    while let Some((comment, text)) = statements.next() {
        let item = match text.split(' ').collect::<Vec<_>>()[..] {
            ["typedef", "int32_t", "LudoStatus"] | ["extern", ..] => continue,
            ["#define", name, value] => Declaration::Constant(name.into(), value.into()),
            ["typedef", "struct", name, "{"] => {
                let body = (&mut statements).take_while(|(_, text)| !text.starts_with('}'));
                let members = body.map(|(comment, text)| match text.contains('(') {
                    true => Ok((comment, StructMember::Callback(signature(&text)?))),
                    false => Ok((comment, StructMember::Data(variable(&text)?))),
                });
                Declaration::Struct(name.into(), members.collect::<Result<_, String>>()?)
            }
            ["typedef", "struct", name, _] => Declaration::Opaque(name.into()),
            ["typedef", ..] => Declaration::Callback(signature(&text["typedef".len()..])?),
            _ => Declaration::Function(signature(&text)?),
        };
        items.push((comment, item));
    }
    Ok(items)
}
