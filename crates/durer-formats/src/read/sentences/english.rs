//! What an English sentence says of the order, the line sum, the product and the kind.

use durer_core::Kind;

use super::tokens::{Token, has};
use super::{Claim, Doubt};

const LINES: &str = "line lines row rows column columns diagonal diagonals direction directions";
const SUMS: &str = "sum sums summing total totals totalling totaling add adds adding constant";
const CONNECTORS: &str = "is are be of to up equal equals = : must should will exactly always £ €";
/// A number that one of these follows has no unit, and is no factor.
const CLAUSE_ENDS: &str = ", ; ) in for and each every across along on using with so when where if";
/// A number that one of these follows counts something.
const COUNTED: &str = "point points mark marks times number numbers digits integers cell cells \
                       square squares entries line lines row rows columns diagonals of missing";
const PARTS: &str = "corner corners centre center middle shaded block blocks first second third \
                     top bottom left right";
const NEGATIONS: &str = "not no non never without cannot t nor none";
/// The word for a sum in other languages, whose sentences are not understood.
const FOREIGN_SUMS: &str =
    "summe zauberzahl somme suma soma somma сумма 和为 和是 和都 和等于 合計";
/// As in `The total is 18`.
const LONGEST_STATEMENT: usize = 5;
/// The tokens on each side of a number that may say what it is.
const LONGEST_CLAUSE: usize = 40;

const PRODUCTS: &str = "product products multiply multiplies multiplied multiplying";

const KINDS: [(&str, Kind); 11] = [
    ("pandiagonal panmagic pan ultramagic", Kind::Pandiagonal),
    ("associative associated ultramagic", Kind::Associative),
    ("semi semimagic", Kind::Semi),
    ("concentric bordered", Kind::Concentric),
    ("franklin", Kind::Franklin),
    ("perfect", Kind::MostPerfect),
    ("bimagic", Kind::Bimagic),
    ("trimagic", Kind::Trimagic),
    (
        "multiplicative multiplicatif multiplicativo multiplikatives multiplication",
        Kind::Multiplicative,
    ),
    ("heterosquare", Kind::Heterosquare),
    ("antimagic anti", Kind::Antimagic),
];
/// These name a kind only before a word such as `square`.
const EVERYDAY_WORDS: &str = "associated semi bordered franklin pan anti multiplication";

/// Reads the order, and marks its numbers as used.
pub(super) fn order(tokens: &mut [Token]) -> Option<Claim> {
    let size = |token: Token| usize::try_from(token.spelled_number()?.as_integer()?).ok();
    (0..tokens.len()).find_map(|start| {
        let (order, length) = match tokens[start..] {
            [one, by, other, ..] if by.is("x × by *") && one == other => (size(one)?, 3),
            [one, _, by, _, other, ..] if by.is("by") && one == other => (size(one)?, 5),
            [word, order, ..] if word.is("order") => (size(order)?, 2),
            [order, _, word, ..] if word.is("order") => (size(order)?, 3),
            _ => return None,
        };
        tokens[start..start + length].fill(Token::Used);
        Some(Claim::Order(order))
    })
}

/// Reads that the lines share a product, and what it is. It marks that number as used.
pub(super) fn products(tokens: &mut [Token], claims: &mut Vec<Claim>) {
    let Some(verb) = tokens.iter().position(|it| it.is(PRODUCTS)) else {
        return;
    };
    let is_named = verb > 0 && tokens[verb - 1].is("magic");
    if !is_named && !has(tokens, LINES) || has(tokens, "sum sums add adds") {
        return;
    }
    let is_product = |&index: &usize| {
        let ends_clause = tokens[index + 1..]
            .iter()
            .take(2)
            .all(|it| it.number().is_none())
            && tokens
                .get(index + 1)
                .is_none_or(|next| next.is(CLAUSE_ENDS));
        let is_connected = index == verb + 1
            || tokens[index - 1].is(CONNECTORS)
            || tokens[index - 1].is("give gives make makes get");
        tokens[index].number().is_some() && is_connected && ends_clause
    };
    let place = (verb + 1..tokens.len()).find(is_product);
    let is_of_all = is_named || has(tokens, "each every all any");
    let is_shared = is_of_all && place.is_some() || has(tokens, "same equal constant common");
    if !is_shared || has(tokens, NEGATIONS) || has(tokens, PARTS) {
        return claims.push(Claim::Doubt(Doubt::Kind));
    }
    claims.push(described(
        Kind::Multiplicative,
        is_named || has(tokens, "line lines"),
        tokens,
    ));
    if let Some(place) = place {
        claims.extend(tokens[place].number().map(Claim::Product));
        tokens[place] = Token::Used;
    }
}

/// Reads each sum, and marks its number as used.
pub(super) fn sums(tokens: &mut [Token], claims: &mut Vec<Claim>) {
    let mut clause = 0;
    for index in 0..tokens.len() {
        clause = clause.max(index.saturating_sub(LONGEST_CLAUSE));
        let end = tokens.len().min(index + LONGEST_CLAUSE);
        if let Some(claim) = sum(&tokens[clause..end], index - clause) {
            claims.push(claim);
            tokens[index] = Token::Used;
            clause = index + 1;
        }
    }
}

