//! Tests of the binary on each kind of bad input. It must exit with status 2 and give the cause, with the file and line
//! if the fault is in a file.

use crate::support::{fixture, rooktour};

#[track_caller]
fn refused(command: &str, cases: &[(&str, u32, &str)]) {
    for (input, line, cause) in cases {
        let run = rooktour(command, input);
        assert_eq!(run.says(2, &[&format!("standard input: line {line}: "), cause]).out, "", "{input:?}");
    }
}

#[test]
fn contest_boards() {
    refused(
        "solve",
        &[
            ("", 1, "empty"),
            ("\n \n", 2, "empty"),
            ("hello world\n", 1, "not in any known format"),
            ("4 4 1 0 0\n7 9\n", 2, "(7, 9) is off the board"),
            ("2 6 1 0 0\n1 5\n", 2, "swapping X and Y would fit"),
            ("4 4 2 1 1\n2 2\n4 4\n", 3, "counting from 1 would fit"),
            ("4 4 0 4 0\n", 1, "the start (4, 0) is off"),
            ("4 4 1 1 2\n1 2\n", 1, "the start (1, 2) is blocked"),
            ("4 4 1 0 0\n1 1\n2 2\n", 3, "more follow"),
            ("4 4 3 0 0\n1 1\n\n2 2 0 0 0\n", 4, "promises 3 blocks"),
            ("4 4 3 0 0\n1 1\n", 2, "cut short"),
            ("4 4 1 0 0\n1\n", 2, "found 1 number"),
            ("4 4 0 0\n", 1, "five numbers"),
            ("4 4 0 0 0\n4 4 0\n", 2, "five numbers"),
            ("4 4 1 0 0\n-1 2\n", 2, "negative"),
            ("-4 4 0 0 0\n", 1, "negative"),
            ("4 99999999999999999999 0 0 0\n", 1, "too large"),
            ("10001 10000 0 0 0\n", 1, "100,000,000"),
            ("0 4 0 0 0\n", 1, "at least one row"),
            ("3 3 0 0 0 # the odd one\n\n2 2 0 0 0\n", 1, "unknown character '#'"),
            ("4 4 O 0 0\n", 1, "unknown character 'O'"),
            ("4 4 1 0 0\n1.5 2\n", 2, "unknown character '.'"),
            ("0 0 0 0 0\n2 2 0 0 0\n", 2, "zeroes on line 1 end the input"),
            ("4 4 0 0 0\0\n", 1, "NUL"),
            (&fixture("maze.in"), 1, "rooktour maze"),
        ],
    );
}

#[test]
fn other_board_formats() {
    refused(
        "solve",
        &[
            ("....\n...\n", 2, "ragged"),
            ("..o.\n....\n", 1, "unknown character 'o'"),
            ("....\n.?..\n", 2, "unknown character '?'"),
            ("oooo\n....\n....\n", 1, "a title or a row"),
            ("....\n\n....\n\n....\n", 2, "double-spaced"),
            ("3 2\n..\n..\n", 3, "promises 3 rows"),
            ("+.\n.+\n", 2, "second start"),
            ("----\n....\n", 1, "a title or a row"),
            ("....\n----\n", 2, "between spaces"),
            ("...  // north side\n...\n...\n", 1, "a title or a row"),
            ("# . . . # top wall\n# . . .\n", 1, "a title or a row"),
            ("S.oo\n....\n....\n", 1, "a title or a row"),
            ("SooG\n....\n....\n", 1, "a title or a row"),
            ("simpleloop/2x/2/0\n", 1, "expected a URL"),
            ("4 4\n0 0 0\n", 2, "--from"),
            ("?!\n", 1, "--from"),
            ("https://puzz.link/p?nurikabe/5/5/g", 1, "nurikabe"),
            ("https://puzz.link/p?simpleloop/5", 1, "cut short"),
            ("https://puzz.link/p?simpleloop/5/5/sz", 1, "unknown character 'z'"),
            ("https://puzz.link/p?simpleloop/5/5/sg 020", 1, "unknown character ' '"),
            ("https://puzz.link/p?simpleloop/2/2/00", 1, "too long"),
            ("https://puzz.link/p?simpleloop/99999/99999/", 1, "too large"),
            ("https://example.org/board.txt", 1, "never fetched"),
            ("pzprv3\nmashu\n2\n2\n", 2, "mashu"),
            ("pzprv3\nsimpleloop\n2\n2\n. .\n", 5, "cut short"),
            ("pzprv3\nsimpleloop\n2\n2\n. .\n. .\n1\n2\n", 8, "unknown edge"),
            ("pzprv3\nsimpleloop\n2\n2\n. .\n. .\n1\n1\n1 1\n1 1\n", 10, "follows the last row"),
            ("type octile\nheight 2\nwidth 2\nmap\n..\n.?\n", 6, "unknown character '?'"),
            ("type octile\nheight 1\nwidth 2\nmap\n..\n..\n", 6, "more rows"),
            ("type octile\nheight 2\nmap\n", 3, "width"),
        ],
    );
}

