//! Chooses between two readings of the same forms.

use admiralty_grammar::Block;

/// A client does not wrap a line that is shorter.
const WRAPPED: usize = 40;

/// The better of two alternatives, with any whole form that only the other has.
///
/// A tie goes to the later, which is the HTML: its lines are never wrapped.
pub fn best(earlier: Vec<Block>, later: Vec<Block>) -> Vec<Block> {
    if later.is_empty() {
        return earlier;
    }
    let paired = earlier.len() == later.len()
        && earlier.iter().zip(&later).all(|(one, other)| is_same_place(one, other));
    if paired {
        return earlier.into_iter().zip(later).map(|(one, other)| better(one, other)).collect();
    }
    let (mut kept, other) =
        if merit(&earlier) > merit(&later) { (earlier, later) } else { (later, earlier) };
    for block in other {
        let whole = block.ended && block.header.key.is_some() && block.header.game.is_some();
        if whole && !kept.iter().any(|known| is_same_game(known, &block)) {
            kept.push(block);
        }
    }
    kept
}

fn better(earlier: Block, later: Block) -> Block {
    let quoted = earlier.quoted || later.quoted;
    let rewrapped = earlier.header == later.header && is_wrapping_of(&earlier, &later);
    let outside = if later.outside.is_empty() { &earlier.outside } else { &later.outside }.clone();
    let mut kept = if rewrapped || worth(&later) >= worth(&earlier) { later } else { earlier };
    kept.outside = outside;
    // Where both say the same, one that shows the quote is believed.
    kept.quoted |= quoted && rewrapped;
    kept
}

/// Adds a form unless it is there already.
pub fn add_once(blocks: &mut Vec<Block>, block: Block) {
    let same = |known: &&mut Block| {
        is_same_place(known, &block)
            && known.header == block.header
            && known.faults.len() == block.faults.len()
            && speaking(known).eq(speaking(&block))
    };
    match blocks.iter_mut().find(same) {
        Some(known) => {
            known.quoted &= block.quoted;
            known.ended |= block.ended;
        }
        None => blocks.push(block),
    }
}

/// A forwarded form is history if the mail has a new one for the same game.
pub fn yield_to_typed(forwarded: &mut [Block], own: &[Block]) {
    for block in forwarded {
        block.quoted |= own.iter().any(|new| !new.quoted && is_same_game(new, block));
    }
}

pub fn is_filled(block: &Block) -> bool {
    filled_lines(block) > 0 || !block.quoted
}

fn is_same_game(one: &Block, other: &Block) -> bool {
    let game = |block: &Block| block.header.game.as_deref().map(str::to_lowercase);
    one.kind == other.kind && game(one) == game(other)
}

fn is_same_place(one: &Block, other: &Block) -> bool {
    one.header.turn == other.header.turn && is_same_game(one, other)
}

fn speaking(block: &Block) -> impl Iterator<Item = &str> {
    let lines = block.body.iter().map(|line| line.value.as_str());
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// How many lines look filled in. No rule set is asked, so this is only a guide.
fn filled_lines(block: &Block) -> usize {
    let header = &block.header;
    let choices = [header.ready == Some(true), header.add, header.clear];
    let filled = |line: &&str| {
        line.split_once(':')
            .is_some_and(|(_, value)| value.trim_start().starts_with(|first: char| first != '#'))
    };
    speaking(block).filter(filled).count() + choices.into_iter().filter(|&made| made).count()
}

/// Fewest losses first: of the key, of lines, of the end, of characters.
fn worth(block: &Block) -> impl Ord + use<> {
    let garbled = speaking(block).map(|line| line.matches(['\u{fffd}', '?']).count());
    let garbled = std::cmp::Reverse(garbled.sum::<usize>());
    (block.header.key.is_some(), filled_lines(block), block.ended, garbled)
}

fn merit(blocks: &[Block]) -> impl Ord + use<> {
    let keyed = || blocks.iter().filter(|block| block.header.key.is_some());
    let typed = || keyed().filter(|block| !block.quoted);
    let lines =
        (typed().map(filled_lines).sum::<usize>(), keyed().map(filled_lines).sum::<usize>());
    (lines, typed().count(), keyed().filter(|block| block.ended).count(), blocks.len())
}

/// Whether `wrapped` has the lines of `whole`, with nothing done to them but breaking long ones.
fn is_wrapping_of(wrapped: &Block, whole: &Block) -> bool {
    let letters = |line: &str| line.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    let mut pieces = speaking(wrapped);
    speaking(whole).all(|line| {
        let line = letters(line);
        let mut rest = line.as_str();
        for piece in pieces.by_ref() {
            match rest.strip_prefix(&letters(piece)) {
                Some("") => return true,
                Some(tail) if piece.len() >= WRAPPED => rest = tail,
                _ => break,
            }
        }
        false
    }) && pieces.next().is_none()
}
