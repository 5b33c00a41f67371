//! Tests of the many ways in which people write boards and mazes, with different marks, separators, titles and
//! encodings. Each input must be read correctly, or refused with the cause.

use oorandom::Rand32;
use rooktour::{Board, Format, Reading};

use crate::support::shapes::{SAMPLES, build, open_squares, parse, written};
use crate::support::{fixture, ok, rooktour};

const GARDEN: &str = "......\n.#..#.\n......\n##...#\n......\n";
const DIGITS: &str = " --legend open=0,blocked=1,blocked=-1,start=2";
const SPACES: &str = " --legend open=space";

#[track_caller]
fn as_grid(flags: &str, input: impl AsRef<[u8]>) -> String {
    let run = rooktour(&format!("convert --to grid{flags}"), input);
    assert!(!run.says(0, &[]).err.contains("--legend"));
    run.out
}

#[test]
fn every_sample_is_the_same_board_however_it_is_saved() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/spellings")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let text = fixture(&format!("spellings/{name}")).replace('\r', "");
        let flags = match name.strip_prefix("legend-") {
            Some(kind) => {
                rooktour("solve", &text).says(2, &["--legend"]);
                if kind == "spaces.txt" { SPACES } else { DIGITS }
            }
            None => "",
        };
        for saved in [
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            text.trim_end_matches('\n').into(),
            format!("My garden\n{text}// the end\n"),
            format!("\n{text}\n\n"),
            text,
        ] {
            assert_eq!(as_grid(flags, &saved), GARDEN, "{name}: {saved:?}");
        }
    }
}

#[test]
fn random_boards_read_back_from_every_layout() {
    let mut random = Rand32::new(3);
    for _ in 0..400 {
        let (rows, cols, sparse) = (random.rand_range(2..6), random.rand_range(2..7), random.rand_range(2..9));
        let board = build(rows, cols, |_| random.rand_range(0..sparse) > 0);
        let Some(start) = open_squares(&board).into_iter().max_by_key(|_| random.rand_u32()) else { continue };
        let board = board.with_start(start).unwrap();
        if board.open_count() == 1 {
            continue;
        }
        let plain = String::from_utf8(written(std::slice::from_ref(&board), Format::Grid)).unwrap();
        for (legend, marks, separators) in [
            ("", [".", "#", "S"], &["", " ", ",", ", ", ";", "\t"][..]),
            ("", ["", "x", "S"], &[",", ";", "\t"]),
            ("", ["\"\"", "\"#\"", "\"+\""], &[",", ";", "\t"]),
            ("open=0,blocked=1,start=2", ["0", "1", "2"], &["", " ", ",", ";", "\t"]),
            ("open=1,blocked=-1,start=10", ["1", "-1", "10"], &["", " ", ",", "\t"]),
            ("open=floor,blocked=wall,start=me", ["floor", "wall", "me"], &[" ", ",", ";"]),
            ("open=o,blocked=%,start=@", ["o", "%", "@"], &["", " ", ","]),
            ("open=⬜,blocked=⬛", ["⬜", "⬛", "S"], &["", " "]),
            ("open=space", [" ", "#", "S"], &["", ","]),
        ] {
            let reading = Reading::default().legend(legend).unwrap_or_default();
            for separator in separators {
                let row =
                    |row: &str| row.chars().map(|c| marks[".#+".find(c).unwrap()]).collect::<Vec<_>>().join(separator);
                let text: String = plain.lines().map(|line| row(line) + "\n").collect();
                for (text, count) in [(format!("{rows}x{cols}\n{text}").repeat(2), 2), (format!("Puzzle\n{text}"), 1)] {
                    let read: Result<Vec<Board>, _> = reading.boards("test", text.as_bytes()).collect();
                    assert_eq!(read.map_err(|error| error.to_string()), Ok(vec![board.clone(); count]), "{text:?}");
                }
            }
        }
    }
}

