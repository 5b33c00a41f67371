//! Tests of boards that have walls between squares, doors (gaps in the outer wall) or several possible ends for a tour.
//! They are given as text drawings, as URLs of the puzzle type `barns`, or as grids with marked squares.

use oorandom::Rand32;
use rooktour::Format;

use crate::support::shapes::{parse, written};
use crate::support::{fixture, ok, rooktour};

const WALLED: &str = "+-+-+-+\n|     |\n+ +-+ +\n|     |\n+-+-+-+\n";
const OPEN_ROW: &str = "+-+-+\n|   |\n+ + +\n\n+-+-+\n";

#[test]
fn a_drawing_is_the_same_however_it_is_saved() {
    let text = fixture("walls/doors.txt").replace('\r', "");
    for saved in [
        text.replace('+', "o"),
        text.replace('\n', " \r\n"),
        text.lines().map(|line| format!("    {line}\n")).collect(),
        text.lines().map(|line| format!("\t\t{line}\n")).collect(),
        format!("Maze one\n```text\n{text}```\n"),
        format!("1\n{text}\n\n"),
    ] {
        assert_eq!(parse(&*saved), parse(&*text), "{saved}");
    }
    let wide = "+---+---+\n|       |\n+   +   +\n         \n+---+---+\n";
    assert_eq!(ok("convert --to drawn", OPEN_ROW), wide);
    for between in ["", "\n", "\n\n", "Maze two\n", "// two\n"] {
        assert_eq!(parse([WALLED, WALLED].join(between)).len(), 2, "{between:?}");
    }
}

