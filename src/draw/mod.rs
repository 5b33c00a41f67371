//! Pictures of boards. A [`Picture`] says what to show, as a list of marks on a rectangle of the board. The modules
//! `terminal` and `diagram` render a picture as text. The modules `svg` and `sheet` render it as SVG.

mod diagram;
mod figure;
mod label;
mod path;
mod sheet;
mod svg;
mod tally;
mod terminal;
pub mod xml;

pub use figure::Figure;
pub use label::{Badge, Label, Point, centre};
pub use sheet::Sheet;
pub use tally::LONGEST_TALLIED;

use crate::board::{Board, Colour, Direction, Drawing, Edge, Exit, Rectangle, Region, Route, Square};
use crate::maze::{Maze, Walk};

/// The number of *tints*, which are the fill colours that tell adjacent regions apart. Text output has a different
/// character for each tint.
pub const TINTS: usize = 4;

/// The role of a mark, from which each renderer chooses its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// Background information, such as the shading of a large area.
    Wash,
    /// What the reader should look at.
    Focus,
    /// What is wrong, such as the square where a contradiction arises.
    Alarm,
    /// What the route can use, such as the ways into a region.
    Calm,
}

/// What a mark covers, and how it is drawn.
pub enum Shape {
    Area(Region),
    /// Single squares, drawn large enough to be seen even on a very large board.
    Spots(Region),
    Exits(Vec<Exit>),
    Edges(EdgeSign, Vec<Edge>),
    /// A broad stroke along some edges, under whatever else is drawn on them. Text output cannot show a stroke, so it
    /// marks the two squares of each edge instead.
    Band(Vec<Edge>),
    /// A disc halfway along each edge, under whatever else is drawn there. It is not shown in text.
    Halos(Vec<Edge>),
    /// Outlined regions, filled with a tint. The number is the tint's index, which is less than [`TINTS`].
    Tinted(usize, Vec<Region>),
    /// Disjoint pairs of adjacent squares. Each pair has one white and one black square on the chessboard, so the
    /// unpaired squares show whether a region has more white or more black. Text output shows counts of the two colours
    /// instead.
    Dominoes(Vec<Edge>),
    /// The squares of a region that [`Shape::Dominoes`] leaves unpaired.
    Spare(Region),
    Labels(Badge, Vec<Label>),
    /// Draws nothing on the board, and only adds an entry to the SVG legend. The entry explains a colour of the board
    /// itself, such as the colour of blocked squares.
    Ground(&'static str),
    /// A dot on one square, such as the start of a route.
    Pin(Square),
    /// Rings on several squares, such as those on which a tour may start.
    Rings(Region),
}

/// What is drawn on an edge.
#[derive(Clone, Copy)]
pub enum EdgeSign {
    Line,
    Cross,
    Dots,
    /// A sign that draws attention to an edge, such as an edge of a cut, without saying whether the edge is used. Text
    /// output prints the given `char` on the edge.
    Passage(char),
    /// The fraction of all routes that use the edge, in tenths, rounded down. For example, 37% is `Share(3)`.
    Share(u8),
}

pub struct Mark {
    pub shape: Shape,
    /// The character that stands for the mark in text output. If it is a space, text output omits the mark.
    pub symbol: char,
    pub ink: Ink,
    /// The text of the mark's entry in the legend. Consecutive marks with the same text share an entry. If the text is
    /// empty, the mark has no entry.
    pub meaning: String,
}

/// A board with lines and marks on it.
///
/// ```
/// let board: rooktour::Board = "#..\n...".parse()?;
/// assert!(rooktour::Picture::new(&board).with_caption("Five squares").to_svg().contains("Five squares"));
/// # Ok::<(), rooktour::ReadError>(())
/// ```
pub struct Picture<'a> {
    board: &'a Board,
    /// The part of the board that is shown.
    pub(crate) frame: Rectangle,
    /// Whether to show the chessboard colours. SVG output shows them on every square. In text output, a mark whose
    /// symbol is `o` is printed as `w` on white squares and as `b` on black squares.
    pub(crate) chequered: bool,
    /// The text that SVG output shows above the picture.
    pub(crate) caption: String,
    /// Further pictures, which are shown after this picture.
    pub(crate) panels: Vec<Self>,
    /// Illustrations that are not drawn on a board. SVG output shows them beside this picture.
    pub(crate) figures: Vec<Figure>,
    pub(crate) lines: Option<Drawing>,
    /// The marks. Later marks are drawn on top of earlier marks.
    pub(crate) marks: Vec<Mark>,
    /// A region whose white and black squares are counted row by row. Text output prints the counts beside each row.
    /// The region lies within `frame`.
    tallied: Option<Region>,
}

