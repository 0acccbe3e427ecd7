//! A comparator in English, and as source.

use core::fmt::{self, Display};

use super::Comparator;
use super::comparator::{Rule, Sum, Term};
use crate::ground::Shown;

/// By [`Rule::orderings`], from 1.
const TESTS: [(&str, &str); 6] = [
    ("<", "is less than"),
    ("==", "equals"),
    ("<=", "is at most"),
    (">", "is more than"),
    ("!=", "differs from"),
    (">=", "is at least"),
];

/// The fields' names, and what goes before a field of the first thing and of the second.
#[derive(Clone, Copy)]
struct Wording<'a> {
    names: &'a str,
    owners: [&'a str; 2],
    is_english: bool,
}

impl Wording<'_> {
    fn term(self, term: Term, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (owner, field) = match term {
            Term::Number(number) => return write!(f, "{number}"),
            Term::First(field) => (self.owners[0], field),
            Term::Second(field) => (self.owners[1], field),
        };
        let column = self.names.split(',').nth(field.into()).unwrap_or("0");
        let name = column.split(':').next().unwrap_or(column);
        write!(f, "{owner}{name}")
    }

    fn sum(self, sum: Sum) -> impl Display {
        Shown(move |f| {
            let (first, rest) = sum.parts();
            self.term(first, f)?;
            let Some((operator, second)) = rest else {
                return Ok(());
            };
            match operator {
                _ if !self.is_english => write!(f, " {operator} "),
                '+' => f.write_str(" plus "),
                '-' => f.write_str(" minus "),
                _ => f.write_str(" times "),
            }?;
            self.term(second, f)
        })
    }
}

fn choice(verdict: i8) -> &'static str {
    ["the second", "neither", "the first"][(verdict.signum() + 1) as usize]
}

impl Comparator {
    /// If it only ranks things by one sum of their own fields: that sum, and whether more is better.
    fn ranking(&self) -> Option<(Sum, bool)> {
        let sum = self.rules().first()?.left;
        let (first, rest) = sum.parts();
        let terms = [Some(first), rest.map(|(_, second)| second)];
        let has = |owner: fn(&Term) -> bool| terms.iter().flatten().any(owner);
        let is_first = has(|term| matches!(term, Term::First(_)));
        let is_alike = |rule: &Rule| rule.left == sum && rule.right == sum.mirrored();
        let [if_less, if_more] = [1, 4].map(|bit| {
            let fired = self.rules().iter().find(|rule| rule.orderings() & bit != 0);
            fired.map_or(self.otherwise, |rule| rule.verdict).signum()
        });
        (is_first != has(|term| matches!(term, Term::Second(_)))
            && self.rules().iter().all(is_alike)
            && if_less * if_more < 0)
            .then_some((sum, (if_more > 0) == is_first))
    }

    /// What it prefers, as a sentence. `fields` has the fields' names, with commas between them.
    pub fn sentence<'a>(&'a self, fields: &'a str) -> impl Display + 'a {
        let voice = move |owners| Wording {
            names: fields,
            owners,
            is_english: true,
        };
        Shown(move |f| {
            if let Some((sum, is_more)) = self.ranking() {
                let (sum, way) = (
                    voice([""; 2]).sum(sum),
                    ["lower", "higher"][usize::from(is_more)],
                );
                return write!(f, "Of two, I prefer the one whose {sum} is {way}.");
            }
            let voice = voice(["the first's ", "the second's "]);
            f.write_str("Of two, I prefer ")?;
            for rule in self.rules() {
                let (left, right) = (voice.sum(rule.left), voice.sum(rule.right));
                let (choice, test) = (choice(rule.verdict), TESTS[rule.orderings() - 1].1);
                write!(f, "{choice} if {left} {test} {right}; otherwise ")?;
            }
            write!(f, "{}.", choice(self.otherwise))
        })
    }

    /// The same as a function, which is valid C and C#. It returns 1 if it prefers `a`.
    pub fn source<'a>(&'a self, fields: &'a str) -> impl Display + 'a {
        let voice = Wording {
            names: fields,
            owners: ["a.", "b."],
            is_english: false,
        };
        Shown(move |f| {
            writeln!(f, "int compare(Thing a, Thing b) {{")?;
            for rule in self.rules() {
                let (left, right) = (voice.sum(rule.left), voice.sum(rule.right));
                let (test, verdict) = (TESTS[rule.orderings() - 1].0, rule.verdict);
                writeln!(f, "  if ({left} {test} {right}) return {verdict};")?;
            }
            write!(f, "  return {};\n}}", self.otherwise)
        })
    }
}