#[test]
fn neighbours_of_the_samples() {
    for (flags, input, expected) in [
        ("", "x,\n,\n\n,,\n,,\n// the end\n", "#.\n..\n\n...\n...\n"),
        ("", ".,.,.\n.,x,.\n,,\nx,.,\n.,.,\n", "...\n.#.\n\n#.\n..\n"),
        ("", ".,.\n.,x\n\n,,\nx,,\n", "..\n.#\n\n...\n#..\n"),
        ("", "\t#\t#\t\n\t.\t.\t\n\t\n\t\n", "##\n..\n"),
        ("", ";;;;\n; a comment\n..\n..\n", "..\n..\n"),
        ("", "S. Smith's board\n# S . .\n. . . .\n", "#...\n....\n"),
        ("", "Example\n# Easy\n\t\n#\t#\n.\t.\n", "##\n..\n"),
        ("", ",#,.,\n,.,.,\n", "#.\n..\n"),
        ("", "sep=;\n;\nx;\n", "..\n#.\n"),
        ("", "Height 2\nWidth 2\n#.\n..\n", "#.\n..\n"),
        ("", "2 2\n#.\n// halfway\n..\n// next\n1 2\n.#\n", "#.\n..\n\n1 2\n.#\n"),
        ("", "```\n#.\n..\n```\nAnd another:\n```\n..\n.#\n```\n", "#.\n..\n\n..\n.#\n"),
        ("", "\"#.\"\n\"..\"\n", "#.\n..\n"),
        ("", "[[\"#\", null], [\"\", \"\"]]\n[\"..\", \".#\"]", "#.\n..\n\n..\n.#\n"),
        (SPACES, "#\n  #\n #\n", "#..\n..#\n.#.\n"),
        (SPACES, "3 3\n#\n\n #\n", "#..\n...\n.#.\n"),
        (DIGITS, "1 1 0 0 0\n0 0 0 0 0\n", "##...\n.....\n"),
        (DIGITS, "0 0\n1 0\n0 0\n", "..\n#.\n..\n"),
        (DIGITS, "2 3\n1 0 0\n0 0 0\n0 0\n", "#..\n...\n"),
        (DIGITS, "1,,\n,,1\n", "#..\n..#\n"),
    ] {
        assert_eq!(as_grid(flags, input), expected, "{input:?}");
    }
}

