//! The limits on what the browser page may ask of the server. `docs/page.md` states them for users.

use std::time::Duration;

/// The most squares that a board on the page may have. Larger boards would make painting and editing slow.
pub const SQUARES: u64 = 250_000;
/// The most rows or columns that a board on the page may have. With more, a square would be too small to see when the
/// whole board is shown.
pub const SIDE: u32 = 2000;

/// The most bytes in a request. A higher limit would admit larger files, but each request that is waiting or being
/// worked on may hold this much memory.
pub const REQUEST_BYTES: usize = 16 << 20;
/// The time allowed for a request's headers to arrive. The body is then allowed the same time. A longer time would suit
/// slower connections, but a stalled request would count against [`OPEN`] for longer.
pub const UPLOAD_TIME: Duration = Duration::from_secs(10);

/// The most requests that are worked on at once. A higher limit would shorten the queue, but the requests would compete
/// for processors and memory.
pub const WORKING: usize = 4;
/// The most requests that may be in progress or queued at once. Further requests are refused, which bounds the server's
/// memory.
pub const OPEN: usize = 32;

/// The most boards that are taken from one input. The browser keeps all these boards, so a higher limit would use more
/// of its memory and storage.
pub const SHELF_BOARDS: usize = 200;
/// The most squares, in total, in the boards that are taken from one input. This bounds the data that the browser must
/// hold.
pub const SHELF_SQUARES: usize = 1_000_000;

/// After each edit, the page asks for two computations in the background: where the board's solutions differ, and how
/// many solutions there are. Each computation gets this much time. With more time they would finish on more boards, but
/// would keep a thread busy for longer.
pub const ASIDE_TIME: Duration = Duration::from_secs(5);
/// The memory for the dynamic-programming tables of those background computations. With more memory, the solutions of
/// wider boards could be counted.
pub const ASIDE_MEMORY: usize = 16 << 20;

/// The time budgets for finding the fewest changes that make a board solvable. The first is the default, and the second
/// is for the button "Look longer". A larger budget finds smaller repairs, but the user waits longer.
pub const REPAIR_BUDGETS: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(10)];

/// The page can show solvers at work. This is the time limit for each of those solvers. They run one after another, so
/// a longer limit delays the next solver.
pub const WATCHING_TIME: Duration = Duration::from_secs(5);
/// A *frame* is a snapshot of such a solver, after one SAT round or at one node of the backtracker. After this many
/// frames, the server switches from recording every frame to sampling frames at intervals. A higher limit shows more of
/// a search, but sends the browser more data.
pub const FRAMES: usize = 1000;
/// Sampling also starts once the recorded frames hold this many edges in total. On a large board, that happens before
/// there are [`FRAMES`] frames.
pub const FRAME_EDGES: usize = 1_000_000;
/// The time between sampled frames, and between reports of progress. A shorter interval looks smoother, but sends more
/// data.
pub const FRAME_INTERVAL: Duration = Duration::from_millis(250);
/// A frame describes at most this many of the subtour-elimination constraints that its SAT round added. A higher limit
/// makes each frame larger.
pub const CUTS_SHOWN: usize = 12;

/// The most moves that the user may allow the robot in a maze. The robot's whole walk is sent to the page, so this
/// bounds the size of the response.
pub const ROBOT_STEPS: u64 = 1_000_000;