/// What the token at `index` says, if it is a sum.
fn sum(tokens: &[Token], index: usize) -> Option<Claim> {
    let (before, after) = (&tokens[..index], &tokens[index + 1..]);
    let number = tokens[index].spelled_number()?;
    let subject = before.iter().rposition(|it| !it.is(CONNECTORS))?;
    let follows = |words| before[subject].is(words);
    let is_connected = subject + 1 < index;
    let is_in_list = !is_connected && (follows(", ;") || before[subject].number().is_some());
    let is_in_cell = follows(",") && has(&before[subject.saturating_sub(1)..], "sum total");
    if is_in_list && !is_in_cell || after.first().is_some_and(|next| next.is(COUNTED)) {
        return None;
    }
    let is_of_lines = has(before, LINES) || has(before, "magic");
    let names_one_line = |pair: &[Token]| pair[0].is("row column") && pair[1].number().is_some();
    let is_of_part = has(before, PARTS) || before.windows(2).any(names_one_line);
    let is_sum = if follows(SUMS) || is_in_cell {
        let is_named = has(tokens, LINES) || has(before, "sum constant magic");
        let is_statement = tokens.len() <= LONGEST_STATEMENT && !tokens[0].is("add");
        is_named || is_of_part || is_statement
    } else if follows("number") {
        subject > 0 && before[subject - 1].is("magic")
    } else if follows("make makes") {
        has(tokens, LINES)
    } else {
        let has_verb = has(before, SUMS) || has(&before[subject..], "equal equals");
        is_of_lines && has_verb && (is_connected || follows("minus negative"))
    };
    // Such as `1,500` or `4 1/2`.
    let goes_on = after.iter().take(2).any(|it| it.number().is_some());
    let ends_clause = !goes_on && after.first().is_none_or(|next| next.is(CLAUSE_ENDS));
    if is_sum && ends_clause && !is_of_part && !follows("minus negative") {
        return Some(Claim::Sum(number));
    }
    let is_foreign = |token: &Token| match token {
        Token::Word(word) => FOREIGN_SUMS.split(' ').any(|it| word.contains(it)),
        _ => false,
    };
    let is_in_latex = has(before, SUMS) && is_of_lines && has(before, "frac dfrac");
    // In `the sum of 2 and 3`, they are its terms.
    let are_terms = goes_on && !is_of_lines && before.last().is_some_and(|it| it.is("of"));
    let is_doubtful =
        is_sum && !are_terms || is_in_latex || before.iter().any(is_foreign) && !goes_on;
    is_doubtful.then_some(Claim::Doubt(Doubt::Sum(number)))
}

/// Reads the kinds, and the rules that Durer has no way to take from a sentence.
pub(super) fn kinds(tokens: &[Token], claims: &mut Vec<Claim>) {
    let says = |words| has(tokens, words);
    let is_negated = says(NEGATIONS);
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (
            &tokens[index.saturating_sub(3)..index],
            &tokens[index + 1..],
        );
        let names_square = has(
            &after[..after.len().min(3)],
            "magic square squares diagonal",
        );
        if has(before, NEGATIONS)
            || token.is("perfect") && !has(before, "most")
            || token.is(EVERYDAY_WORDS) && !names_square
            || token.is("anti") && !has(&after[..after.len().min(2)], "magic")
        {
            continue;
        }
        let named = KINDS.iter().filter(|(names, _)| token.is(names));
        claims.extend(named.map(|&(_, kind)| Claim::Kind(kind)));
    }
    claims.extend(other_sums(tokens));
    let has_both = says(PRODUCTS) && says("sum sums add adds") && says("same equal constant");
    if has_both && says(LINES) && !says("instead rather") && !is_negated {
        claims.push(Claim::Kind(Kind::AddMult));
    }
    if claims.contains(&Claim::Kind(Kind::Antimagic)) {
        claims.retain(|claim| *claim != Claim::Consecutive);
    }
    let is_waived = says("ignore ignoring") || is_negated && says("need necessarily count matter");
    let has_rows_alone = says("only") && says("rows") && says("columns");
    let names_diagonals = says("diagonal diagonals");
    if names_diagonals && is_waived || !names_diagonals && has_rows_alone {
        claims.push(Claim::Doubt(Doubt::Diagonals));
    }
    if says("distinct different") && says("positive natural") && !is_negated {
        claims.push(Claim::DistinctPositive);
    }
    let repeats = says("repeat repeats repeated reused") || says("once") && says("more");
    if repeats && says("may can allowed") && !is_negated {
        claims.push(Claim::Repeats);
    }
}

/// What a sentence says of lines whose sums are different, or consecutive.
fn other_sums(tokens: &[Token]) -> Option<Claim> {
    let describes_sums = |words| {
        tokens.iter().enumerate().any(|(index, token)| {
            let subject = tokens[..index]
                .iter()
                .rfind(|it| !it.is(CONNECTORS) && !it.is("all"));
            let is_sum = |token: &Token| token.is("sum sums total totals");
            token.is(words)
                && (tokens.get(index + 1).is_some_and(is_sum) || subject.is_some_and(is_sum))
        })
    };
    let kind = if describes_sums("consecutive") {
        Kind::Antimagic
    } else if describes_sums("different distinct") {
        Kind::Heterosquare
    } else {
        return None;
    };
    if has(tokens, "antimagic anti heterosquare") {
        return (kind == Kind::Antimagic).then_some(Claim::Kind(kind));
    }
    let claim = if has(tokens, NEGATIONS) {
        Claim::Doubt(Doubt::Kind)
    } else {
        described(kind, false, tokens)
    };
    has(tokens, LINES).then_some(claim)
}

/// A rule for the rows and the columns alone may leave the diagonals free.
fn described(kind: Kind, is_of_all_lines: bool, tokens: &[Token]) -> Claim {
    if is_of_all_lines || has(tokens, "diagonal diagonals direction directions") {
        Claim::Kind(kind)
    } else {
        Claim::Doubt(Doubt::PartOf(kind))
    }
}