impl<'a> Picture<'a> {
    /// The bare board.
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,
            frame: board.frame(),
            chequered: false,
            caption: String::new(),
            panels: Vec::new(),
            figures: Vec::new(),
            lines: None,
            marks: Vec::new(),
            tallied: None,
        }
    }

    pub(crate) fn of_drawing(board: &'a Board, lines: Drawing) -> Self {
        Self { lines: Some(lines), ..Self::new(board) }
    }

    /// The board with one of its routes. A dot marks the start of a circuit, unless the circuit starts at its default
    /// square, which is the first open square in reading order.
    pub fn of_route(board: &'a Board, route: &Route) -> Self {
        let mut picture = Self::of_drawing(board, Drawing::of_route(board, route));
        if !board.goal().is_tour() && board.first_open() != Some(route.start()) {
            picture.mark(Shape::Pin(route.start()), '●', Ink::Alarm, "start");
        }
        picture.with_ends_of(route)
    }

    /// Puts a line of text above the picture.
    #[must_use]
    pub fn with_caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Marks where a tour must start and end. If the board fixes an end on one square, that square is marked. If the
    /// board lists several possible squares for an end, all of them are marked.
    pub(crate) fn with_ends(mut self) -> Self {
        self.mark_ends(self.board.ends().fixed);
        self
    }

    /// If `route` is a tour, marks its two ends. Also marks any other squares that the board lists as possible ends.
    pub(crate) fn with_ends_of(mut self, route: &Route) -> Self {
        if self.board.goal().is_tour() {
            self.mark_ends([Some(route.start()), Some(route.end())]);
        }
        self
    }

    /// Pins `start` and `end`, and rings any other squares that the board lists as possible starts or ends.
    fn mark_ends(&mut self, [start, end]: [Option<Square>; 2]) {
        let (board, frame) = (self.board, self.frame);
        let sets: [Region; 2] = [board.first_squares().collect(), board.last_squares().collect()];
        let either = if board.doors().next().is_some() { ('D', "doors") } else { ('B', "possible starts or ends") };
        for (has, ink, (symbol, meaning)) in [
            ([true, false], Ink::Alarm, ('s', "possible starts")),
            ([false, true], Ink::Calm, ('e', "possible ends")),
            ([true, true], Ink::Focus, either),
        ] {
            let is_shown = |&at: &Square| frame.contains(at) && ![start, end].contains(&Some(at));
            let squares =
                sets[usize::from(has[1])].squares().filter(|&at| sets.each_ref().map(|set| set.contains(at)) == has);
            let rings: Region = squares.filter(is_shown).collect();
            if board.has_sets_of_ends() && !rings.is_empty() {
                self.mark(Shape::Rings(rings), symbol, ink, meaning);
            }
        }
        for (square, symbol, ink, meaning) in [(start, 'S', Ink::Alarm, "start"), (end, 'E', Ink::Calm, "end")] {
            if let Some(square) = square.filter(|&square| self.frame.contains(square)) {
                self.mark(Shape::Pin(square), symbol, ink, meaning);
            }
        }
    }

    /// A maze with its start and its exit.
    pub fn of_maze(maze: &'a Maze) -> Self {
        let mut picture = Self::new(maze.floor());
        match maze.exits() {
            &[exit] => picture.mark(Shape::Pin(exit), 'E', Ink::Calm, "exit"),
            exits => picture.mark(Shape::Rings(exits.iter().copied().collect()), 'E', Ink::Calm, "exits"),
        }
        picture.mark(Shape::Pin(maze.start()), 'S', Ink::Alarm, "start");
        picture
    }

    /// A maze with its start, its exit and a walk through it.
    pub fn of_walk(maze: &'a Maze, walk: &Walk) -> Self {
        let mut picture = Self::of_maze(maze);
        let edges = walk
            .moves
            .iter()
            .scan(maze.start(), |at, &step| Some(Edge::new(std::mem::replace(at, at.step(step)), step)));
        picture.draw(edges);
        picture
    }

    pub(crate) fn draw(&mut self, edges: impl IntoIterator<Item = Edge>) {
        self.lines = Some(Drawing::of_edges(self.board, edges));
    }

    pub(crate) fn shade(&mut self, region: Region, symbol: char, ink: Ink, meaning: impl Into<String>) {
        if !region.is_empty() {
            self.mark(Shape::Area(region), symbol, ink, meaning);
        }
    }

    /// Outlines and fills regions. `lists` has one list of regions for each tint.
    pub(crate) fn tint(&mut self, lists: Vec<Vec<Region>>, meaning: &str) {
        for (tint, regions) in lists.into_iter().enumerate().filter(|(_, regions)| !regions.is_empty()) {
            let (symbol, ink) = [('o', Ink::Wash), ('x', Ink::Focus), ('~', Ink::Calm), (':', Ink::Alarm)][tint];
            self.mark(Shape::Tinted(tint, regions), symbol, ink, meaning);
        }
    }

    pub(crate) fn label(&mut self, badge: Badge, ink: Ink, mut labels: Vec<Label>, meaning: &str) {
        labels.retain(|label| self.frame.contains(label.square()));
        if !labels.is_empty() {
            self.mark(Shape::Labels(badge, labels), '1', ink, meaning);
        }
    }

    /// Numbers `squares` from 1, to show the order of forced moves. Does nothing if there is only one square.
    pub(crate) fn number(&mut self, squares: &[Square]) {
        let numbers = squares.iter().zip(1..).map(|(&square, number)| Label::new(centre(square), number));
        if squares.len() > 1 {
            self.label(Badge::Order, Ink::Wash, numbers.collect(), "the order of the forced moves");
        }
    }

    pub(crate) fn halo(&mut self, mut edges: Vec<Edge>, meaning: &str) {
        edges.retain(|&edge| self.shows(edge));
        if !edges.is_empty() {
            self.mark(Shape::Halos(edges), ' ', Ink::Calm, meaning);
        }
    }

    pub(crate) fn spot(&mut self, squares: Region, symbol: char, ink: Ink, meaning: String) {
        if !squares.is_empty() {
            self.mark(Shape::Spots(squares), symbol, ink, meaning);
        }
    }

    pub(crate) fn point_out(&mut self, exits: Vec<Exit>, symbol: char, ink: Ink, meaning: String) {
        if !exits.is_empty() {
            self.mark(Shape::Exits(exits), symbol, ink, meaning);
        }
    }

    /// Draws attention to undirected edges. For directed edges, see [`Self::point_out`].
    pub(crate) fn passages(&mut self, edges: Vec<Edge>, symbol: char, ink: Ink, meaning: &str) {
        self.sign(EdgeSign::Passage(symbol), edges, ink, meaning.into());
    }

    pub(crate) fn highlight(&mut self, mut edges: Vec<Edge>, symbol: char, meaning: &str) {
        edges.retain(|&edge| self.shows(edge));
        if !edges.is_empty() {
            self.mark(Shape::Band(edges), symbol, Ink::Focus, meaning);
        }
    }

    pub(crate) fn draw_lines(&mut self, edges: Vec<Edge>, ink: Ink, meaning: String) {
        self.sign(EdgeSign::Line, edges, ink, meaning);
    }

    pub(crate) fn cross(&mut self, edges: Vec<Edge>, ink: Ink, meaning: String) {
        self.sign(EdgeSign::Cross, edges, ink, meaning);
    }

    pub(crate) fn dot(&mut self, edges: Vec<Edge>, ink: Ink, meaning: &str) {
        self.sign(EdgeSign::Dots, edges, ink, meaning.into());
    }

    /// Marks each of `edges` with the sign [`EdgeSign::Share`].
    pub(crate) fn weigh(&mut self, edges: Vec<Edge>, tenths: u8) {
        let meaning = format!("in {}% to {}% of routes", 10 * tenths, 10 * tenths + 10);
        self.sign(EdgeSign::Share(tenths), edges, Ink::Calm, meaning);
    }

    fn sign(&mut self, sign: EdgeSign, mut edges: Vec<Edge>, ink: Ink, meaning: String) {
        edges.retain(|&edge| self.shows(edge));
        if !edges.is_empty() {
            self.mark(Shape::Edges(sign, edges), sign.symbol(Direction::East, ink), ink, meaning);
        }
    }

    fn shows(&self, edge: Edge) -> bool {
        edge.ends().iter().all(|&end| self.frame.contains(end))
    }

    /// Whether the picture shows a wall between the square `first` and its neighbour in `direction`.
    fn shows_wall(&self, first: Square, direction: Direction) -> bool {
        self.shows(Edge { first, direction }) && self.board.has_wall_between(first, first.step(direction))
    }

    /// The walls that lie within the frame.
    fn walls(&self) -> impl Iterator<Item = Edge> {
        self.board.walls().filter(|&wall| self.shows(wall))
    }

    /// The box-drawing character for the lower right corner of a square, where up to four walls meet.
    fn post(&self, square: Square) -> char {
        let [east, south] = [Direction::East, Direction::South];
        let arms = [(square.step(east), south), (square.step(south), east), (square, south), (square, east)];
        let arms =
            arms.into_iter().rev().fold(0, |arms, (first, way)| 2 * arms + usize::from(self.shows_wall(first, way)));
        [' ', '═', '║', '╔', '═', '═', '╗', '╦', '║', '╚', '║', '╠', '╝', '╩', '╣', '╬'][arms]
    }

    /// The character that stands for `mark` on `square` in text.
    fn symbol(&self, mark: &Mark, square: Square) -> char {
        match (mark.symbol, square.colour()) {
            ('o', Colour::White) if self.chequered => 'w',
            ('o', Colour::Black) if self.chequered => 'b',
            (other, _) => other,
        }
    }

    fn mark(&mut self, shape: Shape, symbol: char, ink: Ink, meaning: impl Into<String>) {
        self.marks.push(Mark { shape, symbol, ink, meaning: meaning.into() });
    }

    /// The marks, grouped by meaning.
    fn legend(&self) -> impl Iterator<Item = &[Mark]> {
        self.marks.chunk_by(|a, b| a.meaning == b.meaning).filter(|marks| !marks[0].meaning.is_empty())
    }

    /// Says which part of the board is shown. Returns `None` if the whole board is shown.
    fn extent(&self) -> Option<String> {
        let Rectangle { x, y, width, height } = self.frame;
        (self.frame != self.board.frame())
            .then(|| format!("columns {x} to {}, rows {y} to {}", x + width - 1, y + height - 1))
    }
}

/// Wraps a paragraph into lines of up to `width` bytes, by breaking it at spaces. A line never breaks inside round
/// brackets, directly after a closing bracket, or directly after the word "Not". So phrases such as "(3, 0) E+S" and
/// "Not (1, 8)-(1, 9)" each stay on one line.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut in_brackets, mut before) = (Vec::<String>::new(), false, ' ');
    let is_gap = |letter: char| {
        in_brackets = letter == '(' || in_brackets && letter != ')';
        std::mem::replace(&mut before, letter) != ')' && letter == ' ' && !in_brackets
    };
    let mut words = text.split(is_gap).filter(|word| !word.is_empty());
    while let Some(word) = words.next() {
        let word = if word == "Not" { format!("Not {}", words.next().unwrap_or_default()) } else { word.into() };
        match lines.last_mut().filter(|line| line.len() + word.len() < width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    lines
}