#[test]
fn what_is_ambiguous_is_refused_with_its_cause() {
    for (flags, input, cause) in [
        ("", "#,.,,.\n.,.,.,.\n", "both empty fields"),
        ("", "x,,x\n.,.,.\n", "both empty fields"),
        ("", ".\t\t.\n.\t.\t.\n", "both empty fields"),
        ("", "Garden,,\n,,\nx,,\n", "a gap or a row of open squares"),
        ("", ".,.,\n.,.,.\n", "both empty fields"),
        ("", "x,,x,hard part\n,,\n,x,\n", "a title or a row"),
        ("", ",,\nGarden\nx,,\n,,x\n", "a gap or a row of open squares"),
        ("", "x,oo,,\n,,,x\n", "a title or a row"),
        ("", ";o;x\nx;;\n", "a title or a row"),
        ("", "x;;\n;o;x\n", "unknown character 'o'"),
        ("", ". . .\n# o .\n", "unknown character 'o'"),
        ("", "S...  // north side\n....\n", "a title or a row"),
        ("", "..\n..\n// two\n..\n..\n", "separates two boards"),
        ("", ",,\n,,\n\nx,\n,\n", "a gap or a row of open squares"),
        ("", ",,\n,,\n\n,,\n,,\n", "a gap or a row of open squares"),
        ("", "S.\n.+\n", "a second start"),
        ("", "#####\n#S  #\n#####\n", "--legend open=space"),
        ("", "  ##\n  ##\n", "--legend open=space"),
        ("", "##\n##\n  \n##\n##\n", "--legend open=space"),
        ("", "[\"# #\", \"#  \"]", "--legend open=space"),
        ("", "0 0\n0 1\n", "--legend"),
        ("", "0,0,1\n0,0,0\n", "--legend"),
        ("", "0;0;1\n0;0;0\n", "--legend"),
        ("", "0 0 0 0 0\n0 1 0 0 0\n", "--legend"),
        ("", "1 1 1 0 0\n0 0 0 0 0\n", "--legend"),
        ("", "0 -1 0 0 0\n0 0 0 0 0\n", "--legend"),
        ("", "100000000001\n000000000000\n", "--legend"),
        (DIGITS, "[0, 1]\n[0, 0]\n", "array of rows"),
        (DIGITS, "[[0, 1],\n [0, 7]]\n", "line 2: unknown character '7'"),
        (DIGITS, "[[0, 1],\n [0 0]]\n", "line 2: the array is not JSON5"),
        (DIGITS, "[[0, 1],\n", "cut short"),
        (SPACES, "#  \n #\n", "ragged"),
        (SPACES, "#\n  #\n\n", "line 3: this blank line could be a trimmed row of spaces"),
        (SPACES, "\n#\n  #\n", "line 1: this blank line could be a trimmed row of spaces"),
        (SPACES, "   \n\n#  \n  #\n", "a gap or a row of open squares"),
        (" --legend open=0,blocked=0", "", "another role"),
        (" --legend wall=1", "", "the roles are"),
        (" --legend open=0 --from url", "", "another format"),
        (" --encoding klingon", "", "not a known encoding"),
        ("", "https://puzz.link/p?simpleloop/9/9/sg0...", "cut short"),
        ("", "https://puzz.link/p?simpleloop/5/5/sg.020", "unknown character '.'"),
        ("", "https://puzz.link/p?type=player&mashu/5/5/", "mashu"),
        ("", "https://example.org/simpleloop/12/31/", "never fetched"),
        ("", "simpleloop/2/2/g or simpleloop/2/2/8", "more than one URL"),
        ("", "https://puzz.link/p?pzprv3/simpleloop/2/2/.%20./\n..\n", "cut short"),
    ] {
        assert_eq!(rooktour(&format!("solve{flags}"), input).says(2, &[cause]).out, "", "{input:?}");
    }
    rooktour("solve", "..\n..\n0 0\n..\n").says(2, &["zeroes on line 3 end the input"]);
    rooktour("draw", "0100\n0000\n").says(2, &["--legend"]);
}

#[test]
fn parts_that_could_be_one_board_are_not_answered_as_two() {
    for (flags, [top, bottom], gaps) in [
        ("", ["x,,\n,,\n", ",,\n,,x\n"], &["\n", "  \n", "\n\n", "\t\n"][..]),
        ("", ["x;;\n;;\n", ";;x\n;;\n"], &["\n", " \n"]),
        ("", ["x\t\t\n\t\t\n", "\t\t\n\t\tx\n"], &["\n", " \n"]),
        ("", ["x,.,.\n.,.,.\n", ".,.,.\n.,.,x\n"], &["\n", " \n", ",,\n", "\"\",\"\",\"\"\n", ",,\n\n,,\n"]),
        ("", [",x,.,\n,.,.,\n", ",.,.,\n,.,x,\n"], &["\n", ",,,\n"]),
        (DIGITS, ["1,0,0\n0,0,0\n", "0,0,0\n0,0,1\n"], &["\n", ",,\n"]),
        (SPACES, ["###\n###\n", "###\n# #\n"], &["\n", "\n\n"]),
        (SPACES, ["#  \n   \n", "   \n  #\n"], &["\n"]),
        (SPACES, ["###\n# #\n", "#\n #\n"], &["\n"]),
    ] {
        let [first, second] = [top, bottom].map(|part| as_grid(flags, part));
        let sized = |part: &str, board: &str| format!("2 {}\n{part}", board.find('\n').unwrap());
        for gap in gaps {
            let run = rooktour(&format!("count{flags}"), [top, gap, bottom].concat());
            assert_eq!(
                run.says(
                    2,
                    &["line 3: ", "if you mean one board, remove the row", "if you mean two, put a line `ROWS COLS`"]
                )
                .out,
                ""
            );
            let both = [sized(top, &first), sized(bottom, &second)].join(gap);
            assert_eq!(as_grid(flags, both), format!("{first}\n{second}"));
        }
        assert_eq!(as_grid(flags, [top, bottom].concat()).lines().count(), 4);
        assert_eq!(as_grid(flags, [top, "\nNext one\n", bottom].concat()), format!("{first}\n{second}"));
    }
    rooktour("count", "x,,\n,,\n\n,,\n").says(2, &["line 3: ", "if you mean one board"]);
    for parted in ["..\n.#\n\n#.\n..\n", ". .\n. #\n \n# .\n. .\n"] {
        assert_eq!(as_grid("", parted), "..\n.#\n\n#.\n..\n");
    }
    assert_eq!(as_grid(SPACES, "\n###\n#\n###\n\n"), "###\n#..\n###\n");
}