#[test]
fn random_drawings_are_written_as_they_are_read() {
    let mut random = Rand32::new(5);
    for round in 0..60 {
        let mut drawing = || {
            let (rows, cols) = (random.rand_range(1..5), random.rand_range(1..5));
            let mut pick = |choices: &[&'static str]| choices[random.rand_range(0..choices.len() as u32) as usize];
            let mut text = String::new();
            for y in 0..=2 * rows {
                for x in 0..=2 * cols {
                    text += match (x % 2, y % 2) {
                        (0, 0) => "+",
                        (1, 0) => pick(&["---", "   "]),
                        (0, _) => pick(&["|", " "]),
                        _ if round % 2 == 0 => "   ",
                        _ if x + y == 2 => " S ",
                        _ => pick(&["   ", "   ", " S ", " E "]),
                    };
                }
                text += "\n";
            }
            text
        };
        let text = [drawing(), drawing(), drawing()].join("\n\n");
        let run = rooktour("convert --from drawn --to drawn", &text);
        if run.status != 0 {
            run.says(2, &["the only door"]);
            continue;
        }
        assert!(round % 2 == 1 || run.out == text, "{text}");
        assert_eq!(parse(run.out), parse(&*text));
        let (boards, counts) = (parse(&*text), ok("count", &text));
        assert_eq!(ok("count --from drawn", written(&boards, Format::Drawn)), counts, "{text}");
    }
}

#[test]
fn a_damaged_drawing_is_refused() {
    for (input, words) in [
        ("+-+-+\n| * |\n+-+-+\n", "line 2: unknown character '*'"),
        ("+-+-+\n| S |\n+-+-+\n", "line 2: \"S\" stands under post 2"),
        ("+--+--+\n| |   |\n+--+--+\n", "line 2: unknown mark \"|\""),
        ("+-+-+\n |   |\n+-+-+\n", "line 2: this row sticks out beyond"),
        ("+--+--+\n|     |\n+--+- +\n", "line 3: the wall of cell 2"),
        ("+-+-+\n|   |\n+-+\n", "line 3: expected 3 posts"),
        ("+-+-+\n|   |\n", "cut short"),
        ("+-+-+\n|   |\n+ + +\n+-+-+\n", "line 4: two lines of posts"),
        ("+-+-+\n\n+-+-+\n", "line 1: this drawing has no rows"),
    ] {
        assert_eq!(rooktour("count", input).says(2, &[words]).out, "");
    }
}

#[test]
fn barns_links_hold_walls() {
    let drawn = "+-+-+-+\n| |   |\n+ + +-+\n|     |\n+-+-+-+\n";
    let url = "https://puzz.link/p?barns/3/2/00g4\n";
    assert_eq!((parse(url), &*ok("convert --to url", drawn)), (parse(drawn), url));
    for (body, words) in [("g0g4", "ice"), ("00g", "cut short"), ("00g40", "too long"), ("00h4", "too long")] {
        rooktour(&format!("count barns/3/2/{body}"), "").says(2, &[words]);
    }
}

#[test]
fn several_ends_are_marked_or_named() {
    let (marked, plain) = ("...\n..E\nE..\n", "...\n...\n...\n");
    assert_eq!(ok("convert --to grid --end 2,1 --end 0,2 --end 2,1", plain), marked);
    assert_eq!(ok("convert --to grid --start 1,1", marked), "...\n.SE\nE..\n");
    assert_eq!(ok("convert --to grid --end 1,1", "S.S\n...\n"), "S.S\n.E.\n");
    assert_eq!(ok("convert --to grid --tour", "S.S\n...\n"), "S.S\n...\n");
    assert_eq!(ok("convert --to grid --start 1,0", OPEN_ROW), ".S\nEE\n");
}

#[test]
fn a_format_that_would_lose_walls_or_ends_is_refused() {
    for (input, formats, words) in [
        (WALLED, &["contest", "grid", "pzprv3", "map", "squares"][..], "walls"),
        ("+-+-+-+\n| |  #|\n+-+-+-+\n", &["url"], "walls"),
        (OPEN_ROW, &["contest", "grid", "url"], "doors"),
        ("S.\nEE\n", &["contest", "url", "pzprv3"], "several"),
        ("SS\n..\n", &["contest", "map"], "several"),
    ] {
        for format in formats {
            assert_eq!(rooktour(&format!("convert --to {format}"), input).says(2, &[words, "drawn"]).out, "");
        }
        rooktour("solve --format pzprv3", input).says(2, &[words]);
        rooktour("compare --with true", input).says(2, &["contest format"]);
    }
    assert_eq!(parse(ok("repair", WALLED)), parse(WALLED));
    rooktour("convert --to grid --end 0,0 --end 1,1", "SS\n..\n").says(2, &["several"]);
}

#[test]
fn walls_doors_and_marks_say_what_is_counted() {
    for (flags, input, count) in [
        (" fixtures/walls/barns.url", "", 2),
        ("", WALLED, 1),
        ("", OPEN_ROW, 1),
        ("", "+ +-+-+\n|     |\n+ + + +\n|     |\n+ + + +\n|\n+ +-+-+\n", 6),
        ("", "S..\n...\nE.E\n", 4),
        (" --end 0,2 --end 2,2", "...\n...\n...\n", 4),
        ("", "SS\n..\n", 4),
    ] {
        assert_eq!(ok(&format!("count{flags}"), input), format!("{count}\n"), "{input}");
    }
}

/// Two rows of three squares, with doors above (0, 0) and below (2, 1).
fn with_two_doors(top: &str, bottom: &str) -> String {
    format!("+ +-+-+\n|{top}|\n+ + + +\n|{bottom}|\n+-+-+ +\n")
}

#[test]
fn an_end_without_a_mark_lies_on_a_door() {
    let (bare, start, end) =
        (with_two_doors("     ", "     "), with_two_doors("  S  ", "     "), with_two_doors("     ", "  E  "));
    for (flags, input, count, first, last) in [
        ("", &bare, 1, [0, 0], [2, 1]),
        ("", &start, 1, [1, 0], [0, 0]),
        ("", &end, 1, [2, 1], [1, 1]),
        ("", &with_two_doors("  S E", "     "), 1, [1, 0], [2, 0]),
        (" --start 1,0", &bare, 1, [1, 0], [0, 0]),
        (" --end 1,1", &bare, 1, [2, 1], [1, 1]),
        (" --end 2,0", &start, 1, [1, 0], [2, 0]),
        (" --start 0,1", &end, 1, [0, 1], [1, 1]),
        (" --tour", &start, 1, [1, 0], [0, 0]),
    ] {
        assert_eq!(ok(&format!("count{flags}"), input), format!("{count}\n"), "{flags}\n{input}");
        let answer = &rooktour(&format!("solve --format json{flags}"), input).json()[0];
        let mut ends = [&answer["start"], &answer["end"]].map(|end| [0, 1].map(|axis| end[axis].as_u64().unwrap()));
        if flags.is_empty() && input == &bare {
            ends.sort();
        }
        assert_eq!(ends, [first, last], "{flags}\n{input}");
        assert_eq!(ok("count", ok(&format!("convert --to drawn{flags}"), input)), format!("{count}\n"));
    }
    // Three tours end in each of the two corners.
    for input in [&bare, &start] {
        assert_eq!(ok("count --any-start", input), "6\n");
    }
    rooktour("count", "+ +-+\n|S  |\n+-+-+\n").says(2, &["line 3", "the only door"]);
    assert_eq!(ok("solve --start 1,0", "+ +-+\n|S  |\n+-+-+\n"), "W\n\n");
}

#[test]
fn converting_a_maze_keeps_its_walk() {
    for (maze, formats) in [
        ("#####\n#...#\n#.#E#\n#.###\n", &["grid", "drawn"][..]),
        ("#####\n#S..#\n#.#E#\n#.###\n", &["grid", "drawn"]),
        ("#####\n#S..#\n###.#\n###.#\n", &["grid", "drawn"]),
        (&with_two_doors("  S  ", "     "), &["drawn"]),
        (&with_two_doors("    E", "     "), &["drawn"]),
        (&with_two_doors("E   S", "    E"), &["drawn"]),
    ] {
        for format in formats {
            let converted = ok(&format!("convert --to {format}"), maze);
            assert_eq!(converted.contains(['S']) || *format == "grid" && converted.contains('+'), maze.contains('S'));
            assert_eq!(ok("maze --facing S", converted), ok("maze --facing S", maze), "{maze}");
        }
    }
}

#[test]
fn a_ruled_board_is_not_taken_for_one_of_walls() {
    let ruled = "+--+--+--+\n|  |  |  |\n+--+--+--+\n|  |# |  |\n+--+--+--+\n|  |  |  |\n+--+--+--+\n";
    assert_eq!(rooktour("count", ruled).says(2, &["line 7", "walls", "--from grid", "--from drawn"]).out, "");
    rooktour("count", ruled.replace('#', "X")).says(2, &["line 4", "--from grid"]);
    for input in [ruled.into(), ruled.replace('#', "X")] {
        assert_eq!(ok("convert --from grid --to grid", input), "...\n.#.\n...\n");
    }
    assert_eq!(ok("count --from drawn", ruled), "0\n");
    rooktour("count --from grid", WALLED).says(2, &["not a ruled grid"]);
}

#[test]
fn one_empty_line_never_joins_two_drawings() {
    let (through, from_above) = (with_two_doors("     ", "     "), "+ +-+-+\n|     |\n+ + + +\n|      \n+-+-+-+\n");
    assert_eq!(ok("count", [from_above, from_above].join("\n")), "1\n1\n");
    assert_eq!(ok("count", [&through, WALLED].join("\n")), "1\n1\n");
    let doubtful = [&*through, &through].join("\n");
    assert_eq!(rooktour("count", &doubtful).says(2, &["line 6: this empty line could separate two"]).out, "");
    assert_eq!(ok("count", doubtful.replace("\n\n", "\n\n\n")), "1\n1\n");
    for row in ["\n .\n", "\n       \n"] {
        assert_eq!(parse(doubtful.replace("\n\n", row))[0].rows(), 5);
    }
}

#[test]
fn a_repair_keeps_any_one_of_several_starts() {
    // The first start is walled in.
    let board = "+-+-+-+\n|S|   |\n+-+ + +\n|S   E|\n+-+-+-+\n";
    for flags in ["", " --any-start"] {
        let [kept, free] =
            [" --keep-start", ""].map(|keep| rooktour(&format!("repair --only block{keep}{flags}"), board));
        assert_eq!(kept.says(0, &["1 edit"]).out, free.out);
        assert_eq!(kept.err.contains("--keep-start has no effect"), !flags.is_empty());
    }
}
