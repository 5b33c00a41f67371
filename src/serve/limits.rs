//! The limits on what the browser page may ask of the server. `docs/page.md` states them for users.

use std::time::Duration;

/// The most squares that a board on the page may have. Larger boards would make painting and editing slow.
pub const SQUARES: u64 = 250_000;
/// The most rows or columns that a board on the page may have. On a longer or wider board, a square would be too small
/// to see when the whole board is shown.
pub const SIDE: u32 = 2000;

/// The most bytes in a request. A higher limit would admit larger files, but every queued or running request may hold
/// this much memory.
pub const REQUEST_BYTES: usize = 16 << 20;
/// The time allowed for a request's headers to arrive. The body then gets the same amount of time. A higher limit would
/// suit slower connections, but a stalled request would occupy one of the [`OPEN`] slots for longer.
pub const UPLOAD_TIME: Duration = Duration::from_secs(10);

/// The most requests that may run at once. Further requests wait in a queue. A higher limit would shorten the queue,
/// but the running requests would compete for processors and memory.
pub const WORKING: usize = 4;
/// The number of slots for requests, whether running or queued. When all slots are taken, further requests are refused,
/// which bounds the server's memory.
pub const OPEN: usize = 32;

/// The most boards that the page loads from one file or pasted text. The browser keeps all these boards, so a higher
/// limit would use more of its memory and storage.
pub const SHELF_BOARDS: usize = 200;
/// The most squares that the boards from one file or pasted text may have in total. This bounds the data that the
/// browser must hold.
pub const SHELF_SQUARES: usize = 1_000_000;

/// After each edit, the page asks for two computations in the background. One finds the edges that are in some routes
/// but not in all, and the other counts the routes. This is the time limit for each computation. With a higher limit
/// they would finish on more boards, but would keep a thread busy for longer.
pub const ASIDE_TIME: Duration = Duration::from_secs(5);
/// The most bytes that the dynamic-programming tables of those two computations may use. With more memory, the routes
/// of wider boards could be counted.
pub const ASIDE_MEMORY: usize = 16 << 20;

/// The time budgets for finding a repair: the fewest changes that make a board solvable. The first budget is the
/// default, and the second is for the button "Look longer". A larger budget finds repairs with fewer changes, but the
/// user waits longer.
pub const REPAIR_BUDGETS: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(10)];

/// The page can show solvers at work. This is the time limit for each of those solvers. They run one after another, so
/// a longer limit delays the next solver.
pub const WATCHING_TIME: Duration = Duration::from_secs(5);
/// A *frame* is a snapshot of a running solver, for the page to show. At first, the server records a frame for every
/// round of the SAT loop or every node of the backtracker. After this many frames, it switches to *sampling*: it
/// records one frame per [`FRAME_INTERVAL`]. A higher limit shows more of a search, but sends the browser more data.
pub const FRAMES: usize = 1000;
/// Sampling also starts once the recorded frames hold this many edges in total. On a large board, that happens before
/// there are [`FRAMES`] frames.
pub const FRAME_EDGES: usize = 1_000_000;
/// The time between sampled frames, and between reports of progress. A shorter interval looks smoother, but sends more
/// data.
pub const FRAME_INTERVAL: Duration = Duration::from_millis(250);
/// Each round of the SAT loop adds constraints against subtours. The round's frame describes at most this many of them.
/// A higher limit makes each frame larger.
pub const CUTS_SHOWN: usize = 12;

/// The user chooses how many moves the robot may make in a maze, up to this maximum. The robot's whole walk is sent to
/// the page, so this limit bounds the size of the response.
pub const ROBOT_STEPS: u64 = 1_000_000;