#[test]
fn a_size_that_rests_on_an_empty_side_is_told() {
    for (flags, input, size) in [
        ("", "x,,\n,x,\n", "2x3"),
        ("", "\"\";x\n\"\";x\n", "2x2"),
        ("", "x,\n,x\n,\n", "3x2"),
        ("", "\t\nx\tx\n", "2x2"),
        ("", ",,\n,,\n", "2x3"),
        (SPACES, "#  \n # \n", "2x3"),
    ] {
        rooktour(&format!("count{flags}"), input).says(0, &["warning", size, "margin"]);
        assert_eq!(rooktour(&format!("count{flags}"), format!("{size}\n{input}")).says(0, &[]).err, "");
    }
    for (flags, input) in [("", "x,\n,x\n"), ("", ",.,.,\n,.,.,\n"), ("", "##\n##\n"), (SPACES, "#\n #\n")] {
        assert_eq!(rooktour(&format!("count{flags}"), input).says(0, &[]).err, "");
    }
}

#[test]
fn marks_that_would_all_mean_the_same_need_a_legend() {
    for (input, legend, expected) in [
        ("***\n*#*\n", "open=*", "...\n.#.\n"),
        ("***\n*#*\n", "blocked=*,blocked=#", "###\n###\n"),
        ("2 3\nSxx\nx#E\n", "open=x", "S..\n.#E\n"),
        ("XXX\nXXX\n", "open=X", "...\n...\n"),
        ("x,x,x\nx,*,x\n", "open=x", "...\n.#.\n"),
        ("[\"***\", \"*#*\"]", "open=*", "...\n.#.\n"),
        (". . .\n. - .\n", "blocked=-", "...\n.#.\n"),
        ("- - -\n- . -\n", "open=-,open=.", "...\n...\n"),
    ] {
        assert_eq!(rooktour("count", input).says(2, &["read as", "--legend"]).out, "");
        assert_eq!(as_grid(&format!(" --legend {legend}"), input), expected);
    }
    rooktour("maze", "1\n2\n**\n#*\n1 1 2 2\n").says(2, &["'*' is read as a block", "--legend"]);
    assert_eq!(as_grid("", "- -\n- -\n\n*#\nx.\n"), "..\n..\n\n##\n#.\n");
}

#[test]
fn contest_input_that_looks_like_a_matrix_has_a_warning() {
    assert_eq!(rooktour("solve", "1 1 0 0 0\n0 0 0 0 0\n").says(0, &["warning", "--legend"]).out, "NO SOLUTION\n\n");
    rooktour("solve", "0,0,0,0,0\n".repeat(4)).says(0, &["warning", "--legend"]);
    for (flags, input) in [
        (" --from contest", "1 1 0 0 0\n0 0 0 0 0\n"),
        ("", "1 1 0 0 0\n\n0 0 0 0 0\n"),
        ("", "2 2 0 0 0\n0 0 0 0 0\n"),
        ("", "0 0 0 0 0\n"),
    ] {
        assert_eq!(rooktour(&format!("solve{flags}"), input).says(0, &[]).err, "");
    }
}

