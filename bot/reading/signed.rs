//! Takes the content out of signed mail. Signatures are not verified: the key does that work.

/// The object identifiers of CMS (RFC 5652), with their tag and length.
const SIGNED_DATA: &[u8] = b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02";
const DATA: &[u8] = b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x01";

const EXPLICIT: u8 = 0xa0;
const OCTETS: u8 = 0x04;
const OCTETS_IN_PIECES: u8 = 0x24;

/// The MIME entity inside opaque S/MIME. `None` if it is encrypted rather than signed.
pub fn smime_content(encoded: &[u8]) -> Option<Vec<u8>> {
    let signed = after(encoded, SIGNED_DATA, 32)?;
    let (EXPLICIT, _, inner) = element(after(signed, DATA, 512)?)? else { return None };
    match element(inner)? {
        (OCTETS, length, rest) => Some(rest.get(..length?)?.to_vec()),
        (OCTETS_IN_PIECES, _, mut rest) => {
            let mut content = Vec::with_capacity(rest.len());
            while let Some((OCTETS, Some(length), tail)) = element(rest) {
                let (piece, tail) = tail.split_at_checked(length)?;
                content.extend_from_slice(piece);
                rest = tail;
            }
            Some(content)
        }
        _ => None,
    }
}

fn after<'a>(bytes: &'a [u8], mark: &[u8], within: usize) -> Option<&'a [u8]> {
    let start = bytes.windows(mark.len()).take(within).position(|window| window == mark)?;
    bytes.get(start + mark.len()..)
}

/// The tag of a BER element, its length unless that is left open, and all that follows them.
fn element(bytes: &[u8]) -> Option<(u8, Option<usize>, &[u8])> {
    match *bytes {
        [tag, length @ ..0x80, ref rest @ ..] => Some((tag, Some(length.into()), rest)),
        [tag, 0x80, ref rest @ ..] => Some((tag, None, rest)),
        [tag, size @ 0x81..=0x84, ref rest @ ..] => {
            let (digits, rest) = rest.split_at_checked(usize::from(size - 0x80))?;
            let length = digits.iter().fold(0, |length, &digit| length << 8 | usize::from(digit));
            Some((tag, Some(length), rest))
        }
        _ => None,
    }
}

/// The text of an OpenPGP clear-signed message (RFC 9580), or `None` if it is not one.
pub fn clear_text(text: &str) -> Option<String> {
    let signed = text.trim_start().strip_prefix("-----BEGIN PGP SIGNED MESSAGE-----")?;
    let mut clear = String::with_capacity(signed.len());
    for line in signed.split_inclusive('\n').skip(1).skip_while(|line| line.starts_with("Hash:")) {
        clear.push_str(line.strip_prefix("- ").unwrap_or(line));
    }
    Some(clear)
}