#[test]
fn a_column_of_remarks_is_blamed_and_not_the_title() {
    let long = format!("Yard,,,\n{}", ".,.,x,all done\n".repeat(40));
    refused(
        "solve",
        &[
            ("Yard,,,\n,,,\n.,.,.,Notes\n.,x,.,seen twice\n", 3, "\"Notes\" among its squares"),
            (&long, 2, "column of remarks"),
            (&format!("```\n{long}```\n"), 3, "column of remarks"),
            ("Yard;;;\nnorth;.;.;.\nsouth;.;x;.\n", 2, "\"north\""),
            ("Yard\n... north side\n.#. south side\n", 2, "column of remarks"),
            (".,.,.,\n.,x,.,wet\n", 2, "unknown mark \"wet\""),
        ],
    );
}

#[test]
fn files_joined_end_to_end_are_told_how_to_join() {
    let (sample, open) = (fixture("sample.in"), "4 4 0 0 0\n0 0 0 0 0\n");
    for file in [&sample, sample.trim_end(), open, open.trim_end(), "2 2\n..\n..\n0 0\n"] {
        let run = rooktour("count", file.repeat(2));
        assert_eq!(run.says(2, &["several files, name them all"]).out, rooktour("count", file).out);
        assert!(!run.err.contains("--legend"), "{run:?}");
    }
    rooktour("maze", fixture("maze.in").repeat(2)).says(2, &["to join files", "their sum"]);
}

#[test]
fn mazes() {
    refused(
        "maze",
        &[
            ("", 1, "empty"),
            ("1\n3\n...\n...\n...\n2 1 3 3\n", 6, "not at a corner"),
            ("1\n2\n#.\n..\n1 1 2 2\n", 5, "start is in a wall"),
            ("1\n2\n..\n.#\n1 1 2 2\n", 5, "exit is in a wall"),
            ("1\n2\n..\n..\n0 0 1 1\n", 5, "count from 1"),
            ("1\n2\n..\n..\n1 1 3 3\n", 5, "off the 2x2 maze"),
            ("1\n2\n..\n...\n", 4, "ragged"),
            ("1\n2\n..\n.o\n", 4, "unknown character 'o'"),
            ("1\n2\n..\n", 3, "cut short"),
            ("1\n-2\n", 2, "negative"),
            ("1\n10001\n", 2, "too large"),
            ("..\n..\n", 2, "no start is marked"),
        ],
    );
}

#[test]
fn answers_before_the_fault_are_printed() {
    for jobs in ["1", "3"] {
        let run = rooktour(&format!("solve --jobs {jobs}"), "2 2 0 0 0\n\n3 3 0 0 0\n2 2 1 0 0\n5 5\n\n2 2 0 0 0\n");
        assert_eq!(run.says(2, &["line 5"]).out, "ESWN\n\nNO SOLUTION\n\n");
    }
    let run = rooktour("maze", fixture("maze.in").replacen('3', "4", 1));
    assert_eq!(run.says(2, &["case 4 of 4"]).out, fixture("maze.ans"));
    let run = rooktour("solve - fixtures/missing.in", "2 2 0 0 0\n");
    assert_eq!(run.says(2, &["cannot read fixtures/missing.in"]).out, "ESWN\n\n");
}

#[test]
fn usage() {
    for (args, cause) in [
        ("solve --timeout 0", "above 0"),
        ("solve --timeout NaN", "above 0"),
        ("solve --jobs 0", "--jobs"),
        ("solve --engine magic", "sat-plain"),
        ("solve --start 9,9", "off the board"),
        ("solve fixtures", "cannot read fixtures"),
        ("check - -", "both"),
        ("prove fixtures/sample.in -o fixtures/../fixtures/sample.in", "overwritten"),
        ("check -", "ANSWERS"),
        ("generate open --size 20", "ROWSxCOLS"),
        ("generate open --size 20000x20000", "too large"),
        ("generate open --size 4x4 --forked", "does not apply"),
        ("generate gates --size 10x20 --pockets 9", "rows"),
        ("generate sealed --size 2x2", "4x10"),
        ("hunt --size 1x9", "2x2"),
        ("compare --runs 100001", "100000"),
        ("compare --with name=", "NAME=COMMAND"),
        ("compare --engines auto,auto", "two contenders"),
    ] {
        rooktour(args, "2 2 0 0 0\n").says(2, &[cause]);
    }
}
