//! From settings to a game file.

use ludogen_core::ground::Param;

/// A value as TOML has it.
fn literal(value: &str) -> String {
    let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
    match value {
        "on" => "true".into(),
        "off" => "false".into(),
        _ if is_number(value) || value.parse::<bool>().is_ok() => value.into(),
        _ if value.split(',').all(is_number) => format!("[{}]", value.replace(',', ", ")),
        _ => format!("{value:?}"),
    }
}

/// The file for those of the lines of `settings` that set one of `keys`.
pub(crate) fn write(settings: &str, keys: &[Param]) -> String {
    let set: Vec<_> = (settings.lines())
        .filter_map(|line| line.split_once('='))
        .filter(|(name, _)| keys.iter().any(|key| key.name == *name))
        .collect();
    // Each with its lines. The first has no heading.
    let mut sections = vec![("", String::new())];
    for &(name, value) in &set {
        let (section, lines) = match (name.split_once('.'), value) {
            (None, "on") => (name, String::new()),
            (None, _) => ("", format!("{name} = {}\n", literal(value))),
            // A section would turn its move on.
            (Some((section, _)), _) if set.contains(&(section, "off")) => continue,
            (Some(("tiles", kind)), _) => {
                let line = |c: char| format!("{:?} = \"{kind}\"\n", c.to_string());
                ("tiles", value.chars().map(line).collect())
            }
            (Some((section, key)), _) => (section, format!("{key} = {}\n", literal(value))),
        };
        match sections.iter_mut().find(|(name, _)| *name == section) {
            Some((_, text)) => *text += &lines,
            None => sections.push((section, lines)),
        }
    }
    let is_off = |section: &str| {
        let switch = keys.iter().find(|key| key.name == section);
        switch.is_some_and(|key| key.default == "off") && !set.contains(&(section, "on"))
    };
    let text = |(name, lines): (&str, String)| match name {
        "" => lines,
        _ if is_off(name) => String::new(),
        _ => format!("\n[{name}]\n{lines}"),
    };
    sections.into_iter().map(text).collect()
}