#[test]
fn links_are_found_among_other_text() {
    let url = "https://puzz.link/p?simpleloop/3/2/g0";
    for line in [
        "'URL'",
        "<URL>",
        "**URL**",
        "“URL”",
        "Try URL.",
        "URL (easy)",
        "URL hard",
        "7,URL,2",
        "[URL](URL)",
        "<a href=\"URL\">one</a>",
        "| Monday | URL |",
        "URL&fbclid=x",
        "URL/#top",
        "simpleloop/3/2/g",
        "Number 2: simpleloop/v:/3/2/g",
        "https://puzz.link/p?type=editor&amp;simpleloop/b/3/2/g",
        "https://example.org/go?to=https%3A%2F%2Fpuzz.link%2Fp%3Fsimpleloop%2F3%2F2%2Fg&x=1",
        "https://puzz.link/p?pzprv3/simpleloop/2/3/* . . /. . . /0 0 /0 0 /0 0 0 /",
    ] {
        let line = line.replace("URL", url);
        assert_eq!(ok("convert --to grid", &line), "#..\n...\n", "{line}");
    }
    assert_eq!(as_grid(" simpleloop/3/2/g", ""), "#..\n...\n");
}

#[test]
fn mazes_may_have_spaces_separators_and_comments() {
    let plain = "1\n3\n...\n.#.\n...\n1 1 3 3\n";
    for (flags, input) in [
        ("", "1\n3\n. . .\n. # .\n. . .\n1 1 3 3\n"),
        ("", "# mazes\n1\n// first\n3\n% rows\n...\n# the middle one\n.#.\n...\n; ends\n1 1 3 3\n// done\n"),
        ("", "1,,,\n3,,,\n,,\n,#,\n,,\n(1, 1) (3, 3)\n,,,\n"),
        (DIGITS, "1\n3\n000\n010\n000\n1 1 3 3\n"),
        (SPACES, "1\n3\n   \n #\n\n1 1 3 3\n"),
    ] {
        assert_eq!(ok(&format!("maze{flags}"), input), ok("maze", plain), "{input:?}");
    }
    rooktour("maze", "1\n3\n  #\n# #\n#  \n1 1 3 3\n").says(2, &["--legend open=space"]);
    rooktour("maze", "1\n3\n...\n# o .\n...\n...\n1 1 3 3\n").says(2, &["line 4: unknown character 'o'"]);
}

#[test]
fn an_encoding_is_named_and_never_guessed() {
    let expected = parse(fixture("formats/puzzle.txt"));
    for text in SAMPLES.map(fixture) {
        let wide = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let odd_spaces = format!(" {text}").bytes().map(|byte| if byte == b' ' { 0xa0 } else { byte }).collect();
        for (label, bytes) in
            [("utf-16le", wide(u16::to_le_bytes)), ("utf-16be", wide(u16::to_be_bytes)), ("latin1", odd_spaces)]
        {
            let unnamed = rooktour("convert --to grid", &bytes);
            if unnamed.status == 0 {
                assert_eq!(parse(unnamed.out), expected);
            } else {
                unnamed.says(2, &["--encoding"]);
            }
            assert_eq!(parse(as_grid(&format!(" --encoding {label}"), bytes)), expected);
        }
        for title in [&b"\xdcbung f\xfcr heute\n"[..], b"\xc4\xee\xf1\xea\xe0 1\n", b"# \xc4\xee\xf1\xea\xe0\n"] {
            assert_eq!(parse(as_grid("", [title, text.as_bytes()].concat())), expected);
        }
        assert_eq!(parse(as_grid(" --encoding utf-16le", format!("\u{feff}{text}"))), expected);
    }
    let answers: Vec<u8> = fixture("sample.ans").encode_utf16().flat_map(u16::to_le_bytes).collect();
    rooktour("check fixtures/sample.in - --answers-encoding utf-16le", answers).says(0, &["board 5: ok"]);
}

#[test]
fn a_long_title_is_passed_over() {
    assert_eq!(as_grid("", format!("{}\n", "word ".repeat(20_000)).repeat(20) + GARDEN), GARDEN);
}
