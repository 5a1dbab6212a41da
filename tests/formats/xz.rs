//! xz files, put together byte by byte from blocks that are stored uncompressed.

use crate::support::*;

const START: &[u8] = b"(version: 1, ";
const END: &[u8] = b"name: \"Whole\")";
/// Filters, each with the size of its dictionary.
const SMALL: &[u8] = b"\x21\x01\x00";
const ONE_GIB: &[u8] = b"\x21\x01\x24";
const FOUR_GIB: &[u8] = b"\x21\x01\x28";

fn crc(bytes: &[u8]) -> Vec<u8> {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes().into()
}

fn padded(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}

/// A stream of short blocks, each given by its filters and its data.
fn stream(blocks: &[(&[&[u8]], &[u8])]) -> Vec<u8> {
    let no_check = [0, 0];
    let mut file = [&b"\xfd7zXZ\0"[..], &no_check, &crc(&no_check)].concat();
    let mut index = vec![0, blocks.len() as u8];
    for (filters, data) in blocks {
        let mut header = padded([vec![0, filters.len() as u8 - 1], filters.concat()].concat());
        header[0] = header.len() as u8 / 4;
        let stored = [1, 0, data.len() as u8 - 1];
        let block = [&header[..], &crc(&header), &stored, data, &[0]].concat();
        index.extend([block.len() as u8, data.len() as u8]);
        file.extend(padded(block));
    }
    let index = padded(index);
    let footer = [&ints(&[index.len() as i32 / 4])[..], &no_check].concat();
    [
        &file[..],
        &index,
        &crc(&index),
        &crc(&footer),
        &footer,
        b"YZ",
    ]
    .concat()
}

#[test]
fn blocks_and_streams_read_as_one_file() {
    let [start, end] = [START, END].map(|data| stream(&[(&[SMALL], data)]));
    for bytes in [
        stream(&[(&[SMALL], START), (&[SMALL], END)]),
        [&start[..], &[0; 8], &end, &[0; 4]].concat(),
        [start, stream(&[]).repeat(100_000), end].concat(),
    ] {
        assert_eq!(load_bytes("a.ron.xz", bytes).build.name, "Whole");
    }
}

#[test]
fn a_stream_that_is_cut_anywhere_says_so() {
    let bytes = stream(&[(&[SMALL], START), (&[SMALL], END)]);
    for length in 6..bytes.len() {
        assert_unreadable("a.ron.xz", &bytes[..length], "cut off");
    }
}

#[test]
fn no_block_may_ask_for_a_huge_dictionary() {
    let long_winded = b"\xa1\x00\x01\x28";
    for bytes in [
        stream(&[(&[FOUR_GIB], START)]),
        stream(&[(&[SMALL], START), (&[FOUR_GIB], END)]),
        [stream(&[(&[SMALL], START)]), stream(&[(&[FOUR_GIB], END)])].concat(),
        stream(&[(&[ONE_GIB; 4], START)]),
        stream(&[(&[long_winded], START)]),
    ] {
        assert_unreadable("a.ron.xz", bytes, "xz dictionary");
    }
}
